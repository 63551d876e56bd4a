"""Build a program, and look for an input that it fails on."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from gridcoach.core.cases import framed
from gridcoach.core.deadline import Deadline
from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import MOST_OUTPUT_MEGABYTES, Limits, Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.judge.boards import Schedule, standard_boards
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.progress import Tracker
from gridcoach.judge.report import Report, Source
from gridcoach.judge.tester import Tester
from gridcoach.locate.findings import Findings, Mark
from gridcoach.locate.undefined import stray_access
from gridcoach.run.languages import Language
from gridcoach.run.program import built
from gridcoach.run.submission import Submission


@dataclass(frozen=True)
class Offer:
    """A text that may hold a repair."""

    text: str
    name: str
    """With the suffix of a language, it is a source in that language."""


Adviser = Callable[[Report, Callable[[], object]], Offer | None]
"""Gives the next repair to try, or raises `RepairError`. While it waits, it calls what it is given."""


@dataclass(frozen=True)
class Plan:
    """By default, the standard and extra boards. `boards` or a hunt take their place."""

    time_limit: float | None = None
    boards: Sequence[Board] = ()
    first: Sequence[Board] = ()
    """Boards to try before all others, such as the one that failed last."""
    hunt_seconds: float | None = None
    seed: int | None = None
    examples: Sequence[Board] = ()
    """The tests of a learner's own problem, which follow `first` unless there are `boards`."""
    reference: Submission | None = None
    """A program beside which a failing one is followed."""
    offer: Offer | None = None
    """It is tried before our own edits."""
    adviser: Adviser | None = None
    """It is asked only if they find no repair."""
    is_explained: bool = True
    """If not, a verdict and a small input are all that is wanted."""

    @property
    def is_whole(self) -> bool:
        return not self.boards and self.hunt_seconds is None


@contextmanager
def searched(
    puzzle: Puzzle[Any], submission: Submission, plan: Plan, tracker: Tracker, reruns: bool = True
) -> Iterator[tuple[Report, FailureSearch | None]]:
    """A report with its figures, and the search, while the program is still built. None if it does not build.

    A changed copy gets only its verdict. With `reruns`, a run past the time limit gets a second chance.
    """
    report, is_thorough = _new_report(puzzle, submission, plan), not submission.is_changed
    submission = replace(submission, framing=puzzle.framing)
    tracker.begin("building")
    schedule = Schedule(puzzle)
    with ExitStack() as cleanup:
        with schedule.solving_ahead() if plan.is_whole else nullcontext():
            program = cleanup.enter_context(
                built(submission, report.limits.megabytes, on_wait=tracker.report)
            )
        if program.build_errors is not None:
            failed = replace(
                report, verdict="CE", errors=program.build_errors, reason=_("The program does not compile.")
            )
            yield failed.noting(*program.notes(b"", report.limits), *puzzle.notes), None
            return
        checked = replace(submission, dialect=program.dialect) if is_thorough else None
        tester = Tester(puzzle, program, report.limits, tracker, schedule.answers)
        search = FailureSearch(tester, None if report.in_cases else checked, not plan.boards, reruns)
        strays = _test(search, schedule, checked, plan)
        report = replace(
            report,
            origins=dict(search.origins),
            guessed_format=puzzle.guessed_format if search.origins["guessed"] else "",
            seconds=tester.usage.seconds,
            megabytes=tester.usage.megabytes,
            passed_standard_boards=plan.is_whole and not search.failure,
        ).noting(*search.notes)
        if not search.failure:
            untried = puzzle.untried(search.most_lines, search.most_values)
            report = replace(report, untried=untried, findings=Findings(asides=strays)).noting(
                *(_stack_notes(search, plan) if is_thorough else ())
            )
        yield report, search


def _new_report(puzzle: Puzzle[Any], submission: Submission, plan: Plan) -> Report:
    def text_of(each: Submission) -> str | None:
        return decode_source(read_bytes(each.name)) if each.language else None

    language, reference = submission.language, plan.reference
    return Report(
        submission.name,
        puzzle,
        language.name if language else None,
        limits_for(puzzle, language, plan.time_limit),
        text_of(submission),
        Source(reference.name, text_of(reference) or "") if reference else None,
        plan.seed,
        puzzle.framing,
    )


def _stack_notes(search: FailureSearch, plan: Plan) -> list[str]:
    tester, boards = search.tester, dict.fromkeys([*search.longest, *search.heaviest, *plan.examples[:1]])
    limits = replace(tester.limits, output_megabytes=MOST_OUTPUT_MEGABYTES)
    if not tester.program.overflows_the_exams_stack((str(board).encode() for board in boards), limits):
        return []
    return [
        _(
            "The program crashes with the stack of 1 MB that SWEA gives. Make large arrays global, and "
            "replace deep recursion with a loop."
        )
    ]


def limits_for(puzzle: Puzzle[Any], language: Language | None, time_limit: float | None = None) -> Limits:
    limits = language.limits(puzzle.limits, puzzle.language_bonus) if language else puzzle.limits
    return Limits(time_limit or limits.seconds, limits.megabytes)


def _test(
    search: FailureSearch, schedule: Schedule, checked: Submission | None, plan: Plan
) -> tuple[Mark, ...]:
    """It gives what `checked` does that is undefined, if the program passes the whole judge."""
    tester, puzzle = search.tester, search.tester.puzzle
    first = dict.fromkeys(framed(board, puzzle.framing) for board in plan.first)
    examples = {} if plan.boards else dict.fromkeys(board for board in plan.examples if board not in first)
    if tester.program.opens_files:
        # It is first seen to print, so that a file it writes is not taken for its answer where that is empty.
        known = [*first, *plan.boards, *examples, *puzzle.witnesses]
        if not all(map(puzzle.answer_length, known)):
            tester.each(islice(filter(puzzle.answer_length, known), 1))
    if first:
        tester.tracker.begin("retrying", len(first))
        search.through(first, fresh=True)
    if examples and not search.failure:
        tester.tracker.begin("testing", len(examples))
        search.through(examples, fresh=True)
    if search.failure:
        return ()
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
        search.standard(first | examples)
        if not search.failure:
            checked = None if puzzle.tries_limits_alone else checked
            with _checked_meanwhile(checked, tester) if checked else nullcontext() as strays:
                search.extra(schedule.extra)
                search.largest()
                return strays.result() if strays and not search.failure else ()
    return ()


@contextmanager
def _checked_meanwhile(submission: Submission, tester: Tester) -> Iterator[Future[tuple[Mark, ...]]]:
    """A read outside an array shows only in a second build. Leaving gives up on it."""
    left = threading.Event()

    def stop_once_left(fraction: float | None) -> None:
        if left.is_set():
            raise CancelledError

    boards = standard_boards(tester.puzzle)
    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(stray_access, submission, boards, Deadline(on_progress=stop_once_left))
        finally:
            left.set()
