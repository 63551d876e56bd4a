"""Build a program, look for a board that it fails on, and explain the failure."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.follow import Failure, Findings, follow, stray_access
from gridcoach.judge.boards import Schedule, is_tiny, standard_boards
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import investigate
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Report
from gridcoach.judge.tester import Tester
from gridcoach.run.languages import Language
from gridcoach.run.program import built
from gridcoach.run.submission import Submission


@dataclass(frozen=True)
class Plan:
    """By default, the standard and extra boards. `boards` or a hunt take their place."""

    time_limit: float | None = None
    boards: Sequence[Board] = ()
    first: Sequence[Board] = ()
    """Boards to try before all others, such as the one that failed last."""
    hunt_seconds: float | None = None
    seed: int | None = None

    @property
    def is_whole(self) -> bool:
        return not self.boards and self.hunt_seconds is None


def judge(
    puzzle: Puzzle[Any],
    submission: Submission,
    plan: Plan,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> Report:
    """`on_progress` is called from this thread, and may raise to cancel."""
    language, tracker = submission.language, Tracker(on_progress)
    limits = limits_for(puzzle, language, plan.time_limit)
    report = Report(submission.name, puzzle, language.name if language else None, limits, seed=plan.seed)
    report.text = decode_source(read_bytes(submission.name)) if language else None
    tracker.begin("building")
    schedule = Schedule(puzzle)
    with ExitStack() as cleanup:
        with schedule.solving_ahead() if plan.is_whole else nullcontext():
            program = cleanup.enter_context(built(submission, limits.megabytes, on_wait=tracker.report))
        if program.build_errors is not None:
            report.verdict, report.errors = "CE", program.build_errors
            report.reason = _("The program does not compile.")
        else:
            search = FailureSearch(Tester(puzzle, program, limits, tracker, schedule.answers))
            _test(search, schedule, submission, plan)
            report.cases, report.notes = search.tried, search.notes
            report.seconds, report.megabytes = search.tester.usage.seconds, search.tester.usage.megabytes
            report.passed_standard_boards = plan.is_whole and not search.failure
            if search.failure and investigate(search, search.failure, report, not plan.boards):
                _follow(report, submission, program.warnings, tracker, search.repeatable)
        found = report.counterexample
        if (
            found
            and (report.verdict, report.language) == ("TLE", "Python")
            and not is_tiny(puzzle, found.board)
        ):
            report.notes.append(_("PyPy is often fast enough where Python is not. Add --pypy to try it."))
        report.notes += program.notes(str(puzzle.witnesses[0]).encode(), limits)
    return report


def limits_for(puzzle: Puzzle[Any], language: Language | None, time_limit: float | None = None) -> Limits:
    limits = language.limits(puzzle.limits, puzzle.language_bonus) if language else puzzle.limits
    return Limits(time_limit or limits.seconds, limits.megabytes)


def _test(search: FailureSearch, schedule: Schedule, submission: Submission, plan: Plan) -> None:
    tester, puzzle = search.tester, search.tester.puzzle
    if plan.first:
        tester.tracker.begin("retrying", len(plan.first))
        search.through(plan.first, fresh=True)
    if search.failure:
        return
    if plan.boards:
        tester.tracker.begin("testing", len(plan.boards))
        search.through(plan.boards, fresh=True)
        if not all(map(puzzle.within_limits, [search.failure.board] if search.failure else plan.boards)):
            search.notes.append(
                _("This board is outside the contest's limits, so a right program may fail on it.")
            )
    elif plan.hunt_seconds is not None:
        tester.tracker.begin("testing")
        puzzle.prepare_for_many()
        search.hunt(plan.hunt_seconds, plan.seed)
    else:
        search.standard()
        if not search.failure:
            with _checked_meanwhile(submission, tester) as notes:
                search.extra(schedule.extra)
                search.notes += [] if search.failure else notes.result()


@contextmanager
def _checked_meanwhile(submission: Submission, tester: Tester) -> Iterator[Future[list[str]]]:
    """The notes on reading outside an array, which need a second build. Leaving gives up on them."""
    left = threading.Event()

    def stop_once_left(fraction: float | None) -> None:
        if left.is_set():
            raise CancelledError

    boards = standard_boards(tester.puzzle)
    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(
                stray_access, submission, tester.limits, boards, Deadline(on_progress=stop_once_left)
            )
        finally:
            left.set()


def _follow(
    report: Report, submission: Submission, warnings: str, tracker: Tracker, repeatable: bool
) -> None:
    found = report.counterexample
    assert found
    tracker.begin("following")
    failure = Failure(found.board, report.verdict, found.got, report.errors, warnings)
    deadline = Deadline(on_progress=lambda done: tracker.report())
    report.findings = follow(report.puzzle, submission, report.limits, failure, deadline)
    if not repeatable and report.broken_rules:
        # Each run that was followed may have gone its own way, so what they show together is no evidence.
        report.findings = Findings()
    report.notes += report.findings.notes
    if report.no_misreading_fits and not report.broken_rules and not report.location:
        report.notes.append(_("No known misreading fits how this program behaves."))
