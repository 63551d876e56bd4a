"""Bytes to text, and text that is not ours made safe to show."""

import re
import unicodedata
from collections.abc import Sequence

import chardet

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
BOARD_ENCODINGS = (*_UNICODE, "cp949", "cp1252")
# With CP1252 among the candidates, a CP949 source that has little Hangul is misread.
SOURCE_ENCODINGS = (*_UNICODE, "cp949")


def decode(data: str | bytes, encodings: Sequence[str] = BOARD_ENCODINGS) -> str:
    """A saved file's text, with `\\n` line ends. What its encoding cannot explain becomes U+FFFD."""
    if not isinstance(data, str):
        found = chardet.detect(
            data, include_encodings=encodings, no_match_encoding=encodings[-1], compat_names=False
        )
        data = data.decode(found["encoding"] or "latin-1", "replace")
        # chardet finds no encoding for a few letters in UTF-16 with no BOM.
        data = data.replace("\0", "") if 3 * data.count("\0") > len(data) else data
    # A Windows console ends typed input with Ctrl-Z.
    text = data.removeprefix("\ufeff").replace("\x1a", "")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")


def decode_source(data: bytes) -> str:
    return decode(data, SOURCE_ENCODINGS)


def decode_output(data: bytes) -> str:
    """What a program that we started has printed. It was told to use UTF-8."""
    return decode(data.decode("utf-8", "replace"))


def words_in(text: str) -> int:
    """Without a list of them, which takes many times the text's size."""
    return sum(1 for _word in re.finditer(r"\S+", text)) if len(text) > 1 << 20 else len(text.split())


def squeezed(name: str) -> str:
    """A name without what people vary in writing it. macOS keeps the Hangul of file names decomposed."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name)).lower()


def printable(text: str) -> str:
    """The text with every character that could steer a terminal spelled out. Line breaks stay."""
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode()
        for char in text
    )


def quoted(text: str, limit: int = 40) -> str:
    """A short, one-line, harmless quotation of a user's text."""
    shown = printable(text[:limit]).replace("\n", "\\n")
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
