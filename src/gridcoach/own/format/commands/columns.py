"""Sort the words of some sample commands into columns: those that stand for the same thing."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gridcoach.own.format.choices import NUMBER

# A group has at most so many values in a turn, and so many values come before it.
_WIDEST_GROUP, _MOST_LEADING = 5, 4
# In bits, beside those that the group's values take to write down.
_LEADING_COST, _COLUMN_COST = 4, 4


class Cell(NamedTuple):
    case: int
    turn: int
    """The index of its command."""
    word: str


@dataclass(eq=False)
class Column:
    cells: list[Cell]
    name: str = ""
    text: str = ""
    """Its part of the format, once that is known."""

    @cached_property
    def numbers(self) -> list[int]:
        """Empty unless all are numbers, written plainly."""
        is_plain = all(
            NUMBER.fullmatch(cell.word) and str(int(cell.word)) == cell.word for cell in self.cells
        )
        return [int(cell.word) for cell in self.cells] if is_plain else []

    @cached_property
    def all_differ(self) -> bool:
        return len({(cell.case, cell.word) for cell in self.cells}) == len(self.cells)


@dataclass
class Run:
    """A group within a line, whose count is one of the line's own values or a name from above."""

    count: Column | str
    columns: list[Column]
    is_interleaved: bool


@dataclass
class Sketch:
    """All the commands with one code."""

    code: str | None
    place: str
    """first, last, or nothing."""
    leading: list[Column] = field(default_factory=list)
    run: Run | None = None

    @property
    def columns(self) -> list[Column]:
        return [*self.leading, *(self.run.columns if self.run else ())]


_Lines = list[tuple[int, int, Sequence[str]]]
"""Each with its case and its turn."""


def sketches_of(
    cases: Sequence[Sequence[Sequence[str]]], names: Sequence[dict[str, int]], has_codes: bool
) -> list[Sketch] | None:
    """`names` are the numbers above, in each case. None if the lines of a code share no layout."""
    by_code = defaultdict[str | None, _Lines](list)
    for case, lines in enumerate(cases):
        for turn, line in enumerate(lines):
            by_code[line[0] if has_codes else None].append((case, turn, line[has_codes:]))
    found = []
    for code, lines_ in by_code.items():
        turns = [(case, turn) for case, turn, _words in lines_] if has_codes else []
        ends = {
            "first": [(at, 0) for at in range(len(cases))],
            "last": [(at, len(each) - 1) for at, each in enumerate(cases)],
        }
        place = next((place for place, wanted in ends.items() if turns == wanted), "")
        if (sketch := _sketch(Sketch(code, place), lines_, names)) is None:
            return None
        found.append(sketch)
    return sorted(found, key=lambda each: (each.place != "first", each.place == "last", each.code or ""))


def _sketch(sketch: Sketch, lines: _Lines, names: Sequence[dict[str, int]]) -> Sketch | None:
    widths = {len(words) for _case, _turn, words in lines}
    if len(widths) > 1 or (sketch.place == "first" and max(widths) > _MOST_LEADING):
        options = _with_runs(sketch, lines, names, min(widths))
        if best := min(options, key=_bits, default=None):
            return best
    if len(widths) > 1:
        return None
    return Sketch(sketch.code, sketch.place, [_column(lines, at) for at in range(max(widths))])


def _column(lines: _Lines, at: int) -> Column:
    return Column([Cell(case, turn, words[at]) for case, turn, words in lines])


def _with_runs(
    sketch: Sketch, lines: _Lines, names: Sequence[dict[str, int]], shortest: int
) -> Iterator[Sketch]:
    """Where two counts fit alike, the one that stands nearest to the group comes first."""
    for start in range(min(shortest, _MOST_LEADING) + 1):
        leading = [_column(lines, at) for at in range(start)]
        counts: list[tuple[Column | str, list[int]]] = [
            (each, each.numbers) for each in reversed(leading) if each.numbers
        ]
        counts += [(name, [names[case][name] for case, _turn, _words in lines]) for name in names[0]]
        rests = [len(words) - start for _case, _turn, words in lines]
        for count, turns in counts:
            width = max(rests) // max(1, *turns)
            if 1 <= width <= _WIDEST_GROUP and rests == [width * each for each in turns]:
                for is_interleaved in (True, False) if width > 1 else (True,):
                    columns = [_of_run(lines, start, width, at, is_interleaved) for at in range(width)]
                    yield Sketch(sketch.code, sketch.place, leading, Run(count, columns, is_interleaved))


def _of_run(lines: _Lines, start: int, width: int, at: int, is_interleaved: bool) -> Column:
    cells = []
    for case, turn, words in lines:
        turns = (len(words) - start) // width
        own = words[start + at :: width] if is_interleaved else words[start + at * turns :][:turns]
        cells += [Cell(case, turn, word) for word in own]
    return Column(cells)


def _bits(sketch: Sketch) -> float:
    """The right columns are the ones with the narrowest ranges."""
    assert sketch.run
    spans = (
        (len(each.cells), max(each.numbers or [99]) - min(each.numbers or [0]) + 1)
        for each in sketch.run.columns
    )
    leading = sum(_LEADING_COST + max(each.numbers or [0]).bit_length() for each in sketch.leading)
    fixed = leading + _COLUMN_COST * len(sketch.run.columns)
    return fixed + sum(count * math.log2(span) for count, span in spans)
