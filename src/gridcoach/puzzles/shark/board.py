"""A shark board and its answer."""

from dataclasses import dataclass

from gridcoach.core.grid import Grid, as_text
from gridcoach.core.values import Answer, Board

EMPTY, BLACK, RAINBOW = -2, -1, 0

CONTEST_SIZE, CONTEST_COLOURS = 20, 5
MAX_SIZE, MAX_COLOURS = 1000, 1_000_000_000


@dataclass(frozen=True)
class SharkBoard(Board):
    """`rows` hold -1 for a black block, 0 for a rainbow, and 1 to `colours` for a coloured block."""

    puzzle = "shark"
    rows: Grid
    colours: int

    def __str__(self) -> str:
        return as_text((self.size, self.colours), *self.rows)


@dataclass(frozen=True)
class SharkAnswer(Answer):
    score: int

    def __str__(self) -> str:
        return f"{self.score}\n"
