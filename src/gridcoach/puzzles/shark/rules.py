"""The rules of shark, one small method for each clause, with no thought for speed.

A misreading overrides one method from outside. The engines are tested equal to this file.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridcoach.core.values import Place
from gridcoach.puzzles.shark.board import BLACK, EMPTY, RAINBOW, Grid

STEPS: Sequence[Place] = ((-1, 0), (1, 0), (0, -1), (0, 1))


class Group(NamedTuple):
    colour: int
    cells: tuple[Place, ...]
    rainbows: int
    anchor: Place


class Round(NamedTuple):
    """One round: the board before it, its groups from best to worst, and the board after each step."""

    before: Grid
    groups: list[Group]
    points: int
    removed: Grid
    fallen: Grid
    turned: Grid
    settled: Grid


def places(grid: Grid) -> Iterator[tuple[Place, int]]:
    return (((r, c), block) for r, row in enumerate(grid) for c, block in enumerate(row))


def flood(
    grid: Grid, start: Place, joins: Callable[[Place, int], bool], steps: Sequence[Place]
) -> list[Place]:
    """The cells that connect to `start` through cells that join, in the order in which they are found."""
    cells, seen = [start], {start}
    for row, column in cells:
        for down, right in steps:
            near = r, c = row + down, column + right
            if 0 <= r < len(grid) and 0 <= c < len(grid) and near not in seen and joins(near, grid[r][c]):
                seen.add(near)
                cells.append(near)
    return cells


class Rules:
    smallest_group = 2
    steps = STEPS

    def is_coloured(self, block: int) -> bool:
        """A group needs a coloured block."""
        return block > RAINBOW

    def connected(self, grid: Grid, start: Place, earlier: list[Group]) -> list[Place]:
        """One colour and rainbows. A rainbow may be in `earlier` groups too."""
        colour = grid[start[0]][start[1]]
        return flood(grid, start, lambda near, block: block in (colour, RAINBOW), self.steps)

    def may_anchor(self, block: int, colour: int) -> bool:
        return block == colour

    def anchor(self, candidates: list[Place]) -> Place:
        """The smallest row, then the smallest column."""
        return min(candidates)

    def groups(self, grid: Grid) -> list[Group]:
        found: list[Group] = []
        grouped: set[Place] = set()
        for start, colour in places(grid):
            if self.is_coloured(colour) and start not in grouped:
                cells = self.connected(grid, start, found)
                grouped.update((r, c) for r, c in cells if grid[r][c] == colour)
                if len(cells) >= self.smallest_group:
                    rainbows = sum(grid[r][c] == RAINBOW for r, c in cells)
                    anchor = self.anchor([(r, c) for r, c in cells if self.may_anchor(grid[r][c], colour)])
                    found.append(Group(colour, tuple(cells), rainbows, anchor))
        return found

    def size_rank(self, group: Group) -> int:
        return len(group.cells)

    def rainbow_rank(self, group: Group) -> int:
        return group.rainbows

    def anchor_rank(self, group: Group) -> Place:
        return group.anchor

    def rank(self, group: Group) -> tuple[int, ...]:
        """The most blocks, then the most rainbows, then the largest anchor row, then the largest column."""
        return self.size_rank(group), self.rainbow_rank(group), *self.anchor_rank(group)

    def remove(self, grid: Grid, group: Group) -> tuple[Grid, int]:
        """The board without the group, and the points: B blocks score B²."""
        rows = [list(row) for row in grid]
        for r, c in group.cells:
            rows[r][c] = EMPTY
        return tuple(map(tuple, rows)), len(group.cells) ** 2

    def falls(self, block: int) -> bool:
        return block != BLACK

    def drop(self, column: Sequence[int]) -> list[int]:
        """Each block falls until it meets another block or the floor."""
        cells = list(column)
        floor = len(cells)
        for row in reversed(range(len(cells))):
            block = cells[row]
            if block != EMPTY:
                floor = floor - 1 if self.falls(block) else row
                cells[row] = EMPTY
                cells[floor] = block
        return cells

    def gravity(self, grid: Grid) -> Grid:
        return tuple(zip(*map(self.drop, zip(*grid, strict=True)), strict=True))

    def first_gravity(self, grid: Grid) -> Grid:
        return self.gravity(grid)

    def turn(self, grid: Grid) -> Grid:
        """90° counter-clockwise: the last column becomes the first row."""
        return tuple(zip(*grid, strict=True))[::-1]

    def second_gravity(self, grid: Grid) -> Grid:
        return self.gravity(grid)

    def play(self, grid: Grid) -> Iterator[Round]:
        while groups := sorted(self.groups(grid), key=self.rank, reverse=True):
            removed, points = self.remove(grid, groups[0])
            fallen = self.first_gravity(removed)
            turned = self.turn(fallen)
            settled = self.second_gravity(turned)
            yield Round(grid, groups, points, removed, fallen, turned, settled)
            grid = settled

    def score(self, grid: Grid) -> int:
        return sum(round_.points for round_ in self.play(grid))
