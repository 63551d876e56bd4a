"""The arrangements of values that break programs at the largest sizes."""

from collections.abc import Callable, Sequence

from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format.choices import Choices

Shape = Callable[[Choices, int, SeededRandom], list[int]]
"""Gives so many of these values, for a whole grid or for one column of a table."""

# So few values are kinds of cell, any of which may be the source or the floor.
_FEW_KINDS = 4


def all_of(choices: Choices) -> range | Choices:
    return choices.spans[0] if len(choices.spans) == 1 else choices


def any_of(values: range | Choices, count: int, fraction: Callable[[], float]) -> int:
    # The product may round up to a count near 10^18.
    return values[at if (at := int(fraction() * count)) < count else count - 1]


def lowest(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    return [choices[0]] * total


def highest(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    return [choices[choices.count - 1]] * total


def rising(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    """From the lowest to the highest, and all different if there are enough."""
    values, count = all_of(choices), choices.count
    if count <= total:
        return [values[at * count // total] for at in range(total)]
    return [values[at * (count - 1) // max(1, total - 1)] for at in range(total)]


def falling(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    return rising(choices, total, random)[::-1]


def scattered(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    """All different if there are enough."""
    values, count, fraction = all_of(choices), choices.count, random.fraction
    if count >= total:
        return random.shuffled(rising(choices, total, random))
    return [values[int(fraction() * count)] for _value in range(total)]


def far_highest(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    """One source in the last cell, from where a scan in the order of reading spreads it most slowly."""
    return [choices[choices.plainest]] * (total - 1) + [choices[choices.count - 1]]


def far_next(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    source = (
        min(choices.plainest + 1, choices.count - 1) if choices.count <= _FEW_KINDS else choices.count - 1
    )
    return [choices[choices.plainest]] * (total - 1) + [choices[source]]


def far_plainest(choices: Choices, total: int, random: SeededRandom) -> list[int]:
    source = choices.plainest if choices.count <= _FEW_KINDS else choices.count - 1
    return [choices[choices.count - 1]] * (total - 1) + [choices[source]]


OF_CELLS = (far_highest, far_next, far_plainest)
UNIFORM = (lowest, highest, *OF_CELLS)
"""With these, the lines of a table are all alike."""
SHAPES: Sequence[Shape] = (scattered, highest, far_highest, lowest, rising, falling, far_next, far_plainest)


def distinct(shape: Shape, choices: Choices, total: int, random: SeededRandom) -> list[int]:
    """The nearest to a shape in which no value stands twice. There must be enough values."""
    if shape in (lowest, highest):
        first = 0 if shape is lowest else choices.count - total
        return [choices[at] for at in range(first, first + total)]
    return (shape if shape in (scattered, falling) else rising)(choices, total, random)
