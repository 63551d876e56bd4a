"""A border board and its answer, and their text in the contest's format."""

from collections.abc import Iterator
from itertools import chain

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.reading import Line, read_size, square
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board, Place
from gridcoach.puzzles.border.rules import NO_ANIMAL, draw, sides_of

Fence = tuple[Place, ...]
"""The corners that a fence passes, from (0, 0) to (N, N)."""

CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CONTEST_SIZE, MAX_SIZE = 4, 500
_CELLS = frozenset(NO_ANIMAL + CAPITALS + CAPITALS.lower())


class BorderBoard(Board):
    """`rows` hold `.` for an empty cell, and a letter for an animal of that species."""

    puzzle = "border"
    rows: tuple[str, ...]

    def __init__(self, rows: tuple[str, ...]) -> None:
        super().__init__(rows=rows)

    def __str__(self) -> str:
        return "\n".join([str(self.size), *self.rows, ""])


class BorderAnswer(Answer):
    """`fence` is None where no fence exists."""

    board: BorderBoard
    fence: Fence | None

    def __init__(self, board: BorderBoard, fence: Fence | None) -> None:
        super().__init__(board=board, fence=fence)

    def __str__(self) -> str:
        if self.fence is None:
            return "no\n"
        return "\n".join(["yes", *draw(self.board.rows, sides_of(self.fence)), ""])


def species_of(board: BorderBoard) -> list[str]:
    return sorted(set("".join(board.rows)) - {NO_ANIMAL})


def parse(lines: Iterator[Line]) -> BorderBoard:
    header_line, words = next(lines)
    size = read_size(words[0], MAX_SIZE, header_line)
    if len(words) > 1:
        lines = chain([(header_line, words[1:])], lines)
    rows = square(((number, _cells(row, number)) for number, row in lines), size, header_line)
    return BorderBoard(tuple("".join(row) for _number, row in rows))


def _cells(words: list[str], line: int) -> list[str]:
    cells = list("".join(words))
    if not _CELLS.issuperset(cells):
        found = next(cell for cell in cells if cell not in _CELLS)
        message = _("Expected a dot or a letter from A to Z, but found {found}.")
        raise InputError(message.format(found=quoted(found)), line)
    return cells
