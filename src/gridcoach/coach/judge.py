"""Build a program, look for a board that it fails on, and coach from there."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from gridcoach.coach.coaching import Stage, coach
from gridcoach.coach.examiner import Examiner, Search
from gridcoach.coach.report import Report
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board
from gridcoach.run.languages import Language
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

# Every program gets the course's cases. One that starts quickly gets more, as far as the time goes.
CASES_SECONDS, EXTRA_SECONDS, EXTRA_BOARDS = 20.0, 10.0, 1500
# A run past the time limit is repeated with this much more, to tell a slow program from an endless one.
GRACE_SECONDS = 2.5


class Plan(NamedTuple):
    """By default the standard tests; with `board`, that one alone; with `hunt_seconds`, fresh boards."""

    time_limit: float | None = None
    board: Board | None = None
    hunt_seconds: float | None = None
    seed: int | None = None


def judge(
    puzzle: Puzzle[Any], submission: Submission, plan: Plan, show: Callable[[str], None] = lambda text: None
) -> Report:
    course, language = puzzle, submission.language
    limits = _allowance(course, language, plan.time_limit)
    report = Report(submission.name, puzzle.name, language.name if language else None, limits, seed=plan.seed)
    stage = Stage(_("Testing"))
    with built(submission, limits.megabytes) as program:
        if program.build_errors is not None:
            report.verdict, report.errors = "CE", program.build_errors
            report.reason = _("The program does not compile.")
        else:
            examiner = Examiner(puzzle, program, limits, lambda: show(f"{stage.name}: {examiner.started}"))
            failure, report.cases = _find_failure(examiner, course, plan, report)
            report.seconds, report.megabytes = examiner.slowest, examiner.largest
            if failure:
                coach(examiner, course, failure, report, stage, shrinks=plan.board is None)
        if "-Wreturn-type" in program.warnings and report.verdict != "AC":
            report.notes.append(
                _(
                    "The compiler warns that a function can end without returning its value. "
                    "With -O2, that alone can crash or hang a program."
                )
            )
        report.notes += program.notes(str(course.witnesses[0]).encode(), limits)
    return report


def _allowance(course: Puzzle[Any], language: Language | None, time_limit: float | None) -> Limits:
    limits = course.limits
    time_factor, time_sum = language.time_bonus if language and course.language_bonus else (1, 0)
    memory_factor, memory_sum = language.memory_bonus if language else (1, 0)
    return Limits(
        time_limit or limits.seconds * time_factor + time_sum, limits.megabytes * memory_factor + memory_sum
    )


def _find_failure(examiner: Examiner, course: Puzzle[Any], plan: Plan, report: Report) -> Search:
    if plan.board is not None:
        if not course.within_limits(plan.board):
            report.notes.append(
                _("This board is outside the contest's limits, so a right program may fail on it.")
            )
        return _confirmed(examiner, [plan.board], Deadline())
    if plan.hunt_seconds is not None:
        course.prepare_for_many()
        return _confirmed(examiner, fresh_boards(course, f"hunt {plan.seed}"), Deadline(plan.hunt_seconds))
    cases, extra_deadline = course.standard_boards, Deadline(EXTRA_SECONDS)
    failure, tried = _confirmed(examiner, cases, Deadline(CASES_SECONDS))
    if failure:
        return Search(failure, tried)
    if tried < len(cases):
        message = _(
            "The program is slow, so there was time for only {tried} of the {total} standard boards. "
            "Use hunt to try more."
        )
        report.notes.append(message.format(tried=tried, total=len(cases)))
    failure, more = _confirmed(examiner, extra_boards(course), extra_deadline)
    return Search(failure, tried + more)


def extra_boards(course: Puzzle[Any], count: int = EXTRA_BOARDS) -> Iterator[Board]:
    return islice(fresh_boards(course, "judge"), count)


def fresh_boards(course: Puzzle[Any], seed: str) -> Iterator[Board]:
    random = SeededRandom(seed)
    while True:
        yield course.any_board(random)


def _confirmed(examiner: Examiner, boards: Iterable[Board], deadline: Deadline) -> Search:
    """The first failure. A busy machine can make one run slow, so only a second run makes a TLE."""
    total = 0
    while True:
        failure, tried = examiner.search(boards, lambda trial: trial.failed, deadline)
        total += tried
        if failure and failure.verdict == "TLE":
            limit = examiner.limits.seconds
            failure = examiner.alone(failure.board, limit + GRACE_SECONDS)
            if not failure.failed and failure.run.seconds <= limit:
                boards = boards[tried:] if isinstance(boards, list) else boards
                continue
        return Search(failure, total)
