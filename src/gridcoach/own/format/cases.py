"""Take an input that starts with a count of cases apart, and a format that describes one likewise."""

import re
from contextlib import suppress

from gridcoach.core.errors import InputError
from gridcoach.own.format import Format, syntax
from gridcoach.own.format.guess import case_lengths
from gridcoach.own.format.model import BreachError, Lines, Repeat, text_of
from gridcoach.own.format.reading import read

# Longer ones would take the search for a layout too long.
_LONGEST_GUESSED = 2_000_000


def count_in(text: str) -> int:
    """0 unless a count stands alone on the first line."""
    found = re.match(r" *([0-9]{1,6}) *\n", text)
    return int(found[1]) if found else 0


def of_one_case(text: str) -> str:
    """A format less its `T = ...` and `T times`, if all else is inside those. Lines keep their numbers."""
    with suppress(InputError):
        match syntax.parse(text):
            case [Lines(line=count, count=None, fields=[_only]), Repeat(line=times)]:
                lines = enumerate(text.split("\n"), 1)
                return "\n".join("" if number in (count, times) else line for number, line in lines)
    return text


def cases_in(text: str, case: Format | None, source: str) -> list[str]:
    """Without the format of a case, none unless all the likely layouts cut the text in the same places."""
    count, lines = count_in(text), [f"{line}\n" for line in text.split("\n")[1:] if line.strip()]
    if case:
        lengths = _lengths_by(case, text, source)
    elif count == 1:
        lengths = [len(lines)]
    else:
        lengths = case_lengths(text) if len(text) <= _LONGEST_GUESSED else []
    rest = iter(lines)
    return ["".join(next(rest) for _line in range(length)) for length in lengths]


def _lengths_by(case: Format, text: str, source: str) -> list[int]:
    count, repeat = syntax.parse("T = 1..999999\nT times\n  0")
    assert isinstance(repeat, Repeat)
    repeat.block = syntax.parse(case.text)
    try:
        _count, cases = read([count, repeat], text)
    except BreachError as breach:
        raise InputError(breach.message, breach.input_line, source) from None
    return [text_of(each).count("\n") for each in cases.cases]
