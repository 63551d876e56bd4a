"""The ways in which a variable's value can be read as a state: a rectangle, a set of places or a number."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from gridcoach.core.grid import Grid, Place

State = int | Grid | frozenset[Place]
Value = Any
"""As the probes log it: a number, None, or a list of values."""

_CORNERS = ((0, 0), (1, 1), (2, 2), (1, 0), (0, 1), (3, 3))
_MOST_FIELDS = 4


@dataclass(frozen=True)
class Shape:
    """What is known of one input's board."""

    height: int
    width: int
    blank: int = 0
    """What a cell holds that a variable says nothing of."""
    track: Sequence[Place] = ()
    """The order of the cells in a flat list."""


@dataclass(frozen=True)
class Rectangle:
    """Cut from a grid at `corner`, laid along the track from a list, or filled from (row, column, value)."""

    source: Literal["grid", "flat", "pieces"]
    corner: Place = (0, 0)
    field: int = 0
    """Which number of a cell that holds several."""

    def __call__(self, value: Value, shape: Shape, padding: int) -> Grid | None:
        """`padding` stands for what is missing at the end of a list."""
        (top, left), height, width = self.corner, shape.height, shape.width
        if self.source == "grid":
            rows = [
                row[left : left + width] if isinstance(row, list) else [] for row in value[top : top + height]
            ]
            rows += [[]] * (height - len(rows))
            rows = [row + [padding] * (width - len(row)) for row in rows]
            if any(type(cell) is not int for row in rows for cell in row):
                rows = [[_number_in(cell, self.field, shape.blank) for cell in row] for row in rows]
            return tuple(map(tuple, rows))
        if self.source == "flat":
            cells: Mapping[Place, Any] = dict(zip(shape.track, value[left:], strict=False))
        else:
            cells = {(row[0] - top, row[1] - left): row[2] for row in _records(value, 3)}
        blank = padding if self.source == "flat" else shape.blank
        return tuple(
            tuple(_number_in(cells.get((r, c), blank), 0, blank) for c in range(width)) for r in range(height)
        )


@dataclass(frozen=True)
class Places:
    """The cells of a grid that are not 0, or those that two neighbouring columns of a table name."""

    first: int
    """The number of the first row and column: 0 or 1."""
    column: int | None = None
    swapped: bool = False

    def __call__(self, value: Value, shape: Shape, padding: int) -> frozenset[Place]:
        if self.column is None:
            grid = Rectangle("grid", (self.first, self.first))(value, shape, 0) or ()
            return frozenset((r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell)
        pairs = (row[self.column : self.column + 2] for row in _records(value, self.column + 2))
        found = ((pair[self.swapped] - self.first, pair[not self.swapped] - self.first) for pair in pairs)
        return frozenset((r, c) for r, c in found if 0 <= r < shape.height and 0 <= c < shape.width)


@dataclass(frozen=True)
class Number:
    less: int = 0
    item: int | None = None
    """For a short list, such as a place, which of its numbers."""

    def __call__(self, value: Value, shape: Shape, padding: int) -> int | None:
        if self.item is not None:
            value = value[self.item] if self.item < len(value) else None
        return value - self.less if type(value) is int else None


Reading = Rectangle | Places | Number


@lru_cache(maxsize=1 << 14)
def parsed(text: str) -> Value:
    try:
        return json.loads(text)
    except ValueError:
        return None


def read(reading: Reading, text: str, shape: Shape, padding: int) -> State | None:
    value = parsed(text)
    needs_list = not isinstance(reading, Number) or reading.item is not None
    return reading(value, shape, padding) if isinstance(value, list) == needs_list else None


def readings_of(value: Value) -> Iterator[Reading]:
    """Those that suit a value of this form, the plainest first."""
    if type(value) is int:
        yield from map(Number, range(3))
    if not isinstance(value, list) or not value:
        return
    rows = [row for row in value if isinstance(row, list)]
    if not rows:
        yield from (Rectangle("flat", (0, start)) for start in (0, 1))
        yield from (
            Number(less, item) for item in range(len(value)) for less in (0, 1) if len(value) <= _MOST_FIELDS
        )
        return
    fields = max((len(cell) for row in rows for cell in row if isinstance(cell, list)), default=1)
    yield from (
        Rectangle("grid", corner, field) for corner in _CORNERS for field in range(min(fields, _MOST_FIELDS))
    )
    yield from (Places(first) for first in (0, 1))
    if (width := max(map(len, rows))) <= 2 * _MOST_FIELDS:
        yield from (Rectangle("pieces", corner) for corner in _CORNERS[:2] if width == 3)
        columns = range(min(width - 1, _MOST_FIELDS))
        yield from (
            Places(first, column, swapped)
            for swapped in (False, True)
            for column in columns
            for first in (0, 1)
        )


def _records(value: Value, width: int) -> Iterator[list[int]]:
    rows = (row for row in value if isinstance(row, list) and len(row) >= width)
    return (row for row in rows if all(type(number) is int for number in row[:width]))


def _number_in(cell: Value, field: int, blank: int) -> int:
    if isinstance(cell, list):
        cell = cell[field] if field < len(cell) else None
    return cell if type(cell) is int else blank
