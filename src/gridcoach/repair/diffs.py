"""Apply a diff as people and chat models write one: its line numbers and its indents may be off."""

import re
import textwrap
from collections.abc import Sequence

from gridcoach.repair.units import indent_of

LABELS = ("diff", "patch")


def is_one(label: str, text: str) -> bool:
    return label in LABELS or bool(re.search(r"(?m)^@@ -\d.*\n[-+ \n]", text))


def applied(source: str, diff: str) -> str | None:
    """None if some of its lines are not in the source."""
    for near, old, new in _hunks(diff):
        if (changed := _replaced(source, old, new, near)) is None:
            return None
        source = changed
    return source


def stands_in(source: str, quote: str) -> bool:
    return bool(_spans(source.split("\n"), quote.split("\n")))


def replaced(source: str, quote: str, code: str) -> str | None:
    old, new = (textwrap.dedent(each).strip("\n").split("\n") for each in (quote, code))
    return _replaced(source, old, new, 0)


def _hunks(diff: str) -> list[tuple[int, list[str], list[str]]]:
    """Each with the line that it claims to start at."""
    hunks: list[tuple[int, list[str], list[str]]] = [(0, [], [])]
    for line in re.sub(r"(?m)^--- .*\n\+\+\+ .*\n", "", diff).split("\n"):
        if line.startswith("@@"):
            hunks.append((int(number[0]) if (number := re.search(r"\d{1,9}", line)) else 0, [], []))
        elif line[:1] in ("", " ", "-", "+"):
            _near, old, new = hunks[-1]
            old += [] if line.startswith("+") else [line[1:]]
            new += [] if line.startswith("-") else [line[1:]]
    return [each for each in hunks if each[1] != each[2]]


def _replaced(source: str, old: Sequence[str], new: Sequence[str], near: int) -> str | None:
    lines = source.split("\n")
    if not any(map(str.strip, old)):
        return "\n".join([*lines[:near], *filter(None, new), *lines[near:]]) if near else None
    if (span := min(_spans(lines, old), key=lambda each: abs(each.start + 1 - near), default=None)) is None:
        return None
    claimed, real = (indent_of(line) for line in (next(filter(str.strip, old)), lines[span.start]))
    shifted = (real + line.removeprefix(claimed) if line.strip() else "" for line in new)
    return "\n".join([*lines[: span.start], "\n".join(shifted).strip("\n"), *lines[span.stop :]])


def _spans(lines: Sequence[str], wanted: Sequence[str]) -> list[range]:
    numbers = [at for at, line in enumerate(lines) if line.strip()]
    have, want = [_bare(lines[at]) for at in numbers], [_bare(line) for line in wanted if line.strip()]
    starts = (at for at in range(len(have)) if want and have[at : at + len(want)] == want)
    return [range(numbers[at], numbers[at + len(want) - 1] + 1) for at in starts]


def _bare(line: str) -> str:
    """Without its spaces, or a comment that is set off as one."""
    return "".join(re.sub(r"(?<=\S)(?:\s+# |\s{2,}//|(?<=[;{])\s*//).*", "", line).split())
