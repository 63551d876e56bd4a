"""Break a sentence into lines by its width on the screen, where Hangul counts double."""

import re
from unicodedata import east_asian_width

# A place such as (3, 14) is one word.
_WORD = re.compile(r"\s*(?:\(\d+, \d|\S)+")


def wrapped(sentence: str, columns: int) -> list[str]:
    lines = [""]
    for word in _WORD.findall(sentence):
        if lines[-1] and _width(lines[-1] + word) > columns:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
