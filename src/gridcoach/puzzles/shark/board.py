"""A shark board and its answer, and their text in the contest's format."""

from collections.abc import Iterator
from itertools import chain

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.reading import Line, integer, read_size, square
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board

EMPTY, BLACK, RAINBOW = -2, -1, 0
Grid = tuple[tuple[int, ...], ...]

CONTEST_SIZE, CONTEST_COLOURS = 20, 5
MAX_SIZE, MAX_COLOURS = 1000, 1_000_000_000


class SharkBoard(Board):
    """`rows` hold -1 for a black block, 0 for a rainbow, and 1 to `colours` for a coloured block."""

    puzzle = "shark"
    rows: Grid
    colours: int

    def __init__(self, rows: Grid, colours: int) -> None:
        super().__init__(rows=rows, colours=colours)

    def __str__(self) -> str:
        rows = "".join([" ".join(map(str, row)) + "\n" for row in self.rows])
        return f"{self.size} {self.colours}\n{rows}"


class SharkAnswer(Answer):
    score: int

    def __init__(self, score: int) -> None:
        super().__init__(score=score)

    def __str__(self) -> str:
        return f"{self.score}\n"


def parse(lines: Iterator[Line]) -> SharkBoard:
    header_line, words = next(lines)
    size = read_size(words[0], MAX_SIZE, header_line)
    if len(words) == 1:
        _number, following = next(lines, (0, []))
        if len(following) != 1:
            message = _("Expected two numbers, the size N and the number of colours M, but found only one.")
            raise InputError(message, header_line)
        words = words + following
    colours = read_colours(words[1], header_line)
    if len(words) > 2:
        if len(words) - 2 < size:
            message = _("Expected two numbers, the size N and the number of colours M, but found {found}.")
            raise InputError(message.format(found=quoted(" ".join(words))), header_line)
        lines = chain([(header_line, words[2:])], lines)
    rows = square(lines, size, header_line)
    return SharkBoard(tuple(_blocks(row, colours, number) for number, row in rows), colours)


def read_colours(word: str, line: int | None = None) -> int:
    colours = integer(word, 1, MAX_COLOURS)
    if colours is None:
        message = _("Expected a number of colours M from 1 to {limit}, but found {found}.")
        raise InputError(message.format(limit=MAX_COLOURS, found=quoted(word)), line)
    return colours


def _blocks(words: list[str], colours: int, line: int) -> tuple[int, ...]:
    values = {}
    for word in dict.fromkeys(words):
        value = integer(word, BLACK, colours)
        if value is None:
            message = _("Expected -1, 0 or a colour from 1 to M = {colours}, but found {found}.")
            raise InputError(message.format(colours=colours, found=quoted(word)), line)
        values[word] = value
    return tuple(map(values.__getitem__, words))
