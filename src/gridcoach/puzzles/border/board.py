"""A border board and its answer."""

from dataclasses import dataclass

from gridcoach.core.grid import Place
from gridcoach.core.values import Answer, Board
from gridcoach.puzzles.border.checker import NO_ANIMAL, draw, sides_of

Fence = tuple[Place, ...]
"""The corners that a fence passes, from (0, 0) to (N, N)."""

CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CONTEST_SIZE, MAX_SIZE = 4, 500


@dataclass(frozen=True)
class BorderBoard(Board):
    """`rows` hold `.` for an empty cell, and a letter for an animal of that species."""

    puzzle = "border"
    rows: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join([str(self.size), *self.rows, ""])


@dataclass(frozen=True)
class BorderAnswer(Answer):
    """`fence` is None where no fence exists."""

    board: BorderBoard
    fence: Fence | None

    def __str__(self) -> str:
        if self.fence is None:
            return "no\n"
        return "\n".join(["yes", *draw(self.board.rows, sides_of(self.fence)), ""])


def species_of(board: BorderBoard) -> list[str]:
    return sorted(set("".join(board.rows)) - {NO_ANIMAL})
