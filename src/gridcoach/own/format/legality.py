"""Whether the values of an input keep to its format. Commands are checked as they are read or drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product

from gridcoach.core.grid import Place
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import Names, evaluate
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.model import BreachError, Case, Column, Lines, Part, Piece, Row, working_out

MOST_VALUES = 300_000
"""No input but the largest few has more, and no box that has to keep clear of others."""


def check(case: Case, used: set[int] | None = None) -> None:
    """Raises `BreachError`. `used` holds the values so far that had to be new."""
    used = set() if used is None else used
    for part in case:
        if part.breach:
            raise part.breach
        for inner in part.cases:
            check(inner, used)
        if isinstance(item := part.item, Lines):
            with working_out(item.line):
                _check_columns(item, part, used)
                _check_cells(item, part)
    ground = Ground(case)
    for item, row, index, piece in ground.pieces():
        with working_out(item.line):
            if objection := ground.objection(item, row, piece, row.values[index]):
                raise BreachError(objection, item.line, row.line)
            ground.occupy(item, row, piece, row.values[index])


def _check_columns(item: Lines, part: Part, used: set[int]) -> None:
    columns = [(at, field) for at, field in enumerate(item.fields) if isinstance(field, Column)]
    # One of the largest inputs may be one line many times over.
    rows = list({id(row): row for row in part.rows}.values())
    for at, column in columns:
        seen, is_distinct = used if column.is_new else set(), column.distinct or column.is_new
        last = None
        for row in () if item.has_free_ranges and _holds_at_a_glance(column, at, part) else rows:
            _require_among(column.values.given(row.names), row.values[at], item.line, row.line)
            for value in row.values[at] if is_distinct or column.sorted else ():
                if is_distinct and value in seen:
                    raise BreachError(_("A value stands twice where all must differ."), item.line, row.line)
                if column.sorted and last is not None and value < last:
                    raise BreachError(_("A value is less than the one before it."), item.line, row.line)
                seen.add(last := value)
    for row in rows if item.conditions or item.all_differ else ():
        values = [value for at, _column in columns for value in row.values[at]]
        if item.all_differ and len(set(values)) < len(values):
            raise BreachError(_("A value stands twice where all must differ."), item.line, row.line)
        if not all(condition.holds(row.names) for condition in item.conditions):
            raise BreachError(_('What follows "where" does not hold.'), item.line, row.line)


def _holds_at_a_glance(column: Column, at: int, part: Part) -> bool:
    """A long column is looked at line by line only to find the place of a fault."""
    if not part.rows or column.distinct or column.is_new or column.sorted:
        return False
    choices, values = (
        column.values.given(part.names),
        set[int]().union(*(row.values[at] for row in part.rows)),
    )
    is_one_range = len(choices.spans) == 1 and choices.spans[0].step == 1
    return all(
        value in choices for value in ((min(values), max(values)) if is_one_range and values else values)
    )


def tallies_hold(item: Lines, part: Part) -> bool:
    with suppress(BreachError):
        _check_cells(item, part)
        return True
    return False


def _check_cells(item: Lines, part: Part) -> None:
    cells, names = part.cells, part.names_after
    for fixed in item.fixed:
        choices = fixed.values.given(names)
        for r, c in fixed.region.places(len(cells), min(map(len, cells), default=0), names):
            _require_among(choices, [cells[r][c]], fixed.line, part.rows[r].line)
    for tally in item.tallies:
        choices = tally.values.given(names)
        count = sum(times for value, times in Counter(chain(*cells)).items() if value in choices)
        fewest, most = evaluate(tally.fewest, names), evaluate(tally.most, names)
        if not fewest <= count <= most:
            message = (
                _("Expected at least {bound} of the cells to hold such a value, but found {count}.")
                if count < fewest
                else _("Expected at most {bound} of the cells to hold such a value, but found {count}.")
            )
            bound = fewest if count < fewest else most
            line = part.rows[0].line if part.rows else None
            raise BreachError(message.format(bound=bound, count=count), tally.line, line)


def _require_among(choices: Choices, values: list[int], format_line: int, input_line: int) -> None:
    for value in dict.fromkeys(values):
        if not choices.count:
            raise empty_range(format_line, input_line)
        if value not in choices:
            found = quoted(chr(value)) if choices.letters else value
            message = _("Expected {name}, but found {found}.").format(name=choices, found=found)
            raise BreachError(message, format_line, input_line)


def empty_range(format_line: int, input_line: int | None = None) -> BreachError:
    return BreachError(_("A range holds no value."), format_line, input_line)


class Ground:
    """The cells of one case, and which of them the pieces so far have taken."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self.names: Names = case[-1].names_after
        self._taken: defaultdict[object, set[Place]] = defaultdict(set)

    def pieces(self) -> Iterator[tuple[Lines, Row, int, Piece]]:
        for part in self._case:
            if isinstance(item := part.item, Lines):
                pieces = [(at, field) for at, field in enumerate(item.fields) if isinstance(field, Piece)]
                yield from ((item, row, at, piece) for row in part.rows for at, piece in pieces)

    def objection(self, item: Lines, row: Row, piece: Piece, values: list[int], on_too: bool = True) -> str:
        """Why the piece cannot stand there, if it cannot."""
        sides = piece.covers(values)
        if not all(
            0 <= s.start < s.stop <= end for s, end in zip(sides, piece.sides(self.names), strict=True)
        ):
            return _("A cell or box lies outside the grid.")
        if groups := self._groups(item, row, piece):
            if len(sides[0]) * len(sides[1]) > MOST_VALUES:
                return _("A box is too large to check.")
            if any(not taken.isdisjoint(product(*sides)) for taken in groups):
                return _("A cell or box lies on another.")
        if piece.trespasses(values, self.names):
            return _("A cell or box lies where it may not.")
        if on_too and self.misfits(piece, values):
            return _("A cell or box lies on a value that it may not.")
        return ""

    def misfits(self, piece: Piece, values: list[int]) -> list[tuple[list[int], int]]:
        """The cells under a piece that hold none of its values, each as its row of the grid and a column."""
        if piece.on is None or piece.grid is None:
            return []
        choices, rows = piece.on.given(self.names), self._case[piece.grid].rows
        under = ((rows[r].values[0], c) for r, c in product(*piece.covers(values)))
        return [(cells, c) for cells, c in under if cells[c] not in choices]

    def occupy(self, item: Lines, row: Row, piece: Piece, values: list[int]) -> None:
        for taken in self._groups(item, row, piece):
            taken.update(product(*piece.covers(values)))

    def _groups(self, item: Lines, row: Row, piece: Piece) -> list[set[Place]]:
        """The cells taken by each kind of piece that this one keeps clear of."""
        kinds = ((piece.apart, "apart"), (piece.distinct, piece), (item.all_differ, id(row)))
        return [self._taken[key] for applies, key in kinds if applies]
