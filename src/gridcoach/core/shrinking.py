"""Steps towards a simpler board, for a puzzle's `smaller` to combine. Each gives its boldest first."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from gridcoach.core.grid import Grid, changed, places

T = TypeVar("T")


def corners(grid: Grid, sizes: Iterable[int]) -> Iterator[Grid]:
    """The squares of these sizes in each corner of a square grid."""
    n = len(grid)
    for size in sorted({size for size in sizes if 0 < size < n}):
        for top, left in ((0, 0), (0, n - size), (n - size, 0), (n - size, n - size)):
            yield tuple(row[left : left + size] for row in grid[top : top + size])


def without_a_row_and_column(grid: Grid) -> Iterator[Grid]:
    for r in range(len(grid) if len(grid) > 1 else 0):
        for c in range(len(grid)):
            yield tuple(row[:c] + row[c + 1 :] for row in grid[:r] + grid[r + 1 :])


def blanked(grid: Grid, blank: int) -> Iterator[Grid]:
    """A square patch set to `blank`: a quarter of the grid at first, and at last a single cell."""
    span = len(grid)
    while span > 1:
        span = (span + 1) // 2
        for top in range(0, len(grid), span):
            for left in range(0, len(grid), span):
                rows = enumerate(grid[top : top + span], top)
                patch = [(r, c) for r, row in rows for c in range(left, min(left + span, len(row)))]
                if any(grid[r][c] != blank for r, c in patch):
                    yield changed(grid, dict.fromkeys(patch, blank))


def lowered(grid: Grid, least: int) -> Iterator[Grid]:
    """One cell with a lower value."""
    for place, value in places(grid):
        yield from (changed(grid, {place: lower}) for lower in lower_values(value, least))


def lower_values(value: int, least: int) -> list[int]:
    return sorted(lower for lower in {least, (least + value) // 2, value - 1} if least <= lower < value)


def shortened(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """A stretch left out: half of the items at first, and at last a single one."""
    span = len(items)
    while span > 1:
        span = (span + 1) // 2
        yield from (items[:at] + items[at + span :] for at in reversed(range(0, len(items), span)))
