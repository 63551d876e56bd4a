"""Watch a program beside a reference program."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from gridcoach.core.i18n import _
from gridcoach.core.values import Board
from gridcoach.follow.evidence import Mending, Recordings, record
from gridcoach.follow.findings import Findings, Location, Mark
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.leads import where_it_ran, where_it_summed
from gridcoach.follow.record import MOST_ROWS, Recorder, Window
from gridcoach.follow.record.log import Recording
from gridcoach.follow.reference.parting import Parted, described, first_parting
from gridcoach.follow.reference.ties import Tie, learn
from gridcoach.follow.source.outline import Outline

_LEAST_ROWS, _PADDING, _PASSINGS = 10, 3, 40


class BesideReference:
    def __init__(self, outline: Outline, reference: Recorder) -> None:
        self._outline, self._reference = outline, reference
        self._runs: dict[Board, Recording] = {}
        self._ties: list[Tie] = []

    def window(self, board: Board) -> Window:
        """A grid's side is nearly always a number in the first line, or the count of the input's lines."""
        sides = [int(word) for word in re.findall(r"\b\d{1,2}\b", str(board).partition("\n")[0])[:2]]
        return Window(
            min(MOST_ROWS, max(_LEAST_ROWS, *sides, min(board.size, 2 * _LEAST_ROWS)) + _PADDING), _PASSINGS
        )

    def watch(self, recordings: Recordings, mended: Mapping[Board, Recording] | None) -> "_Seen | None":
        theirs = self._runs = self._runs or record(self._reference, self, list(recordings.all))
        right, wrong = (
            [(run, theirs[board]) for board, run in runs.items() if theirs[board].trace]
            for runs in (mended or recordings.passing, recordings.failing)
        )
        if not right or not wrong or wrong[0][0] is not recordings.own:
            return None
        ties, runs = learn(right, bool(mended)), list(recordings.all.values())
        parted = first_parting(ties, wrong, self._outline, runs, bool(mended))
        if mended and not parted:
            # A tie that breaks in the mended copy too says nothing of the fault.
            sound = [tie for tie in self._ties if not tie.first_break(right[0])]
            parted = first_parting(sound, wrong, self._outline, runs, False)
        self._ties = ties or self._ties
        return _Seen(parted, recordings.own, (self._outline, self._reference.outline)) if self._ties else None


@dataclass(frozen=True)
class _Seen:
    parted: Parted | None
    own: Recording
    outlines: tuple[Outline, Outline]
    is_clear = False

    @property
    def statements(self) -> Collection[int] | None:
        return self.parted.statements if self.parted else None

    @property
    def lines(self) -> Sequence[Hazard]:
        if self.parted is None:
            return (
                where_it_summed(self.outlines[0], self.own.statements())
                if self.own.output is not None
                else []
            )
        thread = self.parted.tie.own
        return where_it_ran(self.outlines[0], self.parted.statements, thread.name, thread.place.statement)

    def findings(self, marks: tuple[Mark, ...], mending: Mending) -> Findings:
        if self.parted is None:
            note = _(
                "Some variables of the two programs were linked, but none was seen to part on this input."
            )
            return Findings(location=Location(marks) if marks else None, notes=(note,))
        parting = described(self.parted, self.outlines)
        location = Location(marks, parting.sentence, parting.round, frames=parting.frames) if marks else None
        return Findings(location=location, parting=parting)
