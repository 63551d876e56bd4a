"""Which rows and columns are worth showing. Arrays of one shape are cut alike, for a whole run."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from gridcoach.trace.values import Items, Value, is_sequence

Shape = tuple[int, ...]
"""The length of an array, of its first item, and so on."""

# Programs pad a board with a wall, or count from 1.
_PADDINGS = (0, 1, 2)
_SHORTEST_CUT, _FEWEST_SPARE = 9, 3


@dataclass
class _Use:
    ends: list[int]
    starts_at_one: bool
    firsts: list[int]
    """For each index, the first at which anything stands."""


def shape_of(value: Value) -> Shape:
    return (len(value), *shape_of(value[0])) if is_sequence(value) and value else ()


def extents_of(
    values: Iterable[Value], sizes: Iterable[int], from_one: Container[int]
) -> dict[Shape, list[range]]:
    """`sizes` are numbers that the program has read. An array of such a length has no room to spare.

    `from_one` has 1 if the program goes through lists from index 1, and 2 if it does so through boards.
    """
    uses: dict[Shape, _Use] = {}
    for value in values:
        if shape := shape_of(value):
            use = uses.setdefault(shape, _Use([0] * len(shape), min(2, len(shape)) in from_one, list(shape)))
            _widen(use.ends, value, 0)
            use.firsts = list(map(min, use.firsts, firsts_of(value)))
            use.starts_at_one = use.starts_at_one and has_blank_edges(value)
    known = sorted(set(sizes))
    return {
        shape: [
            range(first, end)
            # Some programs begin in the middle of a large array, to leave room on every side.
            if _SHORTEST_CUT <= first < end < length and end > max(known, default=0) + 1
            else _extent(length, end, use.starts_at_one and end > 1, known)
            for length, first, end in zip(shape, use.firsts, use.ends, strict=True)
        ]
        for shape, use in uses.items()
    }


def _extent(length: int, used: int, starts_at_one: bool, sizes: list[int]) -> range:
    padding = next((padding for padding in _PADDINGS if length - padding in sizes), None)
    if padding is not None:
        return range(starts_at_one and padding > 0, length)
    # The last rows of a board may stay empty.
    ends = (size + starts_at_one for size in sizes if used <= size + starts_at_one <= 2 * used)
    return range(starts_at_one and used < length, min(length, next(ends, used)))


def ends_of(value: Value) -> list[int]:
    """For each index that the value takes, how far it is used."""
    _widen(ends := [0] * len(shape_of(value)), value, 0)
    return ends


def _widen(ends: list[int], value: Value, depth: int) -> None:
    if depth == len(ends) or not is_sequence(value):
        return
    used = _used(value)
    ends[depth] = max(ends[depth], used)
    for item in value[:used] if depth + 1 < len(ends) else ():
        _widen(ends, item, depth + 1)


def _used(items: list[Value]) -> int:
    """Up to the equal items at its end, if those are many and are no pattern."""
    if len(items) < _SHORTEST_CUT or not is_uniform(items[-1]):
        return len(items)
    used = items.used if isinstance(items, Items) else len(items)
    while used and items[used - 1] == items[-1]:
        used -= 1
    return used if len(items) - used >= _FEWEST_SPARE else len(items)


def is_uniform(value: Value) -> bool:
    return (
        not is_sequence(value) or not value or (value.count(value[0]) == len(value) and is_uniform(value[0]))
    )


def firsts_of(value: Value) -> list[int]:
    """For a board, the first row and the first column that hold anything. Any further index gives 0."""
    shape = shape_of(value)
    if len(shape) < 2:
        return [0] * len(shape)
    rows = [(at, row) for at, row in enumerate(value) if not is_blank(row)]
    columns = (
        next(at for at, cell in enumerate(row) if not is_blank(cell)) if is_sequence(row) else 0
        for _at, row in rows
    )
    return [rows[0][0] if rows else shape[0], min(columns, default=shape[1]), *[0] * (len(shape) - 2)]


def has_blank_edges(value: Value) -> bool:
    """Whether the first row and the first column hold nothing."""
    rows = [row for row in value if is_sequence(row) and row]
    return is_blank(value[0]) and all(is_blank(row[0]) for row in rows)


def is_blank(value: Value) -> bool:
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    return (
        all(map(is_blank, value[: value.used + 1] if isinstance(value, Items) else value))
        if isinstance(value, list)
        else not value
    )
