"""The rules of shark, one small method for each clause, with no thought for speed.

A misreading overrides one method from outside. The engines are tested equal to this file.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridcoach.core.grid import SIDES, Grid, Place, changed, flood, places
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, PlainRules, Step
from gridcoach.puzzles.shark.board import BLACK, EMPTY, RAINBOW, SharkBoard


@dataclass(frozen=True)
class Group:
    colour: int
    cells: tuple[Place, ...]
    rainbows: int
    anchor: Place


class SharkRules(PlainRules[SharkBoard]):
    smallest_group = 2
    directions = SIDES

    def is_coloured(self, block: int) -> bool:
        """A group needs a coloured block."""
        return block > RAINBOW

    def connected(self, grid: Grid, start: Place, earlier: list[Group]) -> list[Place]:
        """One colour and rainbows. A rainbow may be in `earlier` groups too."""
        colour = grid[start[0]][start[1]]
        return flood(grid, start, lambda near, block: block in (colour, RAINBOW), self.directions)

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
        return changed(grid, dict.fromkeys(group.cells, EMPTY)), len(group.cells) ** 2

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

    def play(self, board: SharkBoard) -> Iterator[Step]:
        return self.play_on(board.rows, 0)

    def play_on(self, grid: Grid, total: int) -> Iterator[Step]:
        while groups := sorted(self.groups(grid), key=self.rank, reverse=True):
            best = groups[0]
            marks = [
                Overlay("outline", sorted(best.cells), N_("the chosen group")),
                Overlay("dot", [best.anchor], N_("its anchor")),
            ]
            tied = len(groups) > 1 and self.rank(best) == self.rank(groups[1])
            yield Step("choose", grid, facts={"groups": groups}, overlays=marks, left_open=tied)
            grid, points = self.remove(grid, best)
            total += points
            note = N_("Removing it scores {size}² = {points}. The total is {total}.")
            yield Step("remove", grid, note, {"size": len(best.cells), "points": points, "total": total})
            yield Step("fall", grid := self.first_gravity(grid))
            yield Step("turn", grid := self.turn(grid), N_("The board turns 90° counter-clockwise."))
            yield Step("settle", grid := self.second_gravity(grid))
        note = (
            N_("No coloured block touches its own colour or a rainbow. The score is {total}.")
            if max(map(max, grid)) > RAINBOW
            else N_("No coloured block is left, so there is no group. The score is {total}.")
        )
        yield Step(END, grid, note, {"total": total})
