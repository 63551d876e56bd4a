"""The first difference between two programs' states, where the same two views agreed on every passing input.

States are compared only at the end of a round, since each program orders the work inside in its own way.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from gridcoach.locate.rounds import Rounds
from gridcoach.locate.views import Content, Counting, Key, View, countings
from gridcoach.trace.values import Step

# Two directions, or two small counts, can agree by chance while they take fewer values than this.
_FEWEST_STATES = 5

Pair = tuple[Rounds, Rounds]
"""The program's run on an input, and the other's."""
Kind = tuple[bool, bool]
"""Whether each left a round half way. Such rounds are compared only with their like."""


class Reading(NamedTuple):
    view: View
    counting: Counting

    def state(self, run: Rounds, number: int) -> frozenset[tuple[Key, Content]]:
        return run.state(self.view, self.counting, number)

    def path(self, key: Key) -> list[Step]:
        """By the program's own indexes."""
        return self.view.path(tuple(index + self.counting.first_index for index in key))


Alike = tuple[Sequence[Reading], Sequence[Reading]]
"""Readings of each program that the passing inputs do not tell apart."""


@dataclass(frozen=True)
class Difference:
    pair: Pair
    round: int
    readings: tuple[Reading, Reading]
    key: Key
    """The first cell that differs, counted from 0."""
    inputs: int
    """The passing inputs on which the two agreed at such a point."""

    def order(self) -> tuple[float, ...]:
        """What took its value earliest in the round first, and then the most telling and the plainest."""
        times = [
            run.settled_at(reading.view.variable, reading.path(self.key), self.round)
            for run, reading in zip(self.pair, self.readings, strict=True)
        ]
        time = next((time for time in times if time is not None), 1)
        return time, -self.readings[0].view.rank, sum(sum(reading.counting) for reading in self.readings)


def first_difference(failing: Pair, passing: Sequence[Pair]) -> Difference | None:
    points = [(pair, number, _kind(pair, number)) for pair in passing for number in _shared_rounds(pair)]
    pairings = cache(lambda *chosen: list(_pairings(chosen)))
    for number in _shared_rounds(failing):
        kind = _kind(failing, number)
        every = [(pair, other) for pair, other, its_kind in points if its_kind == kind]
        # A fault can act late in a passing input and leave its answer right, so fewer rounds may do.
        so_far = [(pair, other) for pair, other in every if other <= number]
        found = [
            Difference(failing, number, readings, key, len({pair for pair, _number in chosen}))
            for chosen in (every, so_far)
            for alike in pairings(*chosen)
            for readings, key in _differing(failing, number, alike)
        ]
        if found:
            return min(found, key=Difference.order)
    return None


def _shared_rounds(pair: Pair) -> list[int]:
    return sorted(pair[0].ended.keys() & pair[1].ended.keys())


def _kind(pair: Pair, number: int) -> Kind:
    return pair[0].is_left_early(number), pair[1].is_left_early(number)


def _pairings(points: Sequence[tuple[Pair, int]]) -> Iterator[Alike]:
    """The readings of the two programs that are equal at every point."""
    sides = [defaultdict[tuple[object, ...], list[Reading]](list) for _side in range(2)]
    for side, by_course in enumerate(sides):
        for view in dict.fromkeys(view for pair, number in points for view in pair[side].views[number]):
            for reading in (Reading(view, counting) for counting in countings(view)):
                course: tuple[object, ...] = tuple(
                    reading.state(pair[side], number) for pair, number in points
                )
                if len(set(course)) >= _FEWEST_STATES:
                    by_course[course].append(reading)
    for course, own in sides[0].items():
        if course in sides[1]:
            yield own, sides[1][course]


def _differing(pair: Pair, number: int, alike: Alike) -> list[tuple[tuple[Reading, Reading], Key]]:
    """Nothing if any two of them still agree, since those may be the two that mean the same."""
    own, other = (
        {
            reading: reading.state(run, number)
            for reading in readings
            if run.lives(reading.view.variable, number)
        }
        for run, readings in zip(pair, alike, strict=True)
    )
    if not set(own.values()).isdisjoint(other.values()):
        return []
    return [
        ((one, two), min(key for key, _content in own[one] ^ other[two])) for one, two in product(own, other)
    ]
