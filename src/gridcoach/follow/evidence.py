"""The recorded runs of a program, and what its edits showed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from gridcoach.core.values import Board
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


def record(
    recorder: Recorder, window_of: Callable[[Board], Window] | None, boards: Sequence[Board]
) -> dict[Board, Recording]:
    windows = [window_of(board) if window_of else Window(0, 0) for board in boards]
    windows[0] = replace(windows[0], passings=3 * windows[0].passings, statements=_LONG_RUN)
    return dict(zip(boards, recorder.record(list(zip(boards, windows, strict=True))), strict=True))
