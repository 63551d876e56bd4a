"""Build a program, look for a board that it fails on, and explain the failure."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.follow import Failure, follow, stray_access
from gridcoach.judge.boards import Schedule, standard_boards
from gridcoach.judge.investigation import investigate
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Report
from gridcoach.judge.tester import Tester
from gridcoach.judge.testing import Testing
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
            program = cleanup.enter_context(built(submission, limits.megabytes))
        if program.build_errors is not None:
            report.verdict, report.errors = "CE", program.build_errors
            report.reason = _("The program does not compile.")
        else:
            testing = Testing(Tester(puzzle, program, limits, tracker, schedule.answers))
            _test(testing, schedule, submission, plan)
            report.cases, report.notes = testing.tried, testing.notes
            report.seconds, report.megabytes = testing.tester.usage.seconds, testing.tester.usage.megabytes
            report.passed_standard_boards = plan.is_whole and not testing.failure
            if testing.failure and investigate(testing, testing.failure, report, not plan.boards):
                _follow(report, submission, program.warnings, tracker)
        report.notes += program.notes(str(puzzle.witnesses[0]).encode(), limits)
    return report


def limits_for(puzzle: Puzzle[Any], language: Language | None, time_limit: float | None = None) -> Limits:
    time_factor, time_sum = language.time_bonus if language and puzzle.language_bonus else (1, 0)
    memory_factor, memory_sum = language.memory_bonus if language else (1, 0)
    seconds = time_limit or puzzle.limits.seconds * time_factor + time_sum
    return Limits(seconds, puzzle.limits.megabytes * memory_factor + memory_sum)


def _test(testing: Testing, schedule: Schedule, submission: Submission, plan: Plan) -> None:
    tester, puzzle = testing.tester, testing.tester.puzzle
    if plan.first:
        tester.tracker.begin("retrying", len(plan.first))
        testing.through(plan.first, fresh=True)
    if testing.failure:
        return
    if plan.boards:
        tester.tracker.begin("testing", len(plan.boards))
        testing.through(plan.boards, fresh=True)
        if not all(map(puzzle.within_limits, [testing.failure.board] if testing.failure else plan.boards)):
            testing.notes.append(
                _("This board is outside the contest's limits, so a right program may fail on it.")
            )
    elif plan.hunt_seconds is not None:
        tester.tracker.begin("testing")
        puzzle.prepare_for_many()
        testing.hunt(plan.hunt_seconds, plan.seed)
    else:
        testing.standard()
        if not testing.failure:
            with ThreadPoolExecutor(1) as pool:
                notes = pool.submit(
                    stray_access, submission, tester.limits, standard_boards(puzzle), Deadline()
                )
                testing.extra(schedule.extra)
            testing.notes += [] if testing.failure else notes.result()


def _follow(report: Report, submission: Submission, warnings: str, tracker: Tracker) -> None:
    found = report.counterexample
    assert found
    tracker.begin("following")
    failure = Failure(found.board, report.verdict, found.got, report.errors, warnings)
    deadline = Deadline(on_progress=lambda done: tracker.report())
    report.findings = follow(report.puzzle, submission, report.limits, failure, deadline)
    report.notes += report.findings.notes
    if report.no_misreading_fits and not report.broken_rules and not report.location:
        report.notes.append(_("No known misreading fits how this program behaves."))
