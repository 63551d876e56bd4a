"""Build a program, look for a board that it fails on, and explain the failure."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from typing import Any

from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.judge.boards import Schedule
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
        with schedule.solving_ahead() if not plan.boards and plan.hunt_seconds is None else nullcontext():
            program = cleanup.enter_context(built(submission, limits.megabytes))
        if program.build_errors is not None:
            report.verdict, report.errors = "CE", program.build_errors
            report.reason = _("The program does not compile.")
        else:
            testing = _tested(Tester(puzzle, program, limits, tracker, schedule.answers), schedule, plan)
            report.cases, report.notes = testing.tried, testing.notes
            report.seconds, report.megabytes = testing.tester.usage.seconds, testing.tester.usage.megabytes
            if testing.failure:
                investigate(testing, testing.failure, report, may_change_board=not plan.boards)
            else:
                report.passed_standard_boards = not plan.boards and plan.hunt_seconds is None
        report.notes += program.notes(str(puzzle.witnesses[0]).encode(), limits)
    return report


def limits_for(puzzle: Puzzle[Any], language: Language | None, time_limit: float | None = None) -> Limits:
    time_factor, time_sum = language.time_bonus if language and puzzle.language_bonus else (1, 0)
    memory_factor, memory_sum = language.memory_bonus if language else (1, 0)
    seconds = time_limit or puzzle.limits.seconds * time_factor + time_sum
    return Limits(seconds, puzzle.limits.megabytes * memory_factor + memory_sum)


def _tested(tester: Tester, schedule: Schedule, plan: Plan) -> Testing:
    testing, puzzle = Testing(tester), tester.puzzle
    if plan.first:
        tester.tracker.begin("retrying", len(plan.first))
        testing.through(plan.first, fresh=True)
    if testing.failure:
        return testing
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
        testing.everything(schedule)
    return testing
