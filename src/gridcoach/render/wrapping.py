"""Break a sentence into lines by its width on the screen, where Hangul counts double."""

import re

from rich.cells import cell_len

# A place such as (3, 14) is one word.
_WORD = re.compile(r"\s*(?:\(\d+, \d|\S)+")


def wrapped(sentence: str, columns: int) -> list[str]:
    lines = [""]
    for word in _WORD.findall(sentence):
        if lines[-1] and cell_len(lines[-1] + word) > columns:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines
