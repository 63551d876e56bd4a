"""All that two programs might have in common in a value, whatever the sizes and layouts of their arrays.

A collection is read as a set of (key, content) pairs without those whose content is 0. So an array with room
to spare, a list of just the right length and a dictionary all read alike.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from gridcoach.follow.states.readings import Value, parsed

Content = int | tuple[int, ...]
Cells = frozenset[tuple[tuple[int, ...], Content]]
"""A key is a cell's row and column, or an index in a list."""
State = int | Cells

_MOST_COLUMNS = 8


class Aspect(NamedTuple):
    plainness: int
    """0 for the value as it is. Of two aspects that say the same, the plainer is shown."""
    kind: Literal["whole", "positive", "filled", "counts", "column", "places", "pieces"]
    first: int = 0
    """What the first row, column or index is called."""
    column: int = 0
    numbering: int = 0
    """For pieces, what is added to an index to give the piece's number."""
    is_keyed: bool = False
    """Whether a row is known by its first number, as a dictionary's item is, and not by its index."""

    @property
    def is_of_a_table(self) -> bool:
        return self.kind in ("column", "places", "pieces")


@lru_cache(maxsize=1 << 15)
def aspects_of(text: str) -> dict[Aspect, State]:
    value = parsed(text)
    if type(value) is int:
        return {Aspect(first, "whole", first): value - first for first in (0, 1)}
    if not isinstance(value, list):
        return {}
    if not any(isinstance(item, list) for item in value):
        items = [(index, item) for index, item in enumerate(value) if item]
        return {
            Aspect(first, "whole", first): frozenset(((k - first,), item) for k, item in items if k >= first)
            for first in (0, 1)
        }
    rows = [row if isinstance(row, list) else [] for row in value]
    return dict([*_as_grid(rows), *_as_table(rows)])


def _as_grid(rows: list[list[Value]]) -> Iterator[tuple[Aspect, Cells]]:
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell}
    last = max(cells, default=(0, 0))
    has_walls = (
        len({str(cells.get(corner)) for corner in ((0, 0), (0, last[1]), (last[0], 0), last)}) == 1
        and (0, 0) in cells
    )
    for first in (0, 1):
        inside = [
            ((r - first, c - first), cell)
            for (r, c), cell in cells.items()
            if min(r, c) >= first and not (first and has_walls and (r == last[0] or c == last[1]))
        ]
        contents = [(place, content) for place, cell in inside if (content := _content(cell))]
        yield Aspect(first, "whole", first), frozenset(contents)
        yield (
            Aspect(2 + first, "positive", first),
            frozenset(pair for pair in contents if not isinstance(pair[1], int) or pair[1] > 0),
        )
        yield Aspect(4 + first, "filled", first), frozenset((place, 1) for place, _cell in contents)
        yield (
            Aspect(4 + first, "counts", first),
            frozenset((place, len(cell) if isinstance(cell, list) else cell) for place, cell in inside),
        )


def _as_table(rows: list[list[Value]]) -> Iterator[tuple[Aspect, Cells]]:
    """One row for each piece. Zeros at the end of a row may have been left out."""
    width = max(map(len, rows))
    if width > _MOST_COLUMNS:
        return
    table = [
        (k, [cell if type(cell) is int else 0 for cell in row] + [0] * (width - len(row)))
        for k, row in enumerate(rows)
        if row
    ]
    keyed = [(row[0], row) for _k, row in table] if len({row[0] for _k, row in table}) == len(table) else []
    for first in (0, 1):
        for is_keyed, numbered in enumerate((table, keyed)):
            items = [((k - first,), row) for k, row in numbered if k >= first]
            for column in range(is_keyed, width) if items else ():
                yield (
                    Aspect(2 + first + is_keyed, "column", first, column, is_keyed=bool(is_keyed)),
                    frozenset([(key, row[column]) for key, row in items if row[column]]),
                )
        for column in range(min(width - 1, 3)):
            standing = [
                (k, (row[column] - first, row[column + 1] - first))
                for k, row in table
                if row[column] >= first <= row[column + 1]
            ]
            yield Aspect(2 + first, "places", first, column), frozenset((place, 1) for _k, place in standing)
            for numbering in (0, 1):
                yield (
                    Aspect(2 + first, "pieces", first, column, numbering),
                    frozenset((place, k + numbering) for k, place in standing if k + numbering),
                )


def _content(cell: Value) -> Content:
    """The things in one cell have no order."""
    if not isinstance(cell, list):
        return int(cell)
    things = sorted(thing for thing in cell if type(thing) is int and thing)
    return things[0] if len(things) == 1 else tuple(things) or (len(cell) if any(cell) else 0)
