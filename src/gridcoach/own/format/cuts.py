"""One named number of an input is lowered, and what it measures is cut to fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from gridcoach.own.format.choices import Choices

T = TypeVar("T")

END, _MOST_STRETCHES = 1 << 62, 1000
_MOST_TIED = 11


@dataclass(frozen=True)
class Change:
    holder: list[Any]
    at: int
    """The number is at this index of `holder`, which is a part of the input."""
    value: int
    row_start: int
    column_start: int
    """Where lines, and where the values of a grid's line, begin to be left out."""

    def renumbered(self, value: int, before: Choices, now: Choices, is_named: bool) -> int:
        """A value that picks one of some lines still picks the same one, if that is left."""
        if value not in before or (is_named and value in now) or now == before or not now.count:
            return value
        return now[shifted(before.position(value), before.count, now.count, self.row_start)]


def changes_of(
    holder: list[Any], at: int, choices: Choices, is_a_size: bool, is_tied: bool = False
) -> Iterator[Change]:
    """What is cut is the end, the start, a corner, or else any stretch between.

    A number that a condition ties to others may have to go down by several at once.
    """
    old = int(holder[at])
    near = [old - less for less in range(1, _MOST_TIED) if is_tied and old - less in choices]
    for new in dict.fromkeys([*(choices.shorter(old) if is_a_size else choices.plainer(old)), *near]):
        starts = [(END, END), (0, 0), (0, END), (END, 0)] if is_a_size else [(END, END)]
        if is_a_size and 0 < old - new < old <= _MOST_STRETCHES * (old - new):
            starts += [(start, start) for start in range(old - new, new, old - new)]
        yield from (Change(holder, at, new, *start) for start in starts)


def cut(items: Sequence[T], length: int, start: int) -> list[T]:
    start = min(start, length)
    return [*items[:start], *items[start + max(0, len(items) - length) :]]


def shifted(position: int, old_length: int, length: int, start: int) -> int:
    """Where a position is after `cut`. One that was cut goes to the nearest that is left."""
    if position > (start := min(start, length)):
        position = max(start, position - max(0, old_length - length))
    return min(position, length - 1)
