"""The runs that are wanted: one at a time, the newest first."""

from dataclasses import dataclass, field, replace
from threading import Condition, Event

from gridcoach.core.values import Board

MOST_WAITING = 16
# Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.2


class CancelledError(Exception):
    """A newer job has taken this one's place."""


@dataclass(frozen=True)
class Tracing:
    input: str
    first_round: int = 1


@dataclass(frozen=True)
class Job:
    """Judge a file, try it on a board, or trace it. Of two equal jobs, the newer makes the older needless."""

    file_id: str
    is_trial: bool = False
    board: Board | None = field(default=None, compare=False)
    tracing: Tracing | None = field(default=None, compare=False)
    repair: str | None = field(default=None, compare=False)
    """What the learner pasted."""
    asks: bool = field(default=False, compare=False)
    cancelled: Event = field(default_factory=Event, compare=False)

    def check(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError


class Jobs:
    def __init__(self) -> None:
        self._changed = Condition()
        self._waiting: list[Job] = []
        self._running: Job | None = None

    def __contains__(self, job: Job) -> bool:
        with self._changed:
            return job in self._waiting or job == self._running

    def add(self, job: Job) -> None:
        """It goes first. The running job stops, and starts again afterwards if it is still wanted."""
        with self._changed:
            self.restart()
            self._waiting = [*(each for each in self._waiting if each != job), job][-MOST_WAITING:]
            self._changed.notify()

    def restart(self) -> None:
        with self._changed:
            if running := self._running:
                self._stop_running()
                # One click sends the code once.
                self._waiting.append(replace(running, asks=False, cancelled=Event()))

    def drop(self, file_id: str, trial_only: bool = False) -> list[Job]:
        """Returns those that were still wanted, the newest last."""
        with self._changed:
            wanted = [*self._waiting, *([self._running] if self._running else [])]
            dropped = [
                each for each in wanted if each.file_id == file_id and (each.is_trial or not trial_only)
            ]
            self._waiting = [each for each in self._waiting if each not in dropped]
            if self._running in dropped:
                self._stop_running()
            return dropped

    def take(self) -> Job:
        with self._changed:
            while not self._waiting:
                self._changed.wait(_WAIT_SECONDS)
            self._running = self._waiting.pop()
            return self._running

    def finish(self) -> None:
        with self._changed:
            self._running = None

    def _stop_running(self) -> None:
        if self._running:
            self._running.cancelled.set()
        self._running = None
