"""The first step after which a program's state is wrong for good, on one board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal

from gridcoach.follow.record.log import Passing
from gridcoach.follow.states.game import BOARD
from gridcoach.follow.states.links import Alignment, Link, Play
from gridcoach.follow.states.readings import State

Kind = Literal["wrong", "stopped", "went on", "right", "unseen"]
"""A state was wrong; the program ended with steps left; it changed the board after the last; every step was
right; or the recording does not tell."""


@dataclass(frozen=True)
class Mismatch:
    """What a link showed after a step, beside what the rules give."""

    link: Link
    passing: Passing
    state: State | None
    step: int
    right: State | None


@dataclass(frozen=True)
class Departure:
    play: Play
    kind: Kind
    shown: dict[int, tuple[Link, Passing | None]]
    """The steps whose board was seen to be right."""
    steps: range
    """Those between the last right state and the first wrong one, or the end."""
    board: Mismatch | None = None
    """The first wrong board."""
    part: Mismatch | None = None
    """Another part of the state, if that went wrong first."""
    times: tuple[int, int | None] = (0, None)
    """When, in the trace, those steps began and ended."""
    ends: Mapping[int, int] = field(default_factory=dict)
    """When each step that was seen to be right had ended, those that write no cell included."""

    @property
    def last_right(self) -> int:
        return max(self.shown, default=0)

    @property
    def stages(self) -> list[str]:
        return list(dict.fromkeys(self.play.game.steps[index].stage for index in self.steps))

    @property
    def is_wrong(self) -> bool:
        return self.kind not in ("right", "unseen")

    @property
    def statements(self) -> set[int]:
        return self.play.recording.statements(*self.times)


def departure_of(play: Play, links: Sequence[Link]) -> Departure:
    game, found = play.game, {link: play.line_up(link) for link in links}
    boards = {link: alignment for link, alignment in found.items() if link.series.part == BOARD}
    shown = {
        step: (link, passing)
        for link, alignment in boards.items()
        for step, passing in alignment.matched.items()
    }
    end = len(game.steps) - 1
    # That a step was rightly passed by shows nothing of those before it.
    last = max((step for step, (_link, passing) in shown.items() if passing), default=0)
    for index in takewhile(shown.__contains__, filter(game.writes, range(last + 1, end))):
        last = index
    shown = {step: seen for step, seen in shown.items() if step <= last}
    start = max((passing.time for _link, passing in shown.values() if passing), default=0)
    mismatches = (_mismatch(link, alignment, end) for link, alignment in boards.items())
    later = [
        seen for seen in mismatches if seen and (seen.step > last or not shown) and seen.passing.time >= start
    ]
    board = min(later, key=lambda seen: (seen.step, seen.passing.order), default=None)
    missed = [
        alignment.missed for alignment in boards.values() if alignment.missed and alignment.missed.step > last
    ]
    is_told = (
        play.recording.output is not None
        and game.is_whole
        and not play.recording.crowded & {link.place for link in boards}
    )
    first = last + bool(shown or game.is_blank(0))
    pending = [index for index in range(last + 1, end) if game.writes(index)]
    kind: Kind
    if board and board.step < end:
        kind, steps = "wrong", range(first, board.step + 1)
    elif board:
        kind, steps = "went on" if not pending else "unseen", range(first, end + 1)
    elif missed and is_told:
        kind, steps = "stopped", range(first, min(moment.step for moment in missed) + 1)
    else:
        is_shown = not pending and not all(map(game.is_blank, shown))
        kind, steps = "right" if is_told and is_shown else "unseen", range(first, end + 1)
    times = start, board.passing.time if board else None
    departure = Departure(play, kind, shown, steps, board if kind != "unseen" else None, None, times)
    return _narrowed(departure, {link: alignment for link, alignment in found.items() if link not in boards})


def _mismatch(link: Link, alignment: Alignment, end: int) -> Mismatch | None:
    if alignment.instead is None or alignment.instead[1] is None:
        return None
    missed = alignment.missed
    return Mismatch(
        link, *alignment.instead, missed.step if missed else end, missed.value if missed else None
    )


def _narrowed(departure: Departure, parts: dict[Link, Alignment]) -> Departure:
    """A stage that writes no cell is told from the next by what else it settles, such as the clouds."""
    game, steps = departure.play.game, departure.steps
    ends = {index: passing.time for index, (_link, passing) in departure.shown.items() if passing}
    for index, step in enumerate(game.steps[: steps.stop]):
        seen = {
            link.series.part: each.matched[index] for link, each in parts.items() if each.matched.get(index)
        }
        if not game.writes(index) and seen and seen.keys() == game.puzzle.held(step).keys():
            ends[index] = max(passing.time for passing in seen.values() if passing)
    if not departure.is_wrong:
        return replace(departure, ends=ends)
    mismatches = (
        _mismatch(link, alignment, len(game.steps) - 1)
        for link, alignment in parts.items()
        if alignment.missed
    )
    part = min(
        (seen for seen in mismatches if seen and seen.step < steps.stop),
        key=lambda seen: seen.step,
        default=None,
    )
    last = part.step if part else steps.stop - 1
    first = max(
        (index + 1 for index in (*departure.shown, *ends) if index < last), default=min(steps.start, last)
    )
    departure = replace(departure, steps=range(first, last + 1), ends=ends)
    if part is None:
        return departure
    # What a step settles may be worked out before the step ahead of it has written its last cell.
    start = max(
        (time for index, time in ends.items() if index < last and time < part.passing.time), default=0
    )
    return replace(departure, kind="wrong", part=part, times=(start, part.passing.time))
