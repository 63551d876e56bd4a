"""Try a program on boards, on every core, and give each try a verdict."""

import copy
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gridcoach.coach.race import Race
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board, Fault
from gridcoach.run.crashes import describe_ending
from gridcoach.run.process import Run
from gridcoach.run.program import Program
from gridcoach.run.worker import Worker

# Shrinking and diagnosis return to the same boards. A long hunt must not keep them all.
_MOST_REMEMBERED = 4000


class Trial(NamedTuple):
    board: Board
    run: Run
    output: str
    verdict: str
    kind: str
    """What must stay the same while a board shrinks: the fault's kind, or the crash's name."""
    fault: Fault | None = None

    @property
    def failed(self) -> bool:
        return self.verdict != "AC"

    @property
    def answered(self) -> bool:
        return self.verdict in ("AC", "WA")


class Search(NamedTuple):
    hit: Trial | None
    tried: int
    """The boards up to and including the hit."""


class Examiner:
    def __init__(
        self, puzzle: Puzzle[Any], program: Program, limits: Limits, on_tick: Callable[[], None]
    ) -> None:
        self.puzzle, self.program, self.limits = puzzle, program, limits
        self.trials: dict[Board, Trial] = {}
        self.started = 0
        self.slowest = self.largest = 0.0
        """The most seconds and megabytes of any run that gave an answer."""
        self._on_tick, self._start = on_tick, time.monotonic()
        self._preamble = ""
        self._answer: Callable[[Board, str], str] = lambda board, output: output

    def variant(self, preamble: str, answer: Callable[[Board, str], str]) -> "Examiner":
        """One that puts `preamble` before each board, and judges only what `answer` picks from the output."""
        other = copy.copy(self)
        other.trials, other._preamble, other._answer = {}, preamble, answer
        return other

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def brief_seconds(self) -> float:
        """A time limit for tries that will probably hang: well above what any answer took."""
        return min(self.limits.seconds, max(0.1, 3 * self.slowest) if self.slowest else 0.5)

    def alone(self, board: Board, seconds: float | None = None) -> Trial:
        """A fresh try, with no other running beside it to slow it down."""
        self.trials.pop(board, None)
        hit = self.search([board], lambda trial: True, seconds=seconds).hit
        assert hit
        return hit

    def search(
        self,
        boards: Iterable[Board],
        is_hit: Callable[[Trial], bool],
        deadline: Deadline | None = None,
        seconds: float | None = None,
    ) -> Search:
        """The first hit in the order of `boards`, whichever core finishes first."""
        limits = Limits(seconds or self.limits.seconds, self.limits.megabytes)

        def attempt(worker: Worker, board: Board, cancelled: Callable[[], bool]) -> Trial:
            return self._try(worker, board, limits, cancelled)

        race = Race(boards, attempt, is_hit, deadline or Deadline())
        return Search(*race.run(self.program.workers, self._on_tick))

    def _try(self, worker: Worker, board: Board, limits: Limits, cancelled: Callable[[], bool]) -> Trial:
        if known := self.trials.get(board):
            return known
        self.started += 1
        trial = self._judged(board, worker.run((self._preamble + str(board)).encode(), limits, cancelled))
        if trial.answered and trial.run.seconds <= self.limits.seconds:
            self.slowest, self.largest = (
                max(self.slowest, trial.run.seconds),
                max(self.largest, trial.run.megabytes),
            )
            if len(self.trials) < _MOST_REMEMBERED and len(trial.output) < 10_000:
                self.trials[board] = trial
        return trial

    def _judged(self, board: Board, run: Run) -> Trial:
        output = self._answer(board, decode_output(run.output))
        if ending := describe_ending(run):
            return Trial(board, run, output, ending.verdict, ending.kind)
        fault = self.puzzle.check(board, output, Deadline(DEFAULT_SECONDS))
        return Trial(board, run, output, "WA" if fault else "AC", fault.kind if fault else "", fault)
