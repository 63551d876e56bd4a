"""Tie the program's variables to the reference's, by the values that both go through on right answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import log

from gridcoach.follow.record.log import Passing, Recording
from gridcoach.follow.record.places import Place
from gridcoach.follow.reference.aspects import Aspect, State, aspects_of

# Two variables must make this many different changes together, or it may be chance.
_FEWEST_CHANGES, _MOST_PARTNERS = 6, 3
_NOMINATING_INPUTS, _MOST_ALIKE = 7, 40
_NOTHING: State = frozenset()

Pair = tuple[Recording, Recording]
"""The program's run on an input, and the reference's."""


@dataclass(frozen=True)
class Thread:
    """One aspect of one variable, each time that one place is passed."""

    place: Place
    name: str
    aspect: Aspect
    _states: dict[Recording, list[State]] = field(default_factory=dict, compare=False)

    def states(self, recording: Recording) -> list[State]:
        if recording not in self._states:
            texts = (passing.values[self.name] for passing in recording.passings.get(self.place, ()))
            self._states[recording] = [aspects_of(text).get(self.aspect, _NOTHING) for text in texts]
        return self._states[recording]


@dataclass(frozen=True)
class Break:
    """Indices of passings. None where that program had no more."""

    own: int | None
    theirs: int | None
    last_agreed: int | None
    """In the program's own passings."""


@dataclass(frozen=True)
class Tie:
    own: Thread
    theirs: Thread
    in_step: bool
    """Whether the two places are passed equally often. If not, only the changes are compared."""
    changes: int = 0
    broken_when_right: frozenset[int] = frozenset()
    share_when_right: float = 0.0
    share_when_wrong: float = 0.0

    def first_break(self, pair: Pair) -> Break | None:
        own, theirs = self.own.states(pair[0]), self.theirs.states(pair[1])
        mine, others = (range(len(states)) if self.in_step else _changes(states) for states in (own, theirs))
        agreed = None
        for index, other in zip(mine, others, strict=False):
            if own[index] != theirs[other]:
                return Break(index, other, index - 1 if index else None)
            agreed = index
        is_whole = (
            all(each.output is not None for each in pair)
            and self.own.place not in pair[0].crowded
            and self.theirs.place not in pair[1].crowded
        )
        if len(mine) == len(others) or not is_whole:
            return None
        if len(mine) > len(others):
            return Break(mine[len(others)], None, mine[len(others)] - 1 if others else None)
        return Break(None, others[len(mine)], agreed)


def passing_of(thread: Thread, recording: Recording, index: int) -> Passing:
    return recording.passings[thread.place][index]


def learn(right: Sequence[Pair], wrong: Sequence[Pair], is_mended: bool) -> list[Tie]:
    """With `is_mended`, the right runs are those of a mended copy, in which nothing at all goes wrong.

    Otherwise the fault may act on inputs whose answers still agree. The tie that best tells the wrong runs
    from the right ones then names those inputs, and every other tie must hold on all the rest.
    """
    ties = [tie for own, theirs in _nominated(right) if (tie := _weighed(own, theirs, right, wrong))]
    # Two grids that are tied cell by cell are tied by their columns too, which would only draw them oddly.
    grids = {
        (tie.own.name, tie.theirs.name)
        for tie in ties
        if not tie.own.aspect.is_of_a_table and not tie.theirs.aspect.is_of_a_table
    }
    ties = [
        tie
        for tie in ties
        if (tie.own.name, tie.theirs.name) not in grids
        or not (tie.own.aspect.is_of_a_table or tie.theirs.aspect.is_of_a_table)
    ]
    if is_mended:
        return [tie for tie in ties if not tie.broken_when_right]
    telling = [
        tie
        for tie in ties
        if tie.share_when_wrong >= 0.7 and tie.share_when_wrong - tie.share_when_right >= 0.4
    ]
    best = max(
        telling,
        key=lambda tie: (1 + tie.share_when_wrong - tie.share_when_right) * log(tie.changes),
        default=None,
    )
    acted = best.broken_when_right if best else frozenset()
    whole = [tie for tie in telling if tie.changes >= 3 * _FEWEST_CHANGES and tie.share_when_right <= 0.5]
    return [tie for tie in ties if tie.broken_when_right <= acted or tie in whole]


def _changes(states: Sequence[State]) -> list[int]:
    return [index for index, state in enumerate(states) if not index or state != states[index - 1]]


def _courses(recording: Recording) -> Iterator[tuple[Thread, tuple[State, ...]]]:
    """For each variable at each place, its different courses, each by its plainest aspect."""
    for place, passings in recording.passings.items():
        for name in place.names if place not in recording.crowded else ():
            texts = [text for text, _repeats in groupby(passing.values[name] for passing in passings)]
            if len(texts) > 1:
                values = list(map(aspects_of, texts))
                for aspect in sorted({aspect for value in values for aspect in value}):
                    course = tuple(
                        state for state, _repeats in groupby(value.get(aspect, _NOTHING) for value in values)
                    )
                    if len(course) > 1:
                        yield Thread(place, name, aspect), course


def _nominated(right: Sequence[Pair]) -> Iterator[tuple[Thread, Thread]]:
    """For two variables at two places, the aspects that go the same course on the most inputs."""
    votes = Counter[tuple[Thread, Thread]]()
    # A longer run shows more and costs more, so these are from the middle.
    by_length = sorted(right, key=lambda pair: len(pair[1].trace))
    for own, theirs in by_length[: max(_NOMINATING_INPUTS, len(right) * 3 // 4)][-_NOMINATING_INPUTS:]:
        by_course: dict[tuple[State, ...], list[Thread]] = {}
        for thread, course in _courses(theirs):
            by_course.setdefault(course, []).append(thread)
        for thread, course in _courses(own):
            if len(alike := by_course.get(course, ())) <= _MOST_ALIKE:
                votes.update((thread, other) for other in alike)
    taken, shared = Counter[object](), dict[Thread, Thread]()
    for (mine, other), count in sorted(
        votes.items(), key=lambda item: (-item[1], item[0][0].aspect.plainness + item[0][1].aspect.plainness)
    ):
        # A table's columns and places are different things, and a grid's other aspects only say less.
        part = mine.aspect.column, mine.aspect.kind == "column"
        keys = (mine.place, mine.name, part, other.place), (mine.place, mine.name, part)
        if count >= 2 and not taken[keys[0]] and taken[keys[1]] < _MOST_PARTNERS:
            taken.update(keys)
            yield shared.setdefault(mine, mine), shared.setdefault(other, other)


def _weighed(own: Thread, theirs: Thread, right: Sequence[Pair], wrong: Sequence[Pair]) -> Tie | None:
    found = [
        (tie, frozenset(k for k, pair in enumerate(right) if tie.first_break(pair)))
        for tie in (Tie(own, theirs, True), Tie(own, theirs, False))
    ]
    tie, broken = min(found, key=lambda each: len(each[1]))
    courses = (own.states(pair[0]) for k, pair in enumerate(right) if k not in broken)
    changes = len({change for states in courses for change in pairwise(states) if change[0] != change[1]})
    if changes < _FEWEST_CHANGES:
        return None
    share_when_wrong = sum(bool(tie.first_break(pair)) for pair in wrong) / len(wrong)
    return Tie(own, theirs, tie.in_step, changes, broken, len(broken) / len(right), share_when_wrong)
