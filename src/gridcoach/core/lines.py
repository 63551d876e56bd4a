"""Text to numbered lines of words, less what editors, blogs and spreadsheets wrap round a board."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import decode, quoted

Line = tuple[int, list[str], str]
"""A line's number in the file, its words, and its text as it was typed."""

_SEPARATORS = str.maketrans(dict.fromkeys(",;[](){}\"'`", " "))
_PIECE = re.compile(r"[^\s,;]+")
_TYPESET = {
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014\u2015"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201c\u201d"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff\u00ad"), ""),
    # Korean word processors correct three full stops to a centred ellipsis.
    ord("\u22ef"): "...",
}
# pandas writes 3 as 3.0, and numpy as 3. or 3.000e+00.
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]*)?(?:[eE]\+[0-9]{2})?")
# No limit comes near this, and a number of thousands of digits is slow to convert.
_HUGE = Decimal(10**20)
_PROBLEM_NUMBER = re.compile(r"(?!1000)[1-9][0-9]{3,4}")


def board_lines(data: str | bytes) -> Iterator[Line]:
    """The lines from the board's size onward. They come lazily, so a huge size is refused at once."""
    title: Line | None = None
    started = False
    lines = decode(data).split("\n")
    for number, raw in enumerate(lines, 1):
        words = _words(raw)
        started = started or (bool(words) and _opens_board(words) and not _numbers_a_board(lines, number))
        if started and words:
            yield number, words, raw
        elif words and title is None:
            title = number, words, raw
    if not started and isinstance(data, bytes) and b"\0\0\0" in data:
        raise InputError(_("Expected a board as plain text, but found binary data."), 1)
    if not started:
        found = quoted_ending(title, title[1]) if title else _("nothing")
        message = _("Expected a line that starts with the board's size N, but found {found}.")
        raise InputError(message.format(found=found), title[0] if title else 1)


def quoted_word(line: Line, word: str) -> str:
    """A word or a letter of the line, as it was typed."""
    if word in line[2]:
        return quoted(word)
    pieces = (piece[0] for piece in _PIECE.finditer(line[2]))
    return quoted(next((piece for piece in pieces if word in " ".join(_words(piece))), line[2].strip()))


def quoted_ending(line: Line, words: Sequence[str]) -> str:
    """The line's last words, as they were typed."""
    before, start = len(line[1]) - len(words), 0
    for piece in _PIECE.finditer(line[2]):
        start, before = piece.start(), before - len(_words(piece[0]))
        if before < 0:
            break
    return quoted(re.sub(r"\s+", " ", line[2][start : start + 1000]).rstrip())


def _words(line: str) -> list[str]:
    if not line.isascii():
        # CP949's ellipsis and wide space read like this where they are the only sign of that encoding.
        line = line.replace("\xa1\xa1", " ").replace("\xa1\xa6", "...")
        line = unicodedata.normalize("NFKC", line.translate(_TYPESET))
    if line.lstrip().startswith(("```", "~~~", "# ")):
        return []
    line = line.partition("//")[0].partition(" # ")[0]
    if "(" in line:
        # A spreadsheet's accounting format shows -1 as (1). A printed tuple always has a comma.
        line = re.sub(r"\((\d[\d.]*)\)", r"-\1", line)
    return line.translate(_SEPARATORS).split()


def _opens_board(words: list[str]) -> bool:
    """Whatever comes before such a line is a title, like `예제 입력 1`, `1. Input` or `1234 Some Name`."""
    if integer(words[0]) is None or not all(map(str.isascii, words)):
        return False
    numbers_follow = len(words) > 1 and integer(words[1]) is not None
    if _PROBLEM_NUMBER.fullmatch(words[0]):
        # Alone, four digits are likelier to be a size that is too large.
        return numbers_follow or (len(words) == 1 and len(words[0]) == 4)
    return numbers_follow or not words[0].endswith(".")


def _numbers_a_board(lines: list[str], number: int) -> bool:
    """Whether a line such as `1 // 예제` is a title, since a number stands alone there and more follow."""
    raw, words = lines[number - 1], _words(lines[number - 1])
    following = next(filter(None, map(_words, lines[number : number + 5])), [])
    is_header = 0 < len(following) <= 2 and integer(following[0]) is not None
    return len(words) == 1 and not raw.isascii() and ("//" in raw or "#" in raw) and is_header


@lru_cache(maxsize=4096)
def integer(word: str) -> int | None:
    """The word's value, if it is a whole number."""
    if not _NUMBER.fullmatch(word):
        return None
    value = max(-_HUGE, min(Decimal(word), _HUGE))
    return int(value) if value == int(value) else None
