"""Try a program on boards, on every core, and give each try a verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from gridcoach.core.cases import limits_in
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board, Fault
from gridcoach.judge.progress import Tracker
from gridcoach.run.crashes import describe_ending
from gridcoach.run.pool import FirstHit
from gridcoach.run.process import Run
from gridcoach.run.program import Program
from gridcoach.run.worker import Worker

# Shrinking and diagnosis return to the same boards. A long hunt must not keep them all.
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 4000, 10_000
# A run past the time limit is repeated with this much more, to see whether its answer is right.
GRACE_SECONDS = 2.5

SLOW = "slow"
"""The kind of a TLE in which the program was given more time, and answered."""
_SLOW = N_(
    "Right but slow: the answer is right, but it took {seconds:.2f} s, and the limit is "
    "{limit:g} s. Raise --time-limit to judge the logic alone."
)
_JUST_SLOW = N_("The program is too slow: it took {seconds:.2f} s, and the limit is {limit:g} s.")
_SLOW_AND_WRONG = N_(
    "The program is too slow, and wrong as well: it took {seconds:.2f} s, and the limit is {limit:g} s."
)


@dataclass(frozen=True)
class Trial:
    board: Board
    run: Run
    output: str
    """What was judged: all that the program printed, unless the tester sees through debug prints."""
    verdict: str
    kind: str = ""
    """What must stay the same while a board shrinks: the fault's kind, or the crash's name."""
    reason: str = ""
    fault: Fault | None = None

    @property
    def failed(self) -> bool:
        return self.verdict != "AC"

    @property
    def answered(self) -> bool:
        return self.verdict in ("AC", "WA")

    def fails_like(self, other: "Trial") -> bool:
        return (self.verdict, self.kind) == (other.verdict, other.kind)


@dataclass
class Usage:
    """The figures of one program's runs. Only fresh processes count towards its most time and memory."""

    seconds: float = 0.0
    megabytes: float = 0.0
    slowest_answer: float = 0.0
    total_seconds: float = 0.0


@dataclass(frozen=True)
class Tester:
    puzzle: Puzzle[Any]
    program: Program
    limits: Limits
    tracker: Tracker = field(default_factory=Tracker)
    answers: dict[Board, str] = field(default_factory=dict)
    """Right answers that are known already."""
    preamble: str = ""
    """Text that goes before each board."""
    answer_in: Callable[[Board, str], str] = lambda board, output: output
    usage: Usage = field(default_factory=Usage)
    trials: dict[Board, Trial] = field(default_factory=dict)
    """Those in which the program answered."""

    def seeing(self, preamble: str, answer_in: Callable[[Board, str], str]) -> "Tester":
        return replace(self, preamble=preamble, answer_in=answer_in, trials={})

    def confirm_answer(self, board: Board) -> bool:
        """Whether a verdict may rest on the board's answer. If not, all that was judged is forgotten."""
        if self.puzzle.confirm(board):
            return True
        self.answers.clear()
        self.trials.clear()
        return False

    @property
    def brief_seconds(self) -> float:
        """A time limit for tries that will probably hang: well above what any answer took."""
        slowest = self.usage.slowest_answer
        return min(self.limits.seconds, max(0.1, 3 * slowest) if slowest else 0.5)

    def fresh(self, board: Board, seconds: float | None = None) -> Trial:
        """One try in a new process, with no other beside it to slow it down."""
        return self.each([board], seconds, fresh=True)[0]

    def each(self, boards: Iterable[Board], seconds: float | None = None, fresh: bool = False) -> list[Trial]:
        """In the order in which they end."""
        trials: list[Trial] = []

        def keep(trial: Trial) -> bool:
            trials.append(trial)
            return False

        self.search(boards, keep, None, seconds, fresh)
        return trials

    def search(
        self,
        boards: Iterable[Board],
        is_hit: Callable[[Trial], bool],
        deadline: Deadline | None = None,
        seconds: float | None = None,
        fresh: bool = False,
    ) -> tuple[Trial | None, int]:
        """The first hit in the order of `boards`, and the number of boards up to and including it."""

        def attempt(worker: Worker, board: Board, cancelled: Callable[[], bool]) -> Trial:
            if not fresh and (known := self.trials.get(board)):
                return known
            limits = self.puzzle.limits_on(
                board, replace(self.limits, seconds=seconds or self.limits.seconds)
            )
            limits = replace(limits, seconds=limits.seconds * limits_in(board))
            run = worker.run((self.preamble + str(board)).encode(), limits, cancelled, warm=not fresh)
            return self._recorded(self._judged(board, run))

        return FirstHit(boards, attempt, is_hit, deadline or Deadline()).run(
            self.program.workers, self.tracker.report
        )

    def _judged(self, board: Board, run: Run) -> Trial:
        output = self.answer_in(board, decode_output(run.output))
        if ending := describe_ending(run):
            return Trial(board, run, output, ending.verdict, ending.kind, ending.sentence)
        is_known = output == self.answers.get(board)
        fault = None if is_known else self.puzzle.check(board, output, Deadline(DEFAULT_SECONDS))
        if run.seconds > (limit := self.limits.seconds * limits_in(board)):
            message = _SLOW_AND_WRONG if fault else _SLOW if self.puzzle.has_answer(board) else _JUST_SLOW
            reason = _(message).format(seconds=run.seconds, limit=limit)
            return Trial(board, run, output, "TLE", SLOW, reason, fault)
        if fault:
            return Trial(board, run, output, "WA", fault.kind, fault.message, fault)
        return Trial(board, run, output, "AC")

    def _recorded(self, trial: Trial) -> Trial:
        run, usage = trial.run, self.usage
        self.tracker.done += 1
        usage.total_seconds += run.seconds
        if trial.answered:
            seconds = run.seconds / limits_in(trial.board)
            usage.slowest_answer = max(usage.slowest_answer, seconds)
            if not run.warm:
                usage.seconds = max(usage.seconds, seconds)
                usage.megabytes = max(usage.megabytes, run.megabytes)
            has_room = len(self.trials) < _MOST_REMEMBERED or seconds >= usage.slowest_answer
            if has_room and len(run.output) < _LONGEST_REMEMBERED:
                self.trials[trial.board] = trial
        return trial
