"""A format as data, and an input as the values that fill it in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product

from gridcoach.core.grid import Place
from gridcoach.core.i18n import _
from gridcoach.own.format.arithmetic import Condition, Expression, Names, evaluate, names_in
from gridcoach.own.format.choices import Values
from gridcoach.own.format.commands.model import Command, Commands

Span = tuple[Expression, Expression]


@dataclass(frozen=True)
class Region:
    """The centre, the border, or some rows and columns, which the format counts from `base`."""

    kind: str
    rows: Span = (0, 0)
    columns: Span = (0, 0)
    base: int = 1

    def rectangles(self, height: int, width: int, names: Names) -> list[tuple[range, range]]:
        """Counted from 0, and less what lies outside the grid."""
        rows, columns = range(height), range(width)
        if self.kind == "border":
            return [(rows[:1], columns), (rows[-1:], columns), (rows, columns[:1]), (rows, columns[-1:])]
        if self.kind == "centre":
            return [(rows[(height - 1) // 2 : height // 2 + 1], columns[(width - 1) // 2 : width // 2 + 1])]

        def part(whole: range, span: Span) -> range:
            first, last = (evaluate(end, names) - self.base for end in span)
            return whole[max(0, first) : max(0, last + 1)]

        return [(part(rows, self.rows), part(columns, self.columns))]

    def places(self, height: int, width: int, names: Names) -> list[Place]:
        return [place for sides in self.rectangles(height, width, names) for place in product(*sides)]


@dataclass(frozen=True, eq=False)
class Column:
    """One value of each line, or `length` of them."""

    values: Values
    name: str = ""
    length: Expression | None = None
    distinct: bool = False
    is_new: bool = False
    """Whether its values differ from all others of the input that are marked so."""
    sorted: bool = False
    spaced: bool = False

    @property
    def is_joined(self) -> bool:
        return self.values.letters and not self.spaced


@dataclass(frozen=True, eq=False)
class Piece:
    """A cell is a row and a column. A box is its top left cell, its height and its width."""

    is_box: bool
    area: Span | None = None
    """The height and width that it lies within. Once parsed, every piece has them."""
    grid: int | None = None
    """The position in its block of the grid that it stands on."""
    on: Values | None = None
    avoids: tuple[Region, ...] = ()
    apart: bool = False
    distinct: bool = False
    base: int = 1

    def sides(self, names: Names) -> tuple[int, int]:
        assert self.area
        return evaluate(self.area[0], names), evaluate(self.area[1], names)

    def covers(self, values: Sequence[int]) -> tuple[range, range]:
        """Its rows and its columns, counted from 0."""
        top, left = values[0] - self.base, values[1] - self.base
        height, width = values[2:] or (1, 1)
        return range(top, top + height), range(left, left + width)

    def trespasses(self, values: Sequence[int], names: Names) -> bool:
        return any(
            all(
                max(a.start, b.start) < min(a.stop, b.stop)
                for a, b in zip(sides, self.covers(values), strict=True)
            )
            for region in self.avoids
            for sides in region.rectangles(*self.sides(names), names)
        )


@dataclass(frozen=True)
class Tally:
    """How many cells of a grid hold one of these values."""

    line: int
    fewest: Expression
    most: Expression
    values: Values


@dataclass(frozen=True)
class Fixed:
    """What the cells of a region hold."""

    line: int
    region: Region
    values: Values


@dataclass(eq=False)
class Lines:
    """`count` lines alike, or else a single one, whose names the later lines may use.

    A grid is lines of one column that has a length.
    """

    line: int
    count: Expression | None
    fields: list[Column | Piece]
    conditions: Sequence[Condition] = ()
    all_differ: bool = False
    is_grid: bool = False
    tallies: list[Tally] = field(default_factory=list)
    fixed: list[Fixed] = field(default_factory=list)
    is_unwritten: bool = False
    """Whether it is the count of what follows, which the end of the input gives in place of a line."""

    @cached_property
    def compared(self) -> set[str]:
        """The names in its conditions."""
        return {name for each in self.conditions for name in each.names}

    @property
    def is_self_contained(self) -> bool:
        """Whether no other line of the format bears on these values, once the numbers above are known."""
        is_plain = (isinstance(field, Column) and not field.is_new for field in self.fields)
        return all(is_plain) and not (self.tallies or self.fixed)

    @property
    def may_repeat_a_line(self) -> bool:
        is_tied = (field.distinct or field.sorted for field in self.fields if isinstance(field, Column))
        return self.is_self_contained and not any(is_tied)

    @cached_property
    def has_free_ranges(self) -> bool:
        """Whether no column's range or length depends on a name of the same line."""
        columns = [field for field in self.fields if isinstance(field, Column)]
        ends = (end for column in columns for end in (column.length or 0, *chain(*column.values.spans)))
        return {column.name for column in columns}.isdisjoint(chain(*map(names_in, ends)))

    @cached_property
    def has_free_columns(self) -> bool:
        """Whether each column's values depend on nothing else in these lines."""
        is_tied = (field.name for field in self.fields if isinstance(field, Column))
        return not (self.conditions or self.all_differ or any(is_tied))


@dataclass(eq=False)
class Repeat:
    line: int
    count: Expression
    block: "Block"


Block = list[Lines | Commands | Repeat]


@dataclass
class Row:
    """One line of an input: the values of each field, and the names that hold by its end."""

    values: list[list[int]]
    names: Names
    line: int = 0


@dataclass
class Part:
    """What one line of a format stands for in an input: rows, commands, or the cases of a repeat."""

    item: Lines | Commands | Repeat
    names: Names
    """Those that hold before it."""
    rows: list[Row] = field(default_factory=list)
    cases: list["Case"] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    lasting: Names | None = None
    """For commands, the names that hold after the first."""
    breach: "BreachError | None" = None
    """Reading a command takes checking it, so this is the first limit that one broke."""

    @property
    def names_after(self) -> Names:
        if self.lasting is not None:
            return self.lasting
        return self.rows[0].names if self.item.count is None else self.names

    @property
    def cells(self) -> list[list[int]]:
        """For a grid. To change one of them changes the input."""
        return [row.values[0] for row in self.rows]


Case = list[Part]


class BreachError(Exception):
    """An input, or an attempt at one, does not keep to a line of the format."""

    def __init__(self, message: str, format_line: int, input_line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.format_line, self.input_line = message, format_line, input_line


@contextmanager
def working_out(format_line: int) -> Iterator[None]:
    try:
        yield
    except ArithmeticError:
        raise BreachError(_("A sum divides by zero, or goes beyond 10^18."), format_line) from None


def amount(expression: Expression | None, names: Names, format_line: int) -> int:
    """A count or a length, which is 1 where the format gives none."""
    value = 1 if expression is None else evaluate(expression, names)
    if value < 0:
        raise BreachError(_("A count comes to {value}, which is below 0.").format(value=value), format_line)
    return value


def all_parts(case: Case) -> Iterator[Part]:
    """In the order of the input, through every repeat."""
    for part in case:
        yield part
        for inner in part.cases:
            yield from all_parts(inner)


def parts_of(case: Case) -> Iterator[tuple[Lines, Part]]:
    return ((part.item, part) for part in all_parts(case) if isinstance(part.item, Lines))


def text_of(case: Case) -> str:
    lines = []
    for part in all_parts(case):
        if not isinstance(item := part.item, Lines) or item.is_unwritten:
            lines += [command.text for command in part.commands]
        elif any(isinstance(field, Column) and field.values.letters for field in item.fields):
            lines += [" ".join(filter(None, map(_written, item.fields, row.values))) for row in part.rows]
        else:
            lines += [" ".join(map(str, chain(*row.values))) for row in part.rows]
    return "\n".join([*lines, ""])


def _written(field: Column | Piece, values: list[int]) -> str:
    if isinstance(field, Column) and field.values.letters:
        return (" " if field.spaced else "").join(map(chr, values))
    return " ".join(map(str, values))
