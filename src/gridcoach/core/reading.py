"""Text to numbered lines of words, less what editors, blogs and spreadsheets wrap round a board."""

from collections.abc import Iterator

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import decode, quoted

Line = tuple[int, list[str]]
"""A line's number in the file, and its words."""

_SEPARATORS = str.maketrans(dict.fromkeys(",;[](){}\"'`", " "))
_TYPESET = {
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014\u2015"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201c\u201d"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff\u00ad"), ""),
    # Korean word processors correct three full stops to a centred ellipsis.
    ord("\u22ef"): "...",
}
_LONGEST_NUMBER = 18


def board_lines(data: str | bytes) -> Iterator[Line]:
    """The lines from the board's size onward. They come lazily, so a huge size is refused at once."""
    title: Line | None = None
    started = False
    for number, raw in enumerate(decode(data).split("\n"), 1):
        words = _words(raw)
        started = started or (bool(words) and _opens_board(words))
        if started and words:
            yield number, words
        elif words and title is None:
            title = number, words
    if not started and isinstance(data, bytes) and b"\0\0\0" in data:
        raise InputError(_("Expected a board as plain text, but found binary data."), 1)
    if not started:
        found = quoted(" ".join(title[1])) if title else _("nothing")
        message = _("Expected a line that starts with the board's size N, but found {found}.")
        raise InputError(message.format(found=found), title[0] if title else 1)


def _words(line: str) -> list[str]:
    if not line.isascii():
        import unicodedata

        line = unicodedata.normalize("NFKC", line.translate(_TYPESET))
    if line.lstrip().startswith(("```", "~~~", "# ", "//")):
        return []
    if "(" in line:
        import re

        # A spreadsheet's accounting format shows -1 as (1). A printed tuple always has a comma.
        line = re.sub(r"\((\d[\d.]*)\)", r"-\1", line)
    return line.translate(_SEPARATORS).split()


def _opens_board(words: list[str]) -> bool:
    """Whatever comes before such a line is a title, like `예제 입력 1` or `21609 상어 중학교`."""
    return is_integer(words[0]) and all(map(str.isascii, words))


def _digits(word: str) -> str:
    """The word less an empty fraction: pandas writes 3 as 3.0, and numpy as 3.000e+00."""
    word = word.lower().removesuffix("e+00")
    whole, _point, fraction = word.partition(".")
    return word if fraction.strip("0") or word.endswith(".") else whole


def is_integer(word: str) -> bool:
    digits = _digits(word)
    return digits.isascii() and (digits[1:] if digits.startswith(("-", "+")) else digits).isdigit()


def integer(word: str, low: int, high: int) -> int | None:
    """The word's value, if it is a whole number from `low` to `high`."""
    if not is_integer(word) or len(_digits(word)) > _LONGEST_NUMBER:
        return None
    value = int(_digits(word))
    return value if low <= value <= high else None


def read_size(word: str, limit: int, line: int | None = None) -> int:
    size = integer(word, 1, limit)
    if size is None:
        message = _("Expected a size N from 1 to {limit}, but found {found}.")
        raise InputError(message.format(limit=limit, found=quoted(word)), line)
    return size


def square(cells_by_line: Iterator[Line], size: int, header_line: int) -> list[Line]:
    """Cut cells into `size` rows of `size`, each with the line on which it starts.

    A line holds whole rows, or else every line holds one cell. A short row is never filled from the
    next line, as `scanf` would fill it: that would silently give another board.
    """
    lines: list[Line] = []
    total = 0
    for line in cells_by_line:
        lines.append(line)
        total += len(line[1])
        if total > size * size:
            break
    if total == size * size == len(lines):
        cells = [words[0] for _number, words in lines]
        return [(lines[at][0], cells[at : at + size]) for at in range(0, total, size)]
    rows: list[Line] = []
    for number, words in lines:
        if len(rows) == size:
            message = _("Expected the board to end here, as N is {size}, but found another row: {found}.")
            raise InputError(message.format(size=size, found=quoted(" ".join(words[:40]))), number)
        if len(lines) == 1 and len(words) > size and total != size * size:
            message = _("Expected {expected} cells in all, but found {found}.")
            raise InputError(message.format(expected=size * size, found=total), number)
        if len(words) != size and (len(words) % size or total != size * size):
            message = _("Expected a row of length {expected}, but found one of length {found}.")
            raise InputError(message.format(expected=size, found=len(words)), number)
        rows += [(number, words[at : at + size]) for at in range(0, len(words), size)]
    if len(rows) < size:
        message = _("Expected {expected} rows, but the text ends after {found}.")
        raise InputError(message.format(expected=size, found=len(rows)), rows[-1][0] if rows else header_line)
    return rows
