"""Look for a failure, and believe only what a fresh process shows.

The clock never decides a verdict: every standard board is tried, however long that takes. It can only cut the
extra boards short, and a note then says how many were tried.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import chain, islice, takewhile, tee

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Origin
from gridcoach.core.text import words_in
from gridcoach.core.values import Board
from gridcoach.judge.boards import hunted_boards, is_tiny, standard_boards
from gridcoach.judge.overtime import TOO_SLOW, Overtime, look_into
from gridcoach.judge.shrink import STOPPED_EARLY
from gridcoach.judge.tester import GRACE_SECONDS, Tester, Trial
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import subject_of

# The extra boards may use this much of the program's CPU time, and of the clock if it sleeps or starves.
EXTRA_CPU_SECONDS, EXTRA_CLOCK_SECONDS = 10.0, 40.0
# While fresh runs come this near a limit, the next heaviest boards are run afresh too.
_NEAR_A_LIMIT, _MOST_WEIGHED = 0.6, 24
_REPEATS, _MOST_REPEATS, _REPEAT_SECONDS = 2, 300, 10.0
# So many processes show both sides of a program that a seed sends wrong in a third or in two thirds of them.
_SEEDS, _SEEDS_SECONDS = 12, 3.0
# `through` remembers its boards, and a long hunt has millions.
_HUNT_BATCH = 5000
_LONGEST_KEPT = 4

_TOO_SLOW = N_(
    "Too slow: the program ends on smaller boards, but on this one it was stopped after {seconds:g} s. "
    "The limit is {limit:g} s."
)
VARIES = N_(
    "The program's output varies: on this board it failed in one run and passed in another. "
    "Look for a variable with no first value, the order of a set, or chance."
)


@dataclass
class FailureSearch:
    """`origins` counts the boards up to and including the failure."""

    tester: Tester
    submission: Submission | None = None
    """With it, the first run past the time limit is looked into."""
    may_change_board: bool = True
    reruns: bool = True
    """Whether a run past the time limit gets a second chance."""
    overtime: Overtime | None = None
    origins: Counter[Origin] = field(default_factory=Counter)
    failure: Trial | None = None
    repeatable: bool = True
    notes: list[str] = field(default_factory=list)
    longest: list[Board] = field(default_factory=list)
    """The few longest boards that were tried, the very longest first."""
    most_lines: int = 0
    heaviest: list[Board] = field(default_factory=list)
    """The puzzle's largest boards, as far as they were tried."""
    is_beyond_the_reference: bool = False
    """Whether the failure is on one of the largest boards, where the reference did no better."""
    _counted: set[int] = field(default_factory=set)

    @property
    def tried(self) -> int:
        return self.origins.total()

    @property
    def most_values(self) -> int:
        return max(map(_length, self.longest), default=0)

    @property
    def endless_line(self) -> int | None:
        runaway = self.overtime.runaway if self.overtime else None
        return runaway.line if runaway else None

    def standard(self, passed: Collection[Board] = ()) -> None:
        boards = [board for board in standard_boards(self.tester.puzzle) if board not in passed]
        self.tester.tracker.begin("testing", len(boards) + self.tester.puzzle.extra_count)
        self.through(boards)

    def extra(self, boards: Iterable[Board]) -> None:
        tester, standard = self.tester, self.tester.puzzle.standard_boards
        before, allowed = self.tried, tester.usage.total_seconds + EXTRA_CPU_SECONDS
        affordable = takewhile(lambda board: tester.usage.total_seconds < allowed, boards)
        self.through(affordable, deadline := Deadline(EXTRA_CLOCK_SECONDS))
        is_spent = deadline.left <= 0 or tester.usage.total_seconds >= allowed
        extra, total = self.tried - before, tester.puzzle.extra_count
        self.weigh_the_heaviest()
        if not self.failure and is_spent and extra < total:
            message = _(
                "All {standard} standard boards passed, and the first {extra} of the {total} extra ones. "
                "The rest were left out to save time; hunt tries more."
            )
            self.notes.append(message.format(standard=len(standard), extra=extra, total=total))

    def largest(self) -> None:
        """In fresh processes, since these are the boards on which time and memory count."""
        tester = self.tester
        for boards in () if self.failure else tester.puzzle.largest_boards(tester.tracker.report):
            self.heaviest += boards
            if any(tester.puzzle.is_doubtful(board, "TLE") for board in boards):
                # Such a run is not worth a second wait, or a search for its cause.
                self.submission, self.reruns = None, False
            self.through(boards, fresh=True, only_new=True)
            if failure := self.failure:
                self.is_beyond_the_reference = tester.puzzle.is_doubtful(failure.board, failure.verdict)
                return

    def through(
        self,
        boards: Iterable[Board],
        deadline: Deadline | None = None,
        fresh: bool = False,
        only_new: bool = False,
    ) -> None:
        """With `only_new`, a board that was tried before is not counted again."""
        remaining = iter(boards)
        while not self.failure:
            # Other workers run ahead of a suspect, so their boards come round again if it is cleared.
            ahead, behind = tee(remaining)
            suspect, count = self.tester.search(ahead, lambda trial: trial.failed, deadline, fresh=fresh)
            tried = list(islice(behind, count))
            new = {key: board for board in tried if (key := hash(board)) not in self._counted}
            self._counted.update(new)
            self.origins.update(map(self.tester.puzzle.origin, new.values() if only_new else tried))
            self.longest = nlargest(_LONGEST_KEPT, dict.fromkeys([*self.longest, *tried]), key=_length)
            self.most_lines = max(self.most_lines, *(str(board).count("\n") for board in tried), 0)
            if suspect is None:
                return
            self.failure = self._confirmed(suspect)
            remaining = behind

    def hunt(self, seconds: float, seed: int | None) -> None:
        boards, deadline = hunted_boards(self.tester.puzzle, seed), Deadline(seconds)
        while not self.failure and deadline.left > 0:
            self.through(islice(boards, _HUNT_BATCH), deadline)
            self._counted.clear()
        self.weigh_the_heaviest()

    def weigh_the_heaviest(self) -> None:
        """A warm run leaves out start-up, so time and memory are judged in fresh processes."""
        tester, origins = self.tester, self.origins.copy()
        warm = [trial for trial in tester.trials.values() if trial.run.warm]
        by_time = sorted(warm, key=lambda trial: trial.run.seconds, reverse=True)
        by_memory = sorted(warm, key=lambda trial: (trial.board.size, trial.run.megabytes), reverse=True)
        boards = dict.fromkeys(trial.board for trial in chain(*zip(by_time, by_memory, strict=True)))
        heaviest = islice(boards, _MOST_WEIGHED)
        while not self.failure and (batch := list(islice(heaviest, 4))):
            self.through(batch, fresh=True)
            usage, limits = tester.usage, tester.limits
            if max(usage.seconds / limits.seconds, usage.megabytes / limits.megabytes) < _NEAR_A_LIMIT:
                break
        self.origins = origins

    def of_one_case(self, failure: Trial, submission: Submission) -> Trial:
        """A run of many cases is not looked into, but the one that it was narrowed to is."""
        if failure.verdict == "TLE":
            self.submission = submission
            failure = self.failure = self._looked_into(failure, confirm=lambda late: late)
        return failure

    def _confirmed(self, suspect: Trial) -> Trial | None:
        tester, board = self.tester, suspect.board
        if not tester.confirm_answer(board):
            suspect = tester.fresh(board)
            if not suspect.failed or not tester.confirm_answer(board):
                return None
        if suspect.verdict == "TLE":
            again = self._looked_into(suspect, self._rerun) if self.reruns else suspect
            return again if again.failed else None
        trials = tester.each([board] * _REPEATS, fresh=True) + ([] if suspect.run.warm else [suspect])
        failures = sorted(
            (trial for trial in trials if trial.failed), key=lambda trial: trial.verdict == "TLE"
        )
        if not failures:
            return self._disowned(suspect)
        if failures[0].verdict == "TLE":
            return self._confirmed(failures[0]) or self._disowned(suspect)
        if len(failures) < len(trials) or self._passes_under_another_seed(board):
            self._note_varying()
        return failures[0]

    def _passes_under_another_seed(self, board: Board) -> bool:
        boards = [board] * _SEEDS if self.tester.program.is_seeded else []
        passed, _count = self.tester.search(
            boards, lambda trial: not trial.failed, Deadline(_SEEDS_SECONDS), fresh=True
        )
        return passed is not None

    def _disowned(self, suspect: Trial) -> Trial | None:
        """Either the warm run misled, as it will again, or the program is only sometimes wrong."""
        tester, board = self.tester, suspect.board
        tester.trials.pop(board, None)
        misleads = tester.each([board])[0].fails_like(suspect)
        tester.program.stop_warm_runs()
        for known in [known for known, trial in tester.trials.items() if trial.failed and trial.run.warm]:
            del tester.trials[known]
        # A host that drew an unlucky seed repeats its failure too.
        repeats = _MOST_REPEATS if not misleads else 2 * _SEEDS if tester.program.is_seeded else 0
        failure, _count = tester.search(
            [board] * repeats,
            lambda trial: trial.fails_like(suspect),
            Deadline(_REPEAT_SECONDS),
            fresh=True,
        )
        if failure:
            self._note_varying()
        return failure

    def _note_varying(self) -> None:
        self.repeatable = False
        self.notes.append(_(VARIES))

    def _rerun(self, late: Trial) -> Trial:
        """A busy machine can make one run slow."""
        tester = self.tester
        is_ample = is_tiny(tester.puzzle, late.board) and tester.limits.seconds > GRACE_SECONDS
        return tester.fresh(late.board, tester.limits.seconds + (0 if is_ample else GRACE_SECONDS))

    def _looked_into(self, late: Trial, confirm: Callable[[Trial], Trial]) -> Trial:
        tester, limit = self.tester, self.tester.limits.seconds
        if self.submission and not self.overtime:
            subject, done = subject_of(self.submission) if late.kind == "time" else None, tester.tracker.done
            self.overtime = look_into(tester, late.board, subject, self.may_change_board)
            tester.tracker.done = done
            if plainer := self._plainer_failure(late, self.overtime):
                return plainer
        again = confirm(late)
        if again.kind == "time" and self.overtime and self.overtime.explains(late.board, limit):
            reason = _(_TOO_SLOW).format(seconds=again.run.limits.seconds, limit=limit)
            again = replace(again, kind=TOO_SLOW, reason=reason)
        count = len(self.overtime.right) if self.overtime and tester.puzzle.has_oracle else 0
        if again.verdict == "TLE" and count > 1:
            self.notes.append(_("Its answers are right on the {count} smallest boards.").format(count=count))
        return again

    def _plainer_failure(self, late: Trial, found: Overtime) -> Trial | None:
        """A wrong answer or an endless loop on a small board says more than a slow run on a large one."""
        other = found.other if self.may_change_board else None
        if other and other.verdict != "TLE" and (wrong := self._confirmed(other)):
            self.notes.append(_("On a larger board, the program also ran past the time limit."))
            return wrong
        if not found.runaway or not found.runaway.failure:
            return None
        self.tester.usage.seconds = max(self.tester.usage.seconds, late.run.seconds)
        self.notes += [] if found.runaway.is_minimal else [_(STOPPED_EARLY)]
        return found.runaway.failure


def _length(board: Board) -> int:
    return words_in(str(board))
