"""How far the judge has come, for whoever shows it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from gridcoach.core.i18n import N_, _

Phase = Literal[
    "building",
    "retrying",
    "testing",
    "shrinking",
    "diagnosing",
    "following",
    "timing",
    "hinting",
    "asking",
    "proving",
    "cutting",
]
_TITLES = {
    "building": N_("Building"),
    "retrying": N_("Trying the last failing board"),
    "testing": N_("Testing"),
    "shrinking": N_("Shrinking"),
    "diagnosing": N_("Diagnosing"),
    "following": N_("Following the program"),
    "timing": N_("Timing its lines"),
    "hinting": N_("Judging a small change"),
    "asking": N_("Waiting for the model"),
    "proving": N_("Judging the repair"),
    "cutting": N_("Cutting the repair down"),
}


@dataclass(frozen=True)
class Progress:
    phase: Phase = "building"
    done: int = 0
    total: int | None = None
    failed: bool = False
    """Whether a failure has been confirmed."""

    def __str__(self) -> str:
        count = f": {self.done}/{self.total}" if self.total else f": {self.done}" if self.done else ""
        return _(_TITLES[self.phase]) + count


class Tracker:
    """Workers count, and only the judge's own thread reports. A report may raise, to cancel the judging."""

    def __init__(self, on_progress: Callable[[Progress], None] = lambda progress: None) -> None:
        self._on_progress, self._progress, self.done = on_progress, Progress(), 0
        self._thread = threading.current_thread()

    def begin(self, phase: Phase, total: int | None = None) -> None:
        self._progress, self.done = (
            Progress(phase, 0, total, phase not in ("building", "retrying", "testing")),
            0,
        )
        self.report()

    def as_one_phase(self) -> "Tracker":
        """For a judging within this one, all of which is reported as the present phase."""
        return Tracker(lambda progress: self.report())

    def report(self) -> None:
        if threading.current_thread() is self._thread:
            self._on_progress(replace(self._progress, done=min(self.done, self._progress.total or self.done)))
