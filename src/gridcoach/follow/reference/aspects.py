"""All that two programs might have in common in a value, whatever the sizes and layouts of their arrays.

A collection is read as a set of (key, content) pairs without those whose content is 0. So an array with room
to spare, a list of just the right length and a dictionary all read alike.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import Literal, NamedTuple

from gridcoach.follow.states.readings import Value, parsed

Content = int | tuple[int, ...]
Cells = frozenset[tuple[tuple[int, ...], Content]]
"""A key is a cell's row and column, or an index in a list."""
State = int | Cells
Lens = Literal["plain", "positive", "less", "filled"]

_MOST_COLUMNS = 8
# In C, a last column of zeros is not recorded.
_MOST_WIDTHS = 2
_LENSES: tuple[Lens, ...] = ("plain", "positive", "less", "filled")


class Aspect(NamedTuple):
    kind: Literal["whole", "item", "counts", "layer", "column", "places", "pieces"]
    first: int = 0
    """What the first row, column or index is called."""
    column: int = 0
    numbering: int = 0
    """For pieces, what is added to an index to give the piece's number."""
    is_keyed: bool = False
    """Whether a row is known by its first number, as a dictionary's item is, and not by its index."""
    lens: Lens = "plain"
    """Programs mark what is gone in many ways, and count from 0 or from 1."""

    @property
    def is_placed(self) -> bool:
        return self.kind in ("places", "pieces")

    @property
    def oddness(self) -> int:
        """0 for the value as it is. Of two aspects that say the same, the plainer is shown."""
        return self.first + self.is_keyed + 2 * (self.kind != "whole") + 2 * _LENSES.index(self.lens)


def aspects_of(texts: Sequence[str]) -> Iterator[Aspect]:
    """Those that suit a variable, given a value that it held on each of some inputs."""
    lists = [value for value in map(parsed, texts) if isinstance(value, list)]
    tables = [rows for value in lists if (rows := [row for row in value if isinstance(row, list)])]
    if not lists:
        yield from (Aspect("whole"), Aspect("whole", lens="less"))
        return
    if not tables and (length := max(map(len, lists))) <= _MOST_COLUMNS:
        yield from (Aspect("item", 0, k, lens=lens) for k in range(length) for lens in ("plain", "less"))
    depths = {len(cell) for row in chain(*tables) for cell in row if isinstance(cell, list)}
    # Cells of one length are records, and others are heaps of things.
    depth = min(max(depths), _MOST_COLUMNS) if len(depths - {0}) == 1 else 0
    widths = {max(map(len, rows)) for rows in tables} - {0}
    # A table's rows are as long on every input. A grid's are not, or else it is square.
    is_table = 0 < len(widths) <= _MOST_WIDTHS and any(len(rows) != len(rows[0]) for rows in tables)
    width = max(widths) if is_table and max(widths) <= _MOST_COLUMNS else 0
    for first in (0, 1):
        yield from (Aspect("whole", first, lens=lens) for lens in _LENSES)
        yield from [Aspect("counts", first)] * bool(depths)
        yield from (Aspect("layer", first, k) for k in range(depth))
        for is_keyed in (False, True):
            for column, lens in product(range(is_keyed, width), _LENSES[:3]):
                yield Aspect("column", first, column, 0, is_keyed, lens)
        for column in range(min(width - 1, 3)):
            yield from (Aspect("places", first, column, lens=lens) for lens in ("plain", "filled"))
            yield from (Aspect("pieces", first, column, numbering) for numbering in (0, 1))
            yield from [Aspect("pieces", first, column, is_keyed=True)] * bool(column)


@lru_cache(maxsize=1 << 17)
def state_of(text: str, aspect: Aspect) -> State | None:
    """None for a variable that has no value yet."""
    if aspect.lens != "plain":
        state = state_of(text, aspect._replace(lens="plain"))
        return None if state is None else _through(aspect.lens, state)
    value, first = parsed(text), aspect.first
    if not isinstance(value, list):
        return value if isinstance(value, int) else None
    if aspect.kind == "item":
        return _field(value, aspect.column)
    rows = [row if isinstance(row, list) else [] for row in value]
    if aspect.is_placed or aspect.kind == "column":
        return _of_table(rows, aspect)
    if any(rows):
        return _of_grid(rows, aspect)
    return frozenset([((k,), item) for k, item in enumerate(value[first:]) if item])


def _field(row: list[Value], at: int) -> int:
    """Zeros at the end of a row may have been left out."""
    return held if at < len(row) and type(held := row[at]) is int else 0


def _through(lens: Lens, cells: State) -> State | None:
    if isinstance(cells, int):
        return cells - 1 if lens == "less" and cells > 0 else None
    if lens == "filled":
        return frozenset([(key, 1) for key, _content in cells])
    if lens == "positive":
        return frozenset([pair for pair in cells if not isinstance(pair[1], int) or pair[1] > 0])
    return frozenset([(key, held - 1) for key, held in cells if isinstance(held, int) and held > 1])


def _of_grid(rows: list[list[Value]], aspect: Aspect) -> Cells:
    filled = [((r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell]
    cells = {place: held for place, cell in filled if (held := _content(cell, aspect))}
    if aspect.first:
        last = max(cells, default=(0, 0))
        corners = ((0, last[1]), (last[0], 0), last)
        walls = last if all(cells.get(corner) == cells.get((0, 0), 0) for corner in corners) else (0, 0)
        inside = [(r, c) for r, c in cells if r not in (0, walls[0]) and c not in (0, walls[1])]
        cells = {(r - 1, c - 1): cells[r, c] for r, c in inside}
    return frozenset(cells.items())


def _content(cell: Value, aspect: Aspect) -> Content:
    """The things in one cell have no order."""
    if not isinstance(cell, list):
        return cell or 0
    if aspect.kind == "counts":
        return len(cell)
    if aspect.kind == "layer":
        return _field(cell, aspect.column)
    things = sorted(thing for thing in cell if type(thing) is int and thing)
    return things[0] if len(things) == 1 else tuple(things) or (len(cell) if any(cell) else 0)


def _of_table(rows: list[list[Value]], aspect: Aspect) -> Cells:
    """One row for each piece."""
    first, column = aspect.first, aspect.column
    numbered = [(_field(row, 0) if aspect.is_keyed else k, row) for k, row in enumerate(rows) if row]
    if aspect.kind == "column":
        items = [((k - first,), _field(row, column)) for k, row in numbered if k >= first]
        return frozenset([item for item in items if item[1]])
    places = [((_field(row, column) - first, _field(row, column + 1) - first), k) for k, row in numbered]
    standing = [(place, k + aspect.numbering) for place, k in places if min(place) >= 0]
    if aspect.kind == "places":
        return frozenset(Counter(place for place, _k in standing).items())
    return frozenset([(place, number) for place, number in standing if number])
