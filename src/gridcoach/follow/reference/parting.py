"""The first moment at which the program and the reference part on one input, in words and as pictures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import eq

from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Cell, Frame, mismatch
from gridcoach.core.text import printable
from gridcoach.follow.findings import Parting, Shown, Side
from gridcoach.follow.record.log import Passing, Recording
from gridcoach.follow.reference.aspects import State
from gridcoach.follow.reference.ties import Break, Pair, Thread, Tie, passing_of
from gridcoach.follow.source.outline import Outline, Statement
from gridcoach.follow.states.pictures import where
from gridcoach.follow.states.readings import parsed

_ASPECTS = {
    "whole": "{name}",
    "positive": N_("{name}, without its negative cells,"),
    "filled": N_("{name}, with 1 for any cell that is not 0,"),
    "counts": N_("{name}, by the count in each cell,"),
    "column": N_("column {column} of {name}"),
    "places": N_("{name}, with 1 at each of its places,"),
    "pieces": N_("{name}, with each piece's number at its place,"),
}
# A tie that holds on most failing inputs does not follow the fault, so its break on one may be chance.
_LEAST_SHARE_BROKEN = 0.5
# More empty rows or columns than this at an array's end are its room to spare.
_MOST_EMPTY_LINES = 6


@dataclass(frozen=True)
class Parted:
    tie: Tie
    broke: Break
    pair: Pair
    round: int | None
    times: tuple[int, int]
    """In the program's trace: when the two last agreed, and when they were seen to differ."""

    @property
    def statements(self) -> set[int]:
        return self.pair[0].statements(*self.times)


def first_parting(
    ties: Sequence[Tie], wrong: Sequence[Pair], outline: Outline, runs: Sequence[Recording], is_mended: bool
) -> Parted | None:
    """On the first of the `wrong` inputs. Of the breaks in the earliest round, the one that shows most."""
    pair, found = wrong[0], []
    own = pair[0]
    repeated = {~number for run in runs for number, count in Counter(run.trace).items() if count > 1}
    once = {loop.number for loop in outline.statements if loop.kind == "loop"} - repeated
    agreed = defaultdict[object, set[int]](set)
    for tie in ties:
        agreed[tie.own.name, tie.own.aspect, tie.theirs.name].update(tie.times_agreed(pair))
    for tie, broke, seen in _breaks(ties, pair):
        if is_mended or _follows_the_fault(tie, broke, wrong):
            turn, end = _round(outline, own, tie.own.place.statement, seen, once)
            # If the same two variables agree later in the round, they were only caught at different moments.
            rest = range(seen.time + (broke.own is None), end + 1)
            if not any(time in rest for time in agreed[tie.own.name, tie.own.aspect, tie.theirs.name]):
                start = 0 if broke.last_agreed is None else passing_of(tie.own, own, broke.last_agreed).time
                found.append(Parted(tie, broke, pair, turn, (start, seen.time)))

    def order(parted: Parted) -> tuple[int, ...]:
        is_number = isinstance(parted.tie.own.states(own)[-1], int)
        is_unmatched = None in (parted.broke.own, parted.broke.theirs)
        plainness = parted.tie.own.aspect.plainness + parted.tie.theirs.aspect.plainness
        return (
            parted.broke.own is None,
            parted.round or 0,
            is_unmatched,
            parted.broke.last_agreed is None,
            is_number,
            parted.tie.is_shaky,
            plainness > 2,
            parted.times[1],
            plainness,
        )

    first = min(found, key=lambda parted: (parted.broke.own is None, parted.times[1]), default=None)
    return min((parted for parted in found if first and parted.round == first.round), key=order, default=None)


def _breaks(ties: Sequence[Tie], pair: Pair) -> Iterator[tuple[Tie, Break, Passing]]:
    """Those at which both variables have a value."""
    for tie in ties:
        if tie.own.states(pair[0]) and tie.theirs.states(pair[1]) and (broke := tie.first_break(pair)):
            seen = passing_of(tie.own, pair[0], -1 if broke.own is None else broke.own)
            other = passing_of(tie.theirs, pair[1], -1 if broke.theirs is None else broke.theirs)
            if "null" not in (seen.values[tie.own.name], other.values[tie.theirs.name]):
                yield tie, broke, seen


def _follows_the_fault(tie: Tie, broke: Break, wrong: Sequence[Pair]) -> bool:
    """A number is often a mere placeholder at first, or for a while: -1 in one program and 0 in the other."""
    own, theirs = tie.own.states(wrong[0][0]), tie.theirs.states(wrong[0][1])
    if tie.is_shaky and broke.last_agreed is None:
        return False
    if broke.own is not None and broke.theirs is not None and isinstance(own[broke.own], int):
        meets_again = any(map(eq, own[broke.own :], theirs[broke.theirs :]))
        if meets_again or broke.last_agreed is None:
            return False
    return sum(bool(tie.first_break(pair)) for pair in wrong) >= _LEAST_SHARE_BROKEN * len(wrong)


def described(parted: Parted, outlines: tuple[Outline, Outline]) -> Parting:
    tie, broke, (own_run, their_run) = parted.tie, parted.broke, parted.pair
    owns, theirs = tie.own.states(own_run), tie.theirs.states(their_run)
    own, right = (
        owns[-1 if broke.own is None else broke.own],
        theirs[-1 if broke.theirs is None else broke.theirs],
    )
    before = None if broke.last_agreed is None else owns[broke.last_agreed]
    sides = [
        Side(thread.place.statement.line, outline.function_at(thread.place.statement.line), thread.name)
        for thread, outline in zip((tie.own, tie.theirs), outlines, strict=True)
    ]
    facts = {
        "where": where(tie.own.place),
        "own": _named(tie.own, own),
        "theirs": _named(tie.theirs, right),
        "line": sides[1].line,
    }
    heading = _("Round {number}").format(number=parted.round) + ". " if parted.round else ""
    if tie.in_step and None in (broke.own, broke.theirs):
        message = _(
            "{where}, the number of times that the program got there was {count}. "
            "For the reference at its line {line}, it was {right}."
        )
        sentence = message.format(**facts, count=len(owns), right=len(theirs))
    else:
        sentence = _difference(own, right, facts, tie.own.aspect.first)
    grids = _as_grids(
        [state for state in (before, right, own) if state is not None], _last_cell(tie.own, own_run)
    )
    shared = None if before is None else grids[0]
    frames = () if own == right else _frames(grids)
    return Parting(heading + sentence, parted.round, sides[0], sides[1], shared, grids[-2], grids[-1], frames)


def _round(
    outline: Outline, recording: Recording, statement: Statement, seen: Passing, once: set[int]
) -> tuple[int | None, int]:
    """The turn of the outermost loop that was running, apart from one that never repeats, and its end."""
    trace = recording.trace[: seen.time]
    begun = {number: time for time, number in enumerate(trace) if number >= 0}
    loops = (outline.statements[~number] for number in set(trace) if number < 0 and ~number not in once)
    around = [loop for loop in loops if statement in outline.reached(loop.whole[1:]) and loop.number in begun]
    if (
        not around
        and statement.kind == "loop"
        and statement.number in begun
        and statement.number not in once
        and _holds_loops(outline, statement)
    ):
        around = [statement]
    if not around:
        return None, len(recording.trace)
    outer = min(around, key=lambda loop: begun[loop.number])
    turns = trace[begun[outer.number] :].count(~outer.number)
    # A loop's head is passed just after its next turn has begun.
    if outer is statement and trace[-1] == ~outer.number:
        return turns - 1 or None, seen.time
    later = [*recording.trace[seen.time :], ~outer.number]
    return turns or None, seen.time + later.index(~outer.number) + 1


def _holds_loops(outline: Outline, loop: Statement) -> bool:
    return sum(inner.kind == "loop" for inner in outline.reached(loop.whole[1:])) > 1


def _named(thread: Thread, state: State) -> str:
    name, aspect = printable(thread.name), thread.aspect
    return (
        f"{name} - 1"
        if isinstance(state, int) and aspect.first
        else _(_ASPECTS[aspect.kind]).format(name=name, column=aspect.column)
    )


def _difference(own: State, right: State, facts: dict[str, object], first: int) -> str:
    """The place is given by the program's own indices, of which `first` is the first."""
    if isinstance(own, int) or isinstance(right, int):
        message = _("{where}, {own} was {held}. At its line {line}, the reference's {theirs} was {right}.")
        return message.format(**facts, held=own, right=right)
    key = min(place for place, _content in own ^ right)
    held, wanted = (
        ", ".join(str(content) for place, content in sorted(state, key=str) if place == key) or 0
        for state in (own, right)
    )
    message = _(
        "{where}, {own} held {held} at {key}. At its line {line}, the reference's {theirs} held {right}."
    )
    return message.format(
        **facts, key="".join(f"[{index + first}]" for index in key), held=held, right=wanted
    )


def _last_cell(thread: Thread, recording: Recording) -> tuple[int, ...]:
    """Of a grid that is shown as the program keeps it, so that empty rows at its end are drawn too."""
    value = parsed(passing_of(thread, recording, -1).values[thread.name])
    is_grid = (
        isinstance(value, list) and value and isinstance(value[0], list) and not thread.aspect.is_of_a_table
    )
    return (len(value) - 1, len(value[0]) - 1) if is_grid and not thread.aspect.first else (0, 0)


def _as_grids(states: Sequence[State], last: tuple[int, ...]) -> list[Shown]:
    """Of one size, which is the least that holds all their cells, and `last` if near. A list is one row."""
    keys = [(0, *place)[-2:] for state in states if not isinstance(state, int) for place, _content in state]
    used = (max((key[axis] for key in keys), default=0) for axis in (0, 1))
    height, width = (
        1 + (side if 0 < side - end <= _MOST_EMPTY_LINES else end)
        for side, end in zip(last, used, strict=True)
    )

    def grid(state: State) -> Shown:
        if isinstance(state, int):
            return state
        things: dict[tuple[int, ...], list[int]] = {}
        for place, content in state:
            things.setdefault((0, *place)[-2:], []).extend(
                content if isinstance(content, tuple) else [content]
            )
        cells: dict[tuple[int, ...], Cell] = {
            key: found[0] if len(found) == 1 else ",".join(map(str, sorted(found)))
            for key, found in things.items()
        }
        return [[cells.get((r, c), 0) for c in range(width)] for r in range(height)]

    return list(map(grid, states))


def _frames(grids: Sequence[Shown]) -> tuple[Frame, ...]:
    titles = [_("Both, before"), _("The reference"), _("Your program")][-len(grids) :]
    frames = [
        Frame("state", title, grid)
        for title, grid in zip(titles, grids, strict=True)
        if not isinstance(grid, int)
    ]
    if len(frames) < len(grids):
        return ()
    marks = [mismatch(frames[-2].cells, frames[-1].cells)]
    return *frames[:-2], *(replace(frame, overlays=marks) for frame in frames[-2:])
