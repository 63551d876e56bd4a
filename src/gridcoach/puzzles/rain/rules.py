"""The board and the rules of rain, one small method for each clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridcoach.core.grid import Grid, Place, as_text
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

DIRECTIONS = dict(enumerate([(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)], 1))

Water = list[list[int]]


@dataclass(frozen=True)
class RainBoard(Board):
    puzzle = "rain"
    rows: Grid
    commands: tuple[tuple[int, ...], ...]
    """Each is a direction and a distance."""

    def __str__(self) -> str:
        return as_text((self.size, len(self.commands)), *self.rows, *self.commands)


class RainRules(PlainRules[RainBoard]):
    def first_clouds(self, size: int) -> list[Place]:
        return [(size - 1, 0), (size - 1, 1), (size - 2, 0), (size - 2, 1)]

    def moved(self, clouds: list[Place], down: int, right: int, size: int) -> list[Place]:
        return [((r + down) % size, (c + right) % size) for r, c in clouds]

    def bordered(self, water: Water) -> Water:
        """The board inside a border of what a diagonal finds beyond the edge."""
        outside = [0] * (len(water) + 2)
        return [outside, *([0, *row, 0] for row in water), outside]

    def gains(self, water: Water, wet: list[Place]) -> list[int]:
        near = self.bordered(water)
        return [4 - (near[r][c], near[r][c + 2], near[r + 2][c], near[r + 2][c + 2]).count(0) for r, c in wet]

    def barred(self, wet: list[Place], barred_before: set[Place]) -> set[Place]:
        """The cells that can make no cloud."""
        return set(wet)

    def least_for_a_cloud(self) -> int:
        return 2

    def new_clouds(self, water: Water, barred: set[Place], is_last: bool) -> list[Place]:
        least = self.least_for_a_cloud()
        return [
            (r, c)
            for r, row in enumerate(water)
            for c, amount in enumerate(row)
            if amount >= least and (r, c) not in barred
        ]

    def play(self, board: RainBoard) -> Iterator[Step]:
        water, clouds = [list(row) for row in board.rows], self.first_clouds(board.size)
        barred: set[Place] = set()
        yield Step(START, water, overlays=[_clouds(clouds)])
        for number, (direction, distance) in enumerate(board.commands, 1):
            down, right = DIRECTIONS[direction]
            wet = self.moved(clouds, down * distance, right * distance, board.size)
            facts = {"direction": direction, "distance": distance, "count": len(wet)}
            yield Step("move", water, "", facts, [_clouds(wet)])

            dots = Overlay("dot", wet, N_("the wet cells"))
            _add(water, wet, [1] * len(wet))
            note = N_("Cells under a cloud: {count}. Each becomes wet, and gains 1.")
            yield Step("rain", water, note, {"count": len(wet)}, [dots])

            _add(water, wet, gains := self.gains(water, wet))
            note = N_("Each wet cell gains 1 for each diagonal neighbour with water: {gained} in all.")
            yield Step("diagonals", water, note, {"gained": sum(gains)}, [dots])

            barred = self.barred(wet, barred)
            clouds = self.new_clouds(water, barred, number == len(board.commands))
            _add(water, clouds, [-2] * len(clouds))
            note = N_("Cells that are not wet and hold 2 or more: {count}. Each loses 2 to a new cloud.")
            yield Step("clouds", water, note, {"count": len(clouds)}, [dots, _clouds(clouds)])
        yield Step(END, water, N_("The water adds up to {sum}."), {"sum": sum(map(sum, water))})


def _add(water: Water, cells: Sequence[Place], amounts: Sequence[int]) -> None:
    for (r, c), amount in zip(cells, amounts, strict=True):
        water[r][c] += amount


def _clouds(clouds: list[Place]) -> Overlay:
    return Overlay("outline", clouds, N_("the clouds"))
