"""What held in the columns of some sample commands, written as layouts: times, ids, and bounds."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise

from gridcoach.own.format.commands.columns import Cell, Column, Sketch
from gridcoach.own.format.spelling import quoted_letters, range_of

_OWN_NAMES = "nmpqrs"
# Fewer values than this rise, differ or match by chance.
_TELLING = 3
_MOST_WORDS_LISTED, _FEW = 12, 10

SizeRange = Callable[[list[int], bool], str]
"""The range for a size, given its values and whether it counts something or else only bounds other values."""


class CommandTraits:
    """`names` are the numbers above, in each case."""

    def __init__(
        self, sketches: list[Sketch], names: Sequence[dict[str, int]], size_range: SizeRange
    ) -> None:
        self._sketches, self._names = sketches, [dict(each) for each in names]
        self._first = next((each for each in sketches if each.place == "first"), None)
        sizes = [each for each in (self._first.leading if self._first else ()) if each.numbers]
        for column, name in zip(sizes, _OWN_NAMES, strict=False):
            column.name = name
            for cell in column.cells:
                self._names[cell.case][name] = int(cell.word)
        counts = [each.run.count for each in sketches if each.run and isinstance(each.run.count, Column)]
        for column in counts:
            column.name, column.text = column.name or "k", size_range(column.numbers, True)
        self._find_times()
        self._find_ids()
        self._bounds = {each: bound for each in self._open if (bound := self._bound(each))}
        for column, name in self._bounds.items():
            column.text = self._bounded(column, name)
        for column in (each for each in sizes if not each.text):
            is_a_bound = column.name in self._bounds.values()
            column.text = size_range(column.numbers, False) if is_a_bound else range_of(column.numbers)
            column.name = column.name if is_a_bound else ""
        for column in self._open:
            column.text = (
                range_of(column.numbers) if column.numbers else _words([each.word for each in column.cells])
            )

    def lines(self) -> Iterator[str]:
        for sketch in self._sketches:
            code = sketch.code and (sketch.code if sketch.code.isdecimal() else f'word "{sketch.code}"')
            condition = self._multiple(sketch) or self._condition(sketch.leading)
            fields = [code, *map(_named, sketch.leading), *self._run(sketch)]
            yield (f"{sketch.place}: " if sketch.place else "") + ", ".join(filter(None, fields)) + condition

    @property
    def _open(self) -> list[Column]:
        return [
            column for each in self._sketches for column in each.columns if not (column.text or column.name)
        ]

    def _run(self, sketch: Sketch) -> list[str]:
        if not (run := sketch.run):
            return []
        count = run.count if isinstance(run.count, str) else run.count.name
        if run.is_interleaved and run.columns[1:]:
            condition = self._condition(run.columns)
            return [f"{count} times ({', '.join(map(_named, run.columns))}{condition})"]
        return [f"{count} values of {each.text}" for each in run.columns]

    def _multiple(self, sketch: Sketch) -> str:
        """Things that are shared out evenly among a few others."""
        if sketch.run and isinstance(count := sketch.run.count, Column):
            for few in (each for each in sketch.leading if each.name and each is not count):
                pairs = list(zip(count.numbers, few.numbers, strict=True))
                if all(0 < b <= _FEW and a % b == 0 for a, b in pairs) and any(1 < b < a for a, b in pairs):
                    return f" where {count.name} % {few.name} = 0"
        return ""

    def _condition(self, columns: list[Column]) -> str:
        """Two values that pick from the same things, and never the same one."""
        for one, other in combinations((each for each in columns if each in self._bounds), 2):
            pairs = zip(one.cells, other.cells, strict=True)
            if one.text == other.text and all(a.word != b.word for a, b in pairs):
                one.name, other.name = "a", "b"
                return " where a != b"
        return ""

    def _find_times(self) -> None:
        columns = [each.leading[0] for each in self._sketches if each.leading and each is not self._first]
        cells = sorted(cell for each in columns for cell in each.cells)
        are_numbers = all(each.numbers and not each.name for each in columns)
        are_shared = are_numbers and len(columns) > 1 and len(cells) > _TELLING
        if are_shared and all(a.case != b.case or int(a.word) < int(b.word) for a, b in pairwise(cells)):
            times = [int(cell.word) for cell in cells]
            for column in columns:
                column.text = f"{min(1, *times)}..{4 * max(times)} rising time"

    def _find_ids(self) -> None:
        """An id is the first free value of a command or of its group, and is never brought in twice."""
        heads = [
            next(iter(free))
            for each in self._sketches
            for columns in (each.leading, each.run.columns if each.run else [])
            if (free := [column for column in columns if column in self._open])
        ]
        for ids in (each for each in heads if each.all_differ and each.cells[1:]):
            if len(ids.cells) <= _TELLING and self._bound(ids):
                continue
            brought = {(cell.case, cell.word): cell.turn for cell in ids.cells}
            uses = [
                each for each in self._open if each is not ids and _refers(each, ids, brought, each in heads)
            ]
            # One that may as well be a bounded number is taken for an id only if nothing else is.
            uses = [each for each in uses if not self._bound(each)] or [
                each for each in uses if each in heads
            ][:1]
            if not ids.text and (
                uses or (len(ids.cells) > _TELLING and ids.numbers and not self._bound(ids))
            ):
                return self._name_ids(ids, brought, uses)
        return None

    def _name_ids(self, ids: Column, brought: dict[tuple[int, str], int], uses: list[Column]) -> None:
        def strangers(column: Column) -> list[str]:
            return [cell.word for cell in column.cells if not _is_earlier(cell, brought)]

        known = [each for each in uses if not strangers(each)]
        ending = next((each for each in known if each.all_differ and len(each.cells) > _TELLING), None)
        gone = {(cell.case, cell.word): cell.turn for cell in ending.cells} if ending else {}
        lowest = min(ids.numbers, default=0)
        numbers = [number for each in (ids, *uses) for number in each.numbers if number >= lowest]
        whole = (
            f"{min(1, *numbers)}..{2 * max(numbers)}"
            if ids.numbers
            else _strings([each.word for each in ids.cells])
        )
        ids.text = f"{whole} new id"
        for column in uses:
            others = set(strangers(column))
            is_live = ending and not others and not any(_is_earlier(cell, gone) for cell in column.cells)
            marks = [each for each in others if re.fullmatch("-1|0", each)]
            rest = (
                [] if not others else sorted(marks) if len(marks) == len(others) else [*sorted(marks), whole]
            )
            column.text = " or ".join(["live id" if is_live else "used id", *rest]) + " gone" * (
                column is ending
            )

    def _bound(self, column: Column) -> str | None:
        """The least size that its values come near and keep within, if possible one that counts no group."""
        if not column.numbers or min(column.numbers) < 0:
            return None
        fitting = [
            name
            for name in self._names[0]
            if all(int(cell.word) <= self._names[cell.case][name] for cell in column.cells)
            if len(column.cells) <= _TELLING
            or any(2 * int(cell.word) >= self._names[cell.case][name] for cell in column.cells)
        ]
        runs = (each.run.count for each in self._sketches if each.run)
        counts = [each if isinstance(each, str) else each.name for each in runs]
        return min(
            fitting, key=lambda name: (name in counts, sum(each[name] for each in self._names)), default=None
        )

    def _bounded(self, column: Column, name: str) -> str:
        """Things are numbered from 0 or from 1, the same in every command."""
        alike = [each for each, bound in self._bounds.items() if bound == name]
        reaches_it = any(
            int(cell.word) == self._names[cell.case][name] for each in alike for cell in each.cells
        )
        if not reaches_it and any(0 in each.numbers for each in alike):
            return f"0..{name}-1"
        return f"{min(1, *column.numbers)}..{name}"


def _named(column: Column) -> str:
    return f"{column.name} = {column.text}" if column.name else column.text


def _is_earlier(cell: Cell, turns: dict[tuple[int, str], int]) -> bool:
    return turns.get((cell.case, cell.word), cell.turn) < cell.turn


def _refers(column: Column, ids: Column, brought: dict[tuple[int, str], int], is_a_head: bool) -> bool:
    """A command's first value may be an id that is not there. Any other may only be a mark such as -1."""
    cells = [cell for cell in column.cells if cell.word not in ("-1", "0")]
    earlier = sum(_is_earlier(cell, brought) for cell in cells)
    is_alike = len(cells) < _TELLING or 2 * max(column.numbers, default=0) >= max(ids.numbers, default=0)
    return is_alike and (4 * earlier >= len(cells) > 0 if is_a_head else earlier == len(cells) >= _TELLING)


def _words(words: list[str]) -> str:
    kinds = list(dict.fromkeys(words))
    if len(kinds) <= _MOST_WORDS_LISTED and not any('"' in each for each in kinds):
        return "word " + " or ".join(f'"{each}"' for each in kinds)
    parts = [re.split(r"([^\w\"]+)", each) for each in kinds]
    if len(parts[0]) > 1 and all(each[1::2] == parts[0][1::2] and all(each) for each in parts):
        columns = (Column([Cell(0, 0, word) for word in each]) for each in zip(*parts, strict=True))
        return " & ".join(
            range_of(each.numbers) if each.numbers else _words([cell.word for cell in each.cells])
            for each in columns
        )
    return _strings(kinds)


def _strings(words: list[str]) -> str:
    letters = "".join(sorted(set("".join(words))))
    return f"1..{max(map(len, words))} letters of {quoted_letters(letters)}"
