"""The values that the public API hands out."""

from dataclasses import dataclass
from typing import ClassVar

from gridcoach.core.grid import Place


@dataclass(frozen=True)
class Board:
    """One input of a puzzle: its rows of cells, and whatever else it has. `str()` is the contest's input."""

    puzzle: ClassVar[str]
    rows: tuple[tuple[int, ...] | str, ...]

    @property
    def size(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Answer:
    """A right answer to a board. `str()` is the contest's output."""


@dataclass(frozen=True)
class NumericAnswer(Answer):
    """The answer of a puzzle whose output is numbers, one on each line."""

    values: tuple[int, ...]

    def __str__(self) -> str:
        return "".join(f"{value}\n" for value in self.values)


@dataclass(frozen=True)
class Fault:
    """Why an output is wrong. `line` and `column` count from 1 in the output; `cells` are on the board."""

    kind: str
    message: str
    line: int | None = None
    column: int | None = None
    cells: tuple[Place, ...] = ()
