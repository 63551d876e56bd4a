"""Tie the program's variables to the reference's, by the values that both go through on right answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, islice, pairwise, product

from gridcoach.follow.record.log import Passing, Recording
from gridcoach.follow.record.places import Place
from gridcoach.follow.reference.aspects import Aspect, State, aspects_of
from gridcoach.follow.states.readings import parsed

# Two variables must make this many different changes together, or it may be chance.
_FEWEST_CHANGES, _MOST_PARTNERS = 6, 3
_NOMINATING_INPUTS, _MOST_ALIKE = 7, 40
# A fault can act on an input and leave its answer right, so a tie may break on some share of right answers.
# The less two variables share by chance, the more that may be: whole collections in step, others, numbers.
_SHARE_IF_WHOLE, _SHARE, _SHARE_IF_NUMBERS = 0.5, 0.2, 0.1
# In C, a last column of zeros is not recorded.
_MOST_WIDTHS = 2
_NOTHING: State = frozenset()

Pair = tuple[Recording, Recording]
"""The program's run on an input, and the reference's."""
_Key = tuple[Place, str, Aspect]
"""What a thread is made from."""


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
    is_shaky: bool = False
    """Whether it breaks on many inputs with right answers."""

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

    def times_agreed(self, pair: Pair) -> list[int]:
        """In the program's trace, up to the first break."""
        passings = pair[0].passings.get(self.own.place, []) if self.theirs.states(pair[1]) else []
        if broke := self.first_break(pair):
            passings = [] if broke.last_agreed is None else passings[: broke.last_agreed + 1]
        return [passing.time for passing in passings]


def passing_of(thread: Thread, recording: Recording, index: int) -> Passing:
    return recording.passings[thread.place][index]


def learn(right: Sequence[Pair], is_mended: bool) -> list[Tie]:
    """With `is_mended`, the right runs are those of a mended copy, in which nothing at all goes wrong."""
    ties = [tie for own, theirs in _nominated(right) if (tie := _weighed(own, theirs, right, is_mended))]
    runs = [own for own, _theirs in right], [theirs for _own, theirs in right]
    ties = [tie for tie in ties if not any(map(_misreads_a_grid, (tie.own, tie.theirs), runs))]
    return _with_true_places(_with_whole_grids(ties))


def _misreads_a_grid(thread: Thread, runs: Sequence[Recording]) -> bool:
    """A table's rows are as long on every input, and a grid's are not."""
    if not thread.aspect.is_of_a_table:
        return False
    values = (parsed(passing_of(thread, run, -1).values[thread.name]) for run in runs if thread.states(run))
    widths = {
        max((len(row) for row in value if isinstance(row, list)), default=0)
        for value in values
        if isinstance(value, list)
    }
    return len(widths - {0}) > _MOST_WIDTHS


def _with_whole_grids(ties: Sequence[Tie]) -> list[Tie]:
    """Two grids that are tied cell by cell are tied by their columns too, which would draw them oddly."""

    def is_of_a_table(tie: Tie) -> bool:
        return tie.own.aspect.is_of_a_table or tie.theirs.aspect.is_of_a_table

    grids = {(tie.own.name, tie.theirs.name) for tie in ties if not is_of_a_table(tie)}
    return [tie for tie in ties if not is_of_a_table(tie) or (tie.own.name, tie.theirs.name) not in grids]


def _with_true_places(ties: Sequence[Tie]) -> list[Tie]:
    """Two tables of one layout are tied by any two neighbouring columns. Those of a place change the most."""
    placed = [tie for tie in ties if tie.own.aspect.kind in ("places", "pieces")]
    columns = {tie.own.name: tie.own.aspect.column for tie in sorted(placed, key=lambda tie: tie.changes)}
    odd = {tie for tie in placed if tie.own.aspect.column != columns[tie.own.name]}
    return [tie for tie in ties if tie not in odd]


def _changes(states: Sequence[State]) -> list[int]:
    return [index for index, state in enumerate(states) if not index or state != states[index - 1]]


def _courses(recording: Recording) -> Iterator[tuple[tuple[State, ...], list[_Key]]]:
    """The different states that an aspect of a variable goes through, and the places at which it does."""
    # Most places see the same values as their neighbours.
    places: dict[tuple[str, ...], list[tuple[Place, str]]] = {}
    for place, passings in recording.passings.items():
        for name in place.names if place not in recording.crowded else ():
            texts = tuple(text for text, _repeats in groupby(passing.values[name] for passing in passings))
            if len(texts) > 1:
                places.setdefault(texts, []).append((place, name))
    for texts, alike in places.items():
        values = list(map(aspects_of, texts))
        for aspect in sorted(set[Aspect]().union(*values)):
            states = [value.get(aspect, _NOTHING) for value in values]
            if len(course := tuple([state for state, _repeats in groupby(states)])) > 1:
                yield course, [(place, name, aspect) for place, name in alike]


def _nominated(right: Sequence[Pair]) -> Iterator[tuple[Thread, Thread]]:
    """For two variables at two places, the aspects that go the same course on the most inputs."""
    votes = Counter[tuple[_Key, _Key]]()
    # A longer run shows more and costs more, so these are from the middle.
    by_length = sorted(right, key=lambda pair: len(pair[1].trace))
    for own, theirs in by_length[: max(_NOMINATING_INPUTS, len(right) * 3 // 4)][-_NOMINATING_INPUTS:]:
        by_course: dict[tuple[State, ...], list[_Key]] = {}
        for course, keys in _courses(theirs):
            by_course.setdefault(course, []).extend(keys)
        for course, keys in _courses(own):
            if len(alike := by_course.get(course, ())) <= _MOST_ALIKE:
                votes.update(product(keys, alike))
    taken, thread = Counter[object](), cache(Thread)

    def order(pair: tuple[_Key, _Key]) -> tuple[int, ...]:
        return -votes[pair], sum(key[2].plainness for key in pair), *(key[0].number for key in pair)

    for mine, other in sorted((pair for pair, count in votes.items() if count >= 2), key=order):
        place, name, aspect = mine
        # A table's columns and places are different things, and a grid's other aspects only say less.
        part = place, name, aspect.column, aspect.kind == "column"
        if not taken[part, other[0]] and taken[part] < _MOST_PARTNERS:
            taken.update([part, (part, other[0])])
            yield thread(*mine), thread(*other)


def _weighed(own: Thread, theirs: Thread, right: Sequence[Pair], is_mended: bool) -> Tie | None:
    found: list[tuple[Tie, list[Pair]]] = []
    for tie in (Tie(own, theirs, True), Tie(own, theirs, False)):
        most = 0 if is_mended else int(_share_that_may_break(tie, right) * len(right))
        if len(broken := list(islice(filter(tie.first_break, right), most + 1))) <= most:
            found.append((tie, broken))
            if not broken:
                break
    if not found:
        return None
    tie, broken = min(found, key=lambda each: len(each[1]))
    courses = (own.states(pair[0]) for pair in right if pair not in broken)
    changes = len({change for states in courses for change in pairwise(states) if change[0] != change[1]})
    is_shaky = len(broken) > _SHARE * len(right)
    return Tie(own, theirs, tie.in_step, changes, is_shaky) if changes >= _FEWEST_CHANGES else None


def _share_that_may_break(tie: Tie, right: Sequence[Pair]) -> float:
    states = next(filter(None, (tie.own.states(own) for own, _theirs in right)))
    if isinstance(states[-1], int):
        return _SHARE_IF_NUMBERS
    is_whole = {tie.own.aspect.kind, tie.theirs.aspect.kind} <= {"whole", "positive"}
    return _SHARE_IF_WHOLE if is_whole and tie.in_step else _SHARE
