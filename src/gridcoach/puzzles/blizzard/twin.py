"""Codetree's version of blizzard, which numbers the directions another way, and scores the strike."""

from gridcoach.core.i18n import N_
from gridcoach.core.twin import Twin
from gridcoach.puzzles.blizzard.misreadings import StrikeScores
from gridcoach.puzzles.blizzard.rules import Track

# The numbers that both problems use, each with our number for what it means there.
_DIRECTIONS = {1: 2, 2: 3, 3: 1}


class MazeTowerDefense(StrikeScores):
    def struck(self, track: Track, direction: int, distance: int) -> list[int]:
        return super().struck(track, _DIRECTIONS[direction], distance)


TWIN = Twin(
    "미로 타워 디펜스",
    "maze-tower-defense",
    MazeTowerDefense,
    N_("There, the directions 0 to 3 are right, down, left and up, and struck marbles score too."),
    lambda board: board.size >= 5 and all(command[0] in _DIRECTIONS for command in board.commands),
)
