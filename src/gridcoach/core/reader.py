"""How a puzzle states its format and limits, once, and the reader that holds a text to them exactly.

An exported input validator is this file and the puzzle's `parse`. So it imports nothing of gridcoach, and
runs on Python 3.9.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    """`name` completes "Expected ... from 1 to 5". `low` and `high` are the contest's limits."""

    name: str
    low: int
    high: int
    high_name: str = ""
    """What the input calls the upper limit, where it is another number of the input."""
    accepted: tuple[int, int] | None = None
    """The wider limits that gridcoach itself works within."""


class Reader(ABC):
    @abstractmethod
    def header(self, *numbers: Number) -> tuple[int, ...]:
        """The first line, on which the rest depends."""

    @abstractmethod
    def table(self, rows: int, columns: Sequence[Number]) -> tuple[tuple[int, ...], ...]:
        """Lines with one number for each column."""

    @abstractmethod
    def letters(self, rows: int, columns: int, name: str, alphabet: str) -> tuple[str, ...]:
        """Lines of characters with nothing between them."""

    @abstractmethod
    def require(self, holds: bool, message: str, row: int = 0) -> None:
        """A limit that spans cells. `row` places the error in the rows that were read last."""

    @abstractmethod
    def contest_promises(self, holds: bool, message: str) -> None:
        """A limit of the contest that gridcoach itself does without."""

    def grid(self, rows: int, columns: int, cell: Number) -> tuple[tuple[int, ...], ...]:
        return self.table(rows, [cell] * columns)

    def row(self, length: int, item: Number) -> tuple[int, ...]:
        return self.grid(1, length, item)[0]


class ExactReader(Reader):
    """Raises `ValueError` unless the text is within the contest's limits, in exactly its layout."""

    def __init__(self, text: str) -> None:
        self._lines, self._read = text.split("\n"), 0

    def header(self, *numbers: Number) -> tuple[int, ...]:
        return self.table(1, numbers)[0]

    def table(self, rows: int, columns: Sequence[Number]) -> tuple[tuple[int, ...], ...]:
        return tuple([self._numbers(columns) for _row in range(rows)])

    def _numbers(self, columns: Sequence[Number]) -> tuple[int, ...]:
        line = self._line()
        values = tuple(map(int, line.split(" ")))
        self.require(len(values) == len(columns) and " ".join(map(str, values)) == line, "Wrong layout.")
        within = all(number.low <= values[at] <= number.high for at, number in enumerate(columns))
        self.require(within, "A number is outside its limits.")
        return values

    def letters(self, rows: int, columns: int, name: str, alphabet: str) -> tuple[str, ...]:
        lines = tuple([self._line() for _row in range(rows)])
        self.require(all(len(line) == columns and set(line) <= set(alphabet) for line in lines), "Wrong row.")
        return lines

    def require(self, holds: bool, message: str, row: int = 0) -> None:
        if not holds:
            raise ValueError(f"By line {self._read}: {message}")

    def contest_promises(self, holds: bool, message: str) -> None:
        self.require(holds, message)

    def end(self) -> None:
        self.require(self._lines[self._read :] == [""], "The text goes on, or lacks its last line break.")

    def _line(self) -> str:
        self._read += 1
        self.require(self._read < len(self._lines), "The text ends too soon.")
        return self._lines[self._read - 1]
