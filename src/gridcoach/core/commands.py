"""Find the list of commands that an input ends with, such as `200 7 3` and `400`, by the text alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_CODE = re.compile(r"[1-9]00|[^\W\d]\w*")
# The first lines tell as much as all. A problem has a few kinds of command, and a count has a short line.
_LINES_SEEN, _MOST_KINDS, _LONGEST_HEADER = 200, 12, 7


class InputLine(NamedTuple):
    number: int
    text: str


def are_coded(lines: Sequence[Sequence[str]]) -> bool:
    """Whether each starts with a word, or with a code as the exam has them."""
    return all(_CODE.fullmatch(line[0]) for line in lines[:_LINES_SEEN])


def look_like_commands(lines: Sequence[Sequence[str]]) -> bool:
    """Lines of numbers that are all as long are a table, and words that stand alone are a list or a grid."""
    seen = lines[:_LINES_SEEN]
    kinds, shapes = {line[0] for line in seen}, {(line[0], len(line)) for line in seen}
    widths = {width for _kind, width in shapes}
    if not 1 < len(kinds) <= _MOST_KINDS:
        return False
    if are_coded(seen):
        return len(widths) > 1 or (widths != {1} and min(map(len, kinds)) > 1 and len(kinds) < len(seen))
    is_numbered = all(len(kind) == 1 for kind in kinds) and len(kinds) < len(seen)
    return is_numbered and len(widths) > 1 and len(shapes) == len(kinds)


@dataclass(frozen=True)
class CommandList:
    head: Sequence[InputLine]
    commands: Sequence[InputLine]
    count_at: tuple[int, int] | None
    """The line of the head and the word in it that give their number. None if the input just ends."""

    def up_to(self, count: int) -> str:
        """The input with only its first commands."""
        lines = [each.text for each in (*self.head, *self.commands[:count])]
        if self.count_at:
            row, at = self.count_at
            words = lines[row].split()
            lines[row] = " ".join([*words[:at], str(count), *words[at + 1 :]])
        return "".join(f"{line}\n" for line in lines)


def commands_in(text: str, first_line: int | None = None) -> CommandList | None:
    """`first_line` is that of the first command, where a format tells it."""
    lines = [
        InputLine(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    counts = {
        len(lines) - int(word): (row, at)
        for row, line in enumerate(lines)
        if len(line.text) < 10 * _LONGEST_HEADER and len(words := line.text.split()) <= _LONGEST_HEADER
        for at, word in enumerate(words)
        if word.isascii() and word.isdigit() and row < len(lines) - int(word) < len(lines)
        if row < _LONGEST_HEADER or row + 1 == len(lines) - int(word)
    }
    if first_line:
        start = next(row for row, line in enumerate(lines) if line.number == first_line)
        return CommandList(lines[:start], lines[start:], counts.get(start))
    for start in [*sorted(counts), 0]:
        seen = [line.text.split(maxsplit=_LINES_SEEN) for line in lines[start : start + _LINES_SEEN]]
        if look_like_commands(seen) and (start or are_coded(seen)):
            return CommandList(lines[:start], lines[start:], counts.get(start))
    return None
