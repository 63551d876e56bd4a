"""Steps towards a simpler input, the boldest first. They keep its layout, but may break a limit."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, product

from gridcoach.own.format.arithmetic import Names, names_in
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.commands import shrinking as commands
from gridcoach.own.format.commands.model import Command, Commands
from gridcoach.own.format.cuts import Change, changes_of, cut, shifted
from gridcoach.own.format.model import (
    BreachError,
    Case,
    Column,
    Lines,
    Part,
    Piece,
    Repeat,
    Row,
    all_parts,
    amount,
    parts_of,
    text_of,
)
from gridcoach.own.format.scale import Measures


def steps(case: Case, sizes: Measures) -> Iterator[str]:
    lists = [part for part in all_parts(case) if isinstance(part.item, Commands)]

    def texts(part: Part, options: Iterable[list[Command]]) -> Iterator[str]:
        return (text_of(commands.settled(case, part, kept)) for kept in options)

    for part in lists:
        yield from texts(part, commands.beginnings(part.commands))
    gaps = (text for part in lists for text in texts(part, commands.with_gaps(part.commands)))
    cuts = _with_lower_names(case, lists, sizes)
    # Every step costs as much as the input is long, so its longer half goes first.
    is_mostly_commands = 2 * sum(len(each.text) for part in lists for each in part.commands[1:]) > len(
        text_of(case)
    )
    yield from chain(gaps, cuts) if is_mostly_commands else chain(cuts, gaps)
    for item, part in parts_of(case):
        if item.is_grid and part.rows:
            yield from _with_blank_patches(case, item, part)
    for item, part in parts_of(case):
        for row, (at, field) in product(part.rows, enumerate(item.fields)):
            if isinstance(field, Piece) or not field.name:
                yield from _with_plainer_values(case, field, row, row.values[at])
    for part in lists:
        yield from texts(part, commands.with_plainer_values(part))


def _with_blank_patches(case: Case, item: Lines, part: Part) -> Iterator[str]:
    column, cells = item.fields[0], part.cells
    assert isinstance(column, Column)
    choices = column.values.given(part.names)
    span = max(len(cells), len(cells[0])) if choices.count else 0
    while (span := (span + 1) // 2) > 1:
        for top, left in product(range(0, len(cells), span), range(0, len(cells[0]), span)):
            patch = [(row, row[left : left + span]) for row in cells[top : top + span]]
            for row, old in patch:
                row[left : left + span] = [choices[choices.plainest]] * len(old)
            text = text_of(case) if any(row[left : left + span] != old for row, old in patch) else None
            for row, old in patch:
                row[left : left + span] = old
            if text:
                yield text


def _with_plainer_values(case: Case, field: Column | Piece, row: Row, values: list[int]) -> Iterator[str]:
    for at, old in enumerate(values):
        if isinstance(field, Piece):
            choices = Choices((range(field.base if at < 2 else 1, max(1, old) + 1),))
        else:
            choices = field.values.given(row.names)
        for new in choices.plainer(old):
            values[at] = new
            text = text_of(case)
            values[at] = old
            yield text


def _with_lower_names(case: Case, lists: list[Part], sizes: Measures) -> Iterator[str]:
    for change in _changes(case, lists, sizes):
        with suppress(BreachError, ArithmeticError):
            yield text_of(commands.settled(_Refit(change).case(case, {})))


def _changes(case: Case, lists: list[Part], sizes: Measures) -> Iterator[Change]:
    """Of every named number, but for one that only counts commands and so follows from them."""
    counts = {name for part in lists for name in names_in(part.item.count or 0) if not sizes[name][1:]}
    for item, part in parts_of(case):
        for row, (at, column) in product(part.rows, enumerate(item.fields)):
            if isinstance(column, Column) and column.name and column.name not in counts:
                yield from changes_of(row.values[at], 0, column.values.given(row.names), column.name in sizes)
    for part in lists:
        yield from commands.changes_in(part, sizes)


@dataclass(frozen=True)
class _Refit:
    """An input with one named number changed, and all that depends on it cut to fit."""

    change: Change

    def case(self, old: Case, names: Names) -> Case:
        case = []
        for part in old:
            item = part.item
            count = amount(item.count, names, item.line)
            new = Part(item, names)
            if isinstance(item, Lines):
                new.rows = [
                    self._row(item, row, names) for row in cut(part.rows, count, self.change.row_start)
                ]
            elif isinstance(item, Repeat):
                new.cases = [
                    self.case(inner, names) for inner in cut(part.cases, count, self.change.row_start)
                ]
            else:
                new = commands.refitted(part, names, self.change)
            case.append(new)
            names = new.names_after
        for part in case:
            for row in part.rows:
                assert isinstance(part.item, Lines)
                for at, piece in enumerate(part.item.fields):
                    if isinstance(piece, Piece):
                        row.values[at] = self._moved(piece, row.values[at], old[-1].names_after, names)
        return case

    def _row(self, item: Lines, old: Row, names: Names) -> Row:
        row = []
        for field, values in zip(item.fields, old.values, strict=True):
            if values is self.change.holder:
                values = [self.change.value]
            elif isinstance(field, Column):
                values = cut(values, amount(field.length, names, item.line), self.change.column_start)
                before, now = field.values.given(old.names), field.values.given(names)
                if now != before:
                    values = [
                        self.change.renumbered(value, before, now, bool(field.name)) for value in values
                    ]
            row.append(values)
            if isinstance(field, Column) and field.name:
                names = {**names, field.name: values[0]}
        return Row(row, names)

    def _moved(self, piece: Piece, values: list[int], before: Names, now: Names) -> list[int]:
        starts = self.change.row_start, self.change.column_start
        ends = [
            (shifted(side.start, old, new, start), shifted(side.stop - 1, old, new, start))
            for side, old, new, start in zip(
                piece.covers(values), piece.sides(before), piece.sides(now), starts, strict=True
            )
        ]
        sizes = [last - first + 1 for first, last in ends]
        return [first + piece.base for first, _last in ends] + sizes * piece.is_box
