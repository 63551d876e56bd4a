"""The one way to compare two runs, whatever they are runs of.

A *reading* is one part of a run's state at one point, such as `board` after line 30, or the rules' board
after gravity. Its *course* is the states that it takes in a run. Two readings are *paired* if their courses
agree on every input on which they must. Only paired readings can be said to differ.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Generic, NamedTuple, Protocol, TypeVar

# Two directions, or two small counts, can agree by chance while they take fewer values than this.
FEWEST_STATES = 5

Own = TypeVar("Own", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)
Key = tuple[int, ...]
"""Which time a point is passed. It starts with the round."""


class Moment(NamedTuple):
    time: int
    state: Hashable


class Run(Protocol[Own]):
    @property
    def is_whole(self) -> bool: ...

    def readings(self) -> Iterable[Own]: ...

    def course(self, reading: Own) -> Mapping[Key, Moment]: ...


@dataclass(frozen=True)
class Lesson(Generic[Own, Other]):
    """Two runs on one input."""

    own: Run[Own]
    other: Run[Other]
    must_agree: bool = True
    """A failing input can show that two readings agree, but not that they mean different things."""


@dataclass(frozen=True)
class Pairing(Generic[Own, Other]):
    """Each side may have several readings that the lessons did not tell apart."""

    own: Sequence[Own]
    other: Sequence[Other]
    inputs: int
    until: float = math.inf
    """The first round in which it ever broke. A fault can act late in an input and leave its answer right."""
    ends_alike: bool = False
    """Whether the two points were always passed equally often."""


@dataclass(frozen=True)
class Comparison(Generic[Own, Other]):
    own: Own
    other: Other
    key: Key
    got: Moment
    expected: Moment
    inputs: int

    @property
    def agrees(self) -> bool:
        return self.got.state == self.expected.state


_States = frozenset[tuple[int, Key, Hashable]]
"""A reading's courses in all the lessons, as the number of a lesson, a key and the state there."""


def pairings_of(lessons: Sequence[Lesson[Own, Other]]) -> list[Pairing[Own, Other]]:
    own, other = _alike([each.own for each in lessons]), _alike([each.other for each in lessons])
    complete = {at for at, each in enumerate(lessons) if each.own.is_whole and each.other.is_whole}
    found = []
    for one, two in product(own, other):
        if not _is_varied(shared := one & two):
            continue
        keys = [
            {(at, key) for at, key, _state in side - shared if lessons[at].must_agree} for side in (one, two)
        ]
        until = min((key[0] for _at, key in keys[0] & keys[1]), default=math.inf)
        if _is_varied(agreed := [each for each in shared if each[1][0] < until]):
            inputs = {at for at, _key, _state in agreed}
            ends_alike = complete.isdisjoint(at for at, _key in keys[0] | keys[1]) and any(
                lessons[at].must_agree for at in inputs & complete
            )
            found.append(Pairing(own[one], other[two], len(inputs), until, ends_alike))
    return found


def comparisons_of(
    own: Run[Own], other: Run[Other], pairings: Iterable[Pairing[Own, Other]]
) -> Iterator[Comparison[Own, Other]]:
    for pairing in pairings:
        for one, two in product(pairing.own, pairing.other):
            expected = other.course(two)
            for key, got in own.course(one).items():
                if key in expected and key[0] < pairing.until:
                    yield Comparison(one, two, key, got, expected[key], pairing.inputs)


def differences_in(
    comparisons: Sequence[Comparison[Own, Other]], is_mended: bool
) -> list[Comparison[Own, Other]]:
    """A reading that still agrees with one of its partners may mean the same as that one, and no other.

    There is no such doubt where the pairs come from a mended copy, which agreed with each on this very input.
    """
    agreeing = [each for each in comparisons if each.agrees and not is_mended]
    own, other = {(each.own, each.key) for each in agreeing}, {(each.other, each.key) for each in agreeing}
    return [
        each
        for each in comparisons
        if not (each.agrees or (each.own, each.key) in own or (each.other, each.key) in other)
    ]


def _alike(runs: Sequence[Run[Own]]) -> dict[_States, list[Own]]:
    found = defaultdict[_States, list[Own]](list)
    for reading in dict.fromkeys(reading for run in runs for reading in run.readings()):
        courses = ((at, run.course(reading)) for at, run in enumerate(runs))
        states = frozenset((at, key, now.state) for at, course in courses for key, now in course.items())
        if _is_varied(states):
            found[states].append(reading)
    return found


def _is_varied(states: Iterable[tuple[int, Key, Hashable]]) -> bool:
    return len({state for _at, _key, state in states}) >= FEWEST_STATES
