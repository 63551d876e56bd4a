"""Bytes to text and back, for files as people save them and text that is not ours."""

from gridcoach.core.errors import InputError
from gridcoach.core.language import _

MAX_FILE_BYTES = 16 * 1024 * 1024

# UTF-32 goes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (b"\xff\xfe\0\0", "utf-32"),
    (b"\0\0\xfe\xff", "utf-32"),
    (b"\xff\xfe", "utf-16"),
    (b"\xfe\xff", "utf-16"),
    (b"\xef\xbb\xbf", "utf-8-sig"),
)


def refuse_oversized(length: int) -> None:
    if length > MAX_FILE_BYTES:
        message = _("Expected at most {limit} MiB of text, but found more.")
        raise InputError(message.format(limit=MAX_FILE_BYTES >> 20))


def decode(data: str | bytes) -> str:
    """Text with `\\n` line ends. It never fails: what no likely encoding explains becomes U+FFFD."""
    text = data if isinstance(data, str) else _decode_bytes(data)
    # A Windows console ends typed input with Ctrl-Z.
    text = text.removeprefix("\ufeff").replace("\x1a", "")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")


def _decode_bytes(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:256]
    for zeros, others, encoding in (
        (start[1::2], start[::2], "utf-16-le"),
        (start[::2], start[1::2], "utf-16-be"),
    ):
        if zeros.count(0) > len(zeros) // 2 and 0 not in others:
            return data.decode(encoding, "replace")
    for encoding in ("utf-8", "cp949"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", "replace")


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
