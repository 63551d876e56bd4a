"""Read a board as people lay it out, and say where and why a text is none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gridcoach.core.errors import InputError
from gridcoach.core.grid import Grid
from gridcoach.core.i18n import _
from gridcoach.core.lines import Line, integer, quoted_ending, quoted_word
from gridcoach.core.reader import Number, Reader
from gridcoach.core.text import quoted

_Words = tuple[int, list[str]]
_Cells = tuple[int, Sequence[str]]
"""A line's number, and its cells."""


class TolerantReader(Reader):
    """A wrong value waits for `end`, so that we still learn whether the text has this puzzle's shape."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._seen: dict[int, Line] = {}
        self._left_over: _Words | None = None
        self._header_error: InputError | None = None
        self._wrong_value: InputError | None = None
        self._row_lines = [0]
        self._of_another_kind = self.has_the_shape = False
        self.warnings: list[tuple[int, str]] = []
        self.line = 0
        """The last line that was looked at, once the first number has been accepted."""

    @property
    def likeness(self) -> tuple[bool, bool, int]:
        """Of several readers that refuse a text, the one with the most has the error that helps."""
        return not self._of_another_kind, self.has_the_shape, self.line

    def header(self, *numbers: Number) -> tuple[int, ...]:
        if (first := self._left_over or self._read()) is None:
            raise InputError(_("The text ends before its last case."), self.line)
        line, words = first
        at = line
        message = _("Expected a first line that holds just {names}, but found {found}.")
        names = _(" and ").join(number.name for number in numbers)
        found = quoted_ending(self._seen[line], words)
        self._header_error = InputError(message.format(names=names, found=found), line)
        values: list[int] = []
        for number in numbers:
            if not words:
                at, words = self._read() or (0, [])
                if len(words) != 1:
                    raise self._header_error
            self._of_another_kind = bool(values) and integer(words[0]) is None
            if (value := _within(words[0], number)) is None:
                raise _outside(words[0], number, self._seen[at])
            values.append(value)
            self.line, words = line, words[1:]
        self._left_over = (line, words) if words else None
        return tuple(values)

    def table(self, rows: int, columns: Sequence[Number]) -> Grid:
        ranges = [number.accepted or (number.low, number.high) for number in columns]
        low, high = max(low for low, _high in ranges), min(high for _low, high in ranges)
        found = []
        for line, words in self._rows(rows, len(columns), lambda words: words):
            row = _plain_numbers(words)
            if not row or min(row) < low or max(row) > high:
                row = tuple(self._value(*pair, line) for pair in zip(words, columns, strict=True))
            found.append(row)
        return tuple(found)

    def _value(self, word: str, number: Number, line: int) -> int:
        if (value := _within(word, number)) is None:
            self._wrong_value = self._wrong_value or _outside(word, number, self._line_of(word, line))
            return number.low
        return value

    def letters(self, rows: int, columns: int, name: str, alphabet: str) -> tuple[str, ...]:
        self._left_over = self._next_line()
        self._of_another_kind = self._left_over is not None and integer(self._left_over[1][0]) is not None
        allowed = frozenset(alphabet)

        def characters(words: list[str]) -> str:
            cells = "".join(words)
            if not allowed.issuperset(cells):
                stray = next(cell for cell in cells if cell not in allowed)
                found = quoted_word(self._seen[self.line], stray)
                message = _("Expected {name}, but found {found}.")
                raise InputError(message.format(name=name, found=found), self.line)
            return cells

        found = [(line, "".join(cells)) for line, cells in self._rows(rows, columns, characters)]
        lower_case = [(line, row) for line, row in found if row != row.upper()]
        among_capitals = any(row.isupper() for _line, row in found)
        if among_capitals and len(lower_case) == 1 and lower_case[0][1].isalpha():
            message = _("{found} looks like a word, but it is read as a row. Is a row missing?")
            self.warnings.append((lower_case[0][0], message.format(found=quoted(lower_case[0][1]))))
        return tuple(row for _line, row in found)

    def require(self, holds: bool, message: str, row: int = 0) -> None:
        if not holds:
            self._wrong_value = self._wrong_value or InputError(message, self._row_lines[row] or self.line)

    def contest_promises(self, holds: bool, message: str) -> None:
        """Any board that gridcoach can work with is read."""

    def end(self) -> None:
        if more := self._next_line():
            message = _("Expected the board to end here, but found more: {found}.")
            raise InputError(message.format(found=quoted_ending(self._seen[more[0]], more[1])), more[0])
        self.has_the_shape = True
        if self._wrong_value:
            raise self._wrong_value

    def _read(self) -> _Words | None:
        if (line := next(self._lines, None)) is None:
            return None
        self._seen[line[0]] = line
        return line[:2]

    def _line_of(self, word: str, first: int) -> Line:
        """A row with one cell on each line goes by the number of its first."""
        return next(line for number, line in self._seen.items() if number >= first and word in line[1])

    def _next_line(self) -> _Words | None:
        line, self._left_over = self._left_over or self._read(), None
        self.line = line[0] if line else self.line
        return line

    def _rows(self, count: int, length: int, cells_of: Callable[[list[str]], Sequence[str]]) -> list[_Cells]:
        """A line holds whole rows, or every line holds one cell, or one line holds all that is left.

        A short row is never filled from the next line, as `scanf` would fill it: that would silently give
        another board.
        """
        lines: list[_Cells] = []
        total, wanted = 0, count * length
        while total < wanted and (line := self._next_line()):
            lines.append((line[0], cells_of(line[1])))
            total += len(lines[-1][1])
        if len(lines) == 1 and total > wanted and (following := self._next_line()) is None:
            number, cells = lines[0]
            lines, self._left_over, total = [(number, cells[:wanted])], (number, list(cells[wanted:])), wanted
        elif len(lines) == 1 and total > wanted:
            self._left_over = following
        if total == wanted == len(lines):
            cells = [cell for _number, (cell,) in lines]
            lines = [(lines[at][0], cells[at : at + length]) for at in range(0, total, length)]
        for number, cells in lines:
            if len(cells) != length and (len(cells) % length or total != wanted):
                self.line = number
                raise self._misshapen(number, len(cells), length, wanted if len(lines) == 1 else 0)
        if total < wanted:
            message = _("Expected {expected} rows, but the text ends after {found}.")
            raise InputError(message.format(expected=count, found=total // length), self.line)
        rows = [(at, cells[c : c + length]) for at, cells in lines for c in range(0, len(cells), length)]
        self._row_lines = [number for number, _cells in rows]
        return rows

    def _misshapen(self, line: int, found: int, length: int, wanted_in_all: int) -> InputError:
        if self._header_error and line == self._header_error.line and found < length:
            return self._header_error
        if length < found < wanted_in_all:
            message = _("Expected {expected} cells in all, but found {found}.")
            return InputError(message.format(expected=wanted_in_all, found=found), line)
        message = _("Expected a row of length {expected}, but found one of length {found}.")
        return InputError(message.format(expected=length, found=found), line)


class ContestReader(TolerantReader):
    """It keeps to the contest's limits, which are all that a learner's program has to handle."""

    def header(self, *numbers: Number) -> tuple[int, ...]:
        return super().header(*(replace(number, accepted=None) for number in numbers))

    def table(self, rows: int, columns: Sequence[Number]) -> Grid:
        return super().table(rows, [replace(number, accepted=None) for number in columns])

    def contest_promises(self, holds: bool, message: str) -> None:
        self.require(holds, message)


def _plain_numbers(words: Sequence[str]) -> tuple[int, ...]:
    """A usual row, read at once; nothing if a word needs a closer look."""
    text = "".join(words)
    try:
        return tuple(map(int, words)) if text.isascii() and "_" not in text else ()
    except ValueError:
        return ()


def _within(word: str, number: Number) -> int | None:
    low, high = number.accepted or (number.low, number.high)
    value = integer(word)
    return value if value is not None and low <= value <= high else None


def _outside(word: str, number: Number, line: Line) -> InputError:
    low, high = number.accepted or (number.low, number.high)
    limit = f"{number.high_name} = {high}" if number.high_name else high
    message = _("Expected {name} from {low} to {high}, but found {found}.")
    return InputError(
        message.format(name=number.name, low=low, high=limit, found=quoted_word(line, word)), line[0]
    )
