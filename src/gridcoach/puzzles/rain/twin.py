"""Codetree's version of rain, which numbers the directions another way."""

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_
from gridcoach.core.twin import Twin
from gridcoach.puzzles.rain.rules import RainRules


class TreeTycoon(RainRules):
    def moved(self, clouds: list[Place], down: int, right: int, size: int) -> list[Place]:
        return super().moved(clouds, down, -right, size)


TWIN = Twin(
    "나무 타이쿤",
    "tree-tycoon",
    TreeTycoon,
    N_("There, direction 1 is to the right, and the numbers go on counter-clockwise."),
    lambda board: board.size >= 3 and all(distance <= board.size for _direction, distance in board.commands),
)
