"""Tie the program's variables to the reference's, by the values that both hold at the same moments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from gridcoach.follow.record.places import Place
from gridcoach.follow.reference.aspects import Aspect, State, aspects_of, state_of
from gridcoach.follow.reference.rounds import Moment, Run

# Two variables must make this many different changes together, or it may be chance.
_FEWEST_CHANGES, _MOST_PARTNERS = 6, 3
_NOMINATING_INPUTS, _MOST_ALIKE = 7, 40
# A fault can act on an input and leave its answer right, so a tie may break on some share of right answers.
# The less two variables share by chance, the more that may be: a collection's best tie, others, numbers.
_SHARE_IF_BEST, _SHARE, _SHARE_IF_NUMBERS = 0.75, 0.5, 0.1

Pair = tuple[Run, Run]
"""The program's run on an input, and the reference's."""
Change = tuple[State | None, State]
"""A variable's first state comes from None."""


@dataclass(frozen=True, eq=False)
class Thread:
    """One aspect of one variable, each time that one place is passed."""

    place: Place
    name: str
    aspect: Aspect
    _states: dict[Run, dict[Moment, State]] = field(default_factory=dict)

    def states(self, run: Run) -> dict[Moment, State]:
        if run not in self._states:
            self._states[run] = {
                moment: state
                for moment, passing in run.passings.get(self.place, {}).items()
                if (state := state_of(passing.values[self.name], self.aspect)) is not None
            }
        return self._states[run]

    def changes(self, run: Run) -> Iterator[tuple[Moment, Change]]:
        before = None
        for moment, state in self.states(run).items():
            if state != before and (state or before):
                yield moment, (before, state)
            before = state


@dataclass(frozen=True)
class Tie:
    own: Thread
    theirs: Thread
    doubts: int = 0
    """The number of right answers on which it breaks."""
    follows_the_fault: bool = False

    def times(self, pair: Pair, moment: Moment) -> tuple[int, int]:
        return pair[0].passings[self.own.place][moment].time, pair[1].passings[self.theirs.place][moment].time

    def first_break(self, pair: Pair) -> Moment | None:
        theirs = self.theirs.states(pair[1])
        return next((at for at, own in self.own.states(pair[0]).items() if theirs.get(at, own) != own), None)

    def breaks(self, pairs: Sequence[Pair]) -> int:
        return sum(bool(self.first_break(pair)) for pair in pairs)

    def agreed(self, pair: Pair) -> set[Moment]:
        """Up to the first break."""
        shared, broke = self.own.states(pair[0]).keys() & self.theirs.states(pair[1]), self.first_break(pair)
        return {moment for moment in shared if moment < broke} if broke else shared

    def changes(self, pairs: Sequence[Pair]) -> set[Change]:
        """Those that the two made together."""
        runs = ((pair[0], self.agreed(pair)) for pair in pairs)
        return {change for run, agreed in runs for at, change in self.own.changes(run) if at in agreed}


def nominated(pairs: Sequence[Pair]) -> list[Tie]:
    """For two variables at two places, the aspects that make the most changes at the same moments."""
    # A longer run shows more and costs more, so these are from the middle.
    by_length = sorted(pairs, key=lambda pair: len(pair[1].recording.trace))
    chosen = by_length[: max(_NOMINATING_INPUTS, len(pairs) * 3 // 4)][-_NOMINATING_INPUTS:]
    mine, others = (list(_threads(runs)) for runs in zip(*pairs, strict=True))
    votes = Counter[tuple[Thread, Thread]]()
    for own, theirs in chosen:
        by_change: dict[tuple[Moment, Change], list[Thread]] = {}
        for thread in others:
            for change in thread.changes(theirs):
                by_change.setdefault(change, []).append(thread)
        for thread in mine:
            for change in thread.changes(own):
                if len(alike := by_change.get(change, ())) <= _MOST_ALIKE:
                    votes.update(product([thread], alike))
    taken, ties = Counter[object](), []

    def order(pair: tuple[Thread, Thread]) -> tuple[int, ...]:
        return -votes[pair], sum(each.aspect.oddness for each in pair), *(each.place.number for each in pair)

    for thread, other in sorted((pair for pair in votes if 2 * votes[pair] >= _FEWEST_CHANGES), key=order):
        # An aspect that is blind to the fault gets more votes, so it must not displace the plain one.
        plain = Aspect(thread.aspect.kind, column=thread.aspect.column)
        part = thread.place, thread.name, plain, thread.aspect == plain
        is_free = not taken[part, other.place] and taken[part] < _MOST_PARTNERS
        if is_free and not thread.aspect.lens == other.aspect.lens == "less":
            taken.update([part, (part, other.place)])
            ties.append(Tie(thread, other))
    return ties


def _threads(runs: Sequence[Run]) -> Iterator[Thread]:
    """Most places see the same values as their neighbours, and only the first of those is kept."""
    courses = set()
    for place in dict.fromkeys(place for run in runs for place in run.passings):
        visits = [run.passings.get(place, {}) for run in runs]
        for name in place.names:
            texts = tuple(tuple(passing.values[name] for passing in each.values()) for each in visits)
            if (course := (name, texts, *map(tuple, visits))) not in courses:
                courses.add(course)
                longest = [max(each, key=len) for each in texts if each]
                yield from (Thread(place, name, aspect) for aspect in aspects_of(longest))


def trusted(
    ties: Sequence[Tie], right: Sequence[Pair], wrong: Sequence[Pair], mended: Sequence[Pair]
) -> Iterator[Tie]:
    """The `mended` runs, if any, are of a copy in which nothing goes wrong. The report's input is first."""
    changes = {tie: tie.changes([*right, *wrong, *mended]) for tie in ties}
    # A first state shows only that the input was read alike.
    steps = {tie: sum(before is not None for before, _state in changes[tie]) for tie in ties}
    ties = [tie for tie in sorted(ties, key=steps.__getitem__) if len(changes[tie]) >= _FEWEST_CHANGES]
    numbers = {tie for tie in ties if any(isinstance(state, int) for _before, state in changes[tie])}
    most = {tie.own.name: steps[tie] for tie in ties if tie not in numbers}
    # Two tables of one layout are tied by any two neighbouring columns. Those of a place change the most.
    columns = {tie.own.name: tie.own.aspect.column for tie in ties if tie.own.aspect.is_placed}
    for tie in reversed(ties):
        name, aspect = tie.own.name, tie.own.aspect
        share = (
            _SHARE_IF_NUMBERS if tie in numbers else _SHARE_IF_BEST if steps[tie] == most[name] else _SHARE
        )
        if (aspect.is_placed and aspect.column != columns[name]) or tie.breaks(mended[:1]):
            continue
        if mended and not tie.breaks(mended):
            yield Tie(tie.own, tie.theirs, 0, follows_the_fault=True)
        elif right and (doubts := tie.breaks(right)) <= min(share * len(right), steps[tie]):
            yield Tie(tie.own, tie.theirs, doubts, _follows(tie, doubts, right, wrong))


def _follows(tie: Tie, doubts: int, right: Sequence[Pair], wrong: Sequence[Pair]) -> bool:
    """One that also breaks on right answers must break on most wrong ones, as far as those were recorded."""
    seen = [pair for pair in wrong if tie.first_break(pair) or pair[0].head not in pair[0].recording.crowded]
    hits, is_clean = tie.breaks(seen), not doubts and 2 * len(right) >= len(seen)
    return is_clean or (2 * hits >= len(seen) and hits * len(right) > doubts * len(seen))
