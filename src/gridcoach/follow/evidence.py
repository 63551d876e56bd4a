"""What watching a program's state gives, whether beside a puzzle's rules or beside a reference program."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from gridcoach.core.values import Board
from gridcoach.follow.findings import Findings, Mark
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.record import Recorder, Window
from gridcoach.follow.record.log import Recording

# The report's own board may be large, and its whole run is wanted.
_LONG_RUN = 300_000


@dataclass(frozen=True)
class Recordings:
    failing: Mapping[Board, Recording]
    """The report's own board is the first."""
    passing: Mapping[Board, Recording]

    @property
    def own(self) -> Recording:
        return next(iter(self.failing.values()))

    @property
    def all(self) -> dict[Board, Recording]:
        return {**self.failing, **self.passing}


@dataclass(frozen=True)
class Mending:
    """What the edits showed."""

    statements: Sequence[int] = ()
    """Those of the best edits."""
    is_perfect: bool = False
    reads_input: bool = False
    """Whether the best of them is in or around a statement that reads the input, which no rule speaks of."""


class Seen(Protocol):
    """How one program's state went on the report's board."""

    @property
    def statements(self) -> Collection[int] | None:
        """Those that ran between the last right state and the first wrong one."""

    @property
    def lines(self) -> Sequence[Hazard]:
        """Where to look, if no edit tells."""

    @property
    def is_clear(self) -> bool:
        """Whether a mended copy could teach nothing more."""

    def findings(self, marks: tuple[Mark, ...], mending: Mending) -> Findings: ...


class Watcher(Protocol):
    """What a program is compared with."""

    def window(self, board: Board) -> Window: ...

    def watch(self, recordings: Recordings, mended: Mapping[Board, Recording] | None) -> Seen | None:
        """None if nothing was seen that can be trusted. `mended` are runs of a copy that is right."""


def record(recorder: Recorder, watcher: Watcher | None, boards: Sequence[Board]) -> dict[Board, Recording]:
    windows = [watcher.window(board) if watcher else Window(0, 0) for board in boards]
    windows[0] = replace(windows[0], passings=3 * windows[0].passings, statements=_LONG_RUN)
    return dict(zip(boards, recorder.record(list(zip(boards, windows, strict=True))), strict=True))
