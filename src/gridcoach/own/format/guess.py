"""Guess a format from inputs: the likeliest layout that fits them all, with all that held in them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.own.format import Format
from gridcoach.own.format.choices import NUMBER
from gridcoach.own.format.layouts import HEADER_COST, Cut, Layout, Line, cut, layouts
from gridcoach.own.format.traits import Traits

_MOST_SAMPLES, _LONGEST_SAMPLE, _MOST_TRIED = 8, 200_000, 4
# Taking an input apart needs some fifty times its size in memory.
LONGEST_SHRUNK = 4 << 20


def guess(texts: Iterable[str], source: str | None = None, is_for_shrinking: bool = False) -> str:
    """The text of a format that allows the first input, and the next few too if they share a layout."""
    first, *others = islice(texts, _MOST_SAMPLES)
    others = [text for text in others if len(text) <= _LONGEST_SAMPLE]
    attempts = [[first, *others], [first]] if others else [[first]]
    for samples in (
        attempts if len(first) <= (LONGEST_SHRUNK if is_for_shrinking else _LONGEST_SAMPLE) else ()
    ):
        for text in _candidates(samples, is_for_shrinking):
            with suppress(InputError):
                if all(map(Format(text).allows, samples)):
                    return text
    message = _("No format could be guessed from this input. Write one, or a generator.")
    raise InputError(message, source=source)


def _candidates(texts: list[str], is_for_shrinking: bool) -> Iterator[str]:
    samples = [[words for words in map(str.split, text.split("\n")) if words] for text in texts]
    counts = list(map(_count_of_cases, samples))
    found = [(fit[0], False, fit[1], fit[2]) for fit in islice(_fitting(samples, None), _MOST_TRIED)]
    if all(counts):
        # The count is a header, which a layout without it pays for too.
        fits = islice(_fitting(samples, counts), _MOST_TRIED)
        found += [(cost + HEADER_COST - 1, True, layout, cases) for cost, layout, cases in fits]
    for _cost, has_cases, layout, cases in sorted(found, key=lambda candidate: candidate[0]):
        lines = (traits := Traits(layout, cases, is_for_shrinking)).lines()
        if has_cases:
            lines = [f"T = 1..{max(2, *counts)}", "T times", *(f"  {line}" for line in lines)]
        if kept := traits.kept(lines):
            lines.append("# " + _("Kept from the sample, perhaps by chance: {traits}.").format(traits=kept))
        yield "".join(f"{line}\n" for line in lines)


def _fitting(samples: list[list[Line]], counts: list[int] | None) -> Iterator[tuple[int, Layout, list[Cut]]]:
    """`counts` tells how many cases follow the first line of each sample, if they start with a count."""
    bodies = [lines[1:] if counts else lines for lines in samples]
    counts = counts or [1] * len(samples)
    for cost, layout, length in layouts(bodies[0]):
        if (counts[0] == 1) == (length == len(bodies[0])):
            cases = [_cases(layout, lines, count) for lines, count in zip(bodies, counts, strict=True)]
            if all(cases):
                yield cost, layout, [case for part in cases for case in part]


def _count_of_cases(lines: list[Line]) -> int:
    is_count = len(lines) > 1 and len(lines[0]) == 1 and NUMBER.fullmatch(lines[0][0])
    return int(lines[0][0]) if is_count and 0 < int(lines[0][0]) < len(lines) else 0


def _cases(layout: Layout, lines: list[Line], count: int) -> list[Cut]:
    """Empty unless that many cases make up all the lines."""
    cases, start = [], 0
    for _case in range(count):
        if not (case := cut(layout, lines, start)):
            return []
        cases.append(case)
        start = case.end
    return cases if start == len(lines) else []
