"""Rows of numbers, and what most puzzles do with them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

Place = tuple[int, int]
"""A cell or a corner: (row, column), counted from 0 at the top left."""
Grid = tuple[tuple[int, ...], ...]
Cells = Sequence[Sequence[int]]
"""A grid, or the lists in which a simulation keeps one."""

SIDES: Sequence[Place] = ((-1, 0), (1, 0), (0, -1), (0, 1))


def grid_of(size: int, value_at: Callable[[int, int], int]) -> Grid:
    return tuple([tuple([value_at(r, c) for c in range(size)]) for r in range(size)])


def frozen(cells: Cells) -> Grid:
    return tuple(map(tuple, cells))


def as_text(*lines: Iterable[int]) -> str:
    return "".join([" ".join(map(str, line)) + "\n" for line in lines])


def places(cells: Cells) -> Iterator[tuple[Place, int]]:
    return (((r, c), value) for r, row in enumerate(cells) for c, value in enumerate(row))


def neighbours(cells: Cells, place: Place, directions: Sequence[Place] = SIDES) -> list[Place]:
    row, column = place
    height, width = len(cells), len(cells[0])
    return [
        (row + down, column + right)
        for down, right in directions
        if 0 <= row + down < height and 0 <= column + right < width
    ]


def flood(
    cells: Cells, start: Place, joins: Callable[[Place, int], bool], directions: Sequence[Place] = SIDES
) -> list[Place]:
    """The cells that connect to `start` through cells that join, in breadth-first order."""
    found, seen = [start], {start}
    for place in found:
        for near in neighbours(cells, place, directions):
            if near not in seen and joins(near, cells[near[0]][near[1]]):
                seen.add(near)
                found.append(near)
    return found


def changed(grid: Grid, changes: Mapping[Place, int]) -> Grid:
    rows = [list(row) for row in grid]
    for (r, c), value in changes.items():
        rows[r][c] = value
    return frozen(rows)


def spiral(size: int) -> list[Place]:
    """Every cell of a square of odd size, from its centre: left 1, down 1, right 2, up 2, left 3, and on."""
    path = [(size // 2, size // 2)]
    for near in reversed(range(size // 2)):
        far = size - 1 - near
        path += [(row, near) for row in range(near + 1, far + 1)]
        path += [(far, column) for column in range(near + 1, far + 1)]
        path += [(row, far) for row in reversed(range(near, far))]
        path += [(near, column) for column in reversed(range(near, far))]
    return path


def bends(path: Sequence[Place]) -> list[Place]:
    """The ends of a path of side steps, and the cells where it turns. They are enough to draw it."""
    triples = zip(path, path[1:], path[2:], strict=False)
    return [path[0], *(at for old, at, new in triples if old[0] != new[0] and old[1] != new[1]), path[-1]]
