"""The ways to read a variable as a number, a list or a board, whatever its layout.

A view is a path with up to two indexes left open, such as `players[*].d` or `board[*][*]`. It leaves out
every cell that is 0, so an array with room to spare, a list of just the right length and a map read alike.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridcoach.trace.values import Items, Members, Pairs, Step, Value

Index = tuple[int, ...]
Content = int | str | tuple[int, ...]
Cells = dict[Index, Content]

OPEN = "*"
# A list of up to so many items may be a record, whose items are read apart. A longer one is a row.
_MOST_FIELDS = 8


class View(NamedTuple):
    steps: tuple[Step, ...]
    """With `OPEN` for each index that is left open."""

    @property
    def rank(self) -> int:
        return self.steps.count(OPEN)

    def path(self, key: Index) -> list[Step]:
        indexes = iter(key)
        return [next(indexes) if step == OPEN else step for step in self.steps]


class Counting(NamedTuple):
    """Programs count places, directions and pieces from 0 or from 1."""

    first_index: int = 0
    first_value: int = 0

    def applied_to(self, cells: Cells) -> frozenset[tuple[Index, Content]]:
        """As if both counted from 0."""
        first, less = self
        return frozenset(
            (tuple(index - first for index in key), content - less if isinstance(content, int) else content)
            for key, content in cells.items()
            if content != less and min(key, default=first) >= first
        )


def countings(view: View) -> list[Counting]:
    """The plainest first."""
    return [
        Counting(first, less) for less in range(1 + (view.rank < 2)) for first in range(1 + bool(view.rank))
    ]


def views_of(value: Value) -> dict[View, Cells]:
    found = defaultdict[tuple[Step, ...], Cells](dict)
    for path, content in _leaves(value, (), 0):
        places = [at for at, step in enumerate(path) if isinstance(step, int)]
        indexes = [step for step in path if isinstance(step, int)]
        for rank in range(max(0, len(places) - 1), min(2, len(places)) + 1):
            if all(index < _MOST_FIELDS for index in indexes[rank:]):
                steps = tuple(OPEN if at in places[:rank] else step for at, step in enumerate(path))
                found[steps][tuple(indexes[:rank])] = content
    return {View(steps): cells for steps, cells in found.items()}


def _leaves(value: Value, path: tuple[Step, ...], depth: int) -> Iterator[tuple[Sequence[Step], Content]]:
    """All that is not 0. `depth` counts the indexes so far."""
    if isinstance(value, dict):
        for name, field in value.items():
            yield from _leaves(field, (*path, name), depth)
    elif isinstance(value, list | str) and not isinstance(value, Members) and depth < 3:
        if isinstance(value, str) and len(value) == 1:
            yield path, value
            return
        # The things that lie in one cell have no order.
        if depth == 2 and (pile := sorted(item for item in value if type(item) is int and item)):
            yield path, pile[0] if len(pile) == 1 else tuple(pile)
        for index, item in _indexed(value):
            yield from _leaves(item, (*path, index), depth + 1)
    elif isinstance(value, int) and value:
        yield path, int(value)


def _indexed(items: Value) -> Iterator[tuple[int, Value]]:
    if isinstance(items, Pairs):
        return ((key, item) for key, item in items if type(key) is int and key >= 0)
    return enumerate(
        items[: items.used] if isinstance(items, Items) and not any(_leaves(items[-1], (), 0)) else items
    )
