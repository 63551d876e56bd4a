"""Build a program, look for a board that it fails on, and explain the failure."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from gridcoach.core.cases import as_batch
from gridcoach.core.deadline import Deadline
from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.material import is_starter
from gridcoach.core.puzzle import MOST_OUTPUT_MEGABYTES, Limits, Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.follow import stray_access
from gridcoach.judge.boards import Schedule, standard_boards
from gridcoach.judge.cases import name_the_variable, narrow
from gridcoach.judge.endless import ENDLESS
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.following import add_findings, first_hint
from gridcoach.judge.investigation import describe, investigate
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Report, Source
from gridcoach.judge.slowness import explain_slowness, may_be_slow
from gridcoach.judge.tester import Tester
from gridcoach.judge.twins import note_twin
from gridcoach.run.languages import Language
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

# The shortest standard boards are offered as samples, for a fault that random boards seldom show.
_OTHER_BOARDS = 80
# A change to an endless program often leaves it endless. What passes within this passes any longer limit.
_HINT_SECONDS = 1.5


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

    @property
    def is_whole(self) -> bool:
        return not self.boards and self.hunt_seconds is None


def judge(
    puzzle: Puzzle[Any],
    submission: Submission,
    plan: Plan,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_news: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Both callbacks are called from this thread, and may raise to cancel.

    `on_news` gets the report while it is unfinished, with its verdict and board.
    """
    tracker, report = Tracker(on_progress), _new_report(puzzle, submission, plan)
    submission = _framed(submission, report)
    with _searched(report, submission, plan, tracker) as search:
        if search is None or (failure := search.failure) is None:
            note_twin(report)
            return report
        if puzzle.is_built_in and is_starter(puzzle, report.text or "", report.in_cases):
            describe(search.tester, failure, report)
            report.notes.append(_("Nothing is written yet: this is the starter file, as it was made."))
            return report
        if report.in_cases:
            if not narrow(search, report, not plan.boards):
                if report.carry_over:
                    on_news(report)
                    name_the_variable(search, report, submission)
                return report
            submission = replace(submission, cases="one", dialect=search.tester.program.dialect)
            failure = search.of_one_case(search.failure or failure, submission)
        tester = investigate(search, failure, report, not plan.boards)
        note_twin(report, tester or search.tester)
        shown = report.counterexample.board if report.counterexample else failure.board
        if failure.board in plan.examples and shown not in plan.examples:
            report.notes.append(_("It also fails one of the inputs that you gave."))
        submission = replace(submission, dialect=search.tester.program.dialect)
        if tester:
            on_news(report)
            others = [failure.board, *report.puzzle.standard_boards[:_OTHER_BOARDS]]
            endless_line = search.endless_line if report.verdict != "WA" else None
            # Where several answers are right, a right program may part from the reference too.
            reference = None if puzzle.has_checker else plan.reference
            add_findings(report, submission, tester, others, reference, endless_line)
        if search.overtime and may_be_slow(report, failure):
            if not tester:
                on_news(report)
            explain_slowness(report, submission, search.tester, search.overtime, failure)

    def judged(changed: Submission) -> Report:
        is_capped = failure.kind == ENDLESS and report.limits.seconds > _HINT_SECONDS
        seconds = _HINT_SECONDS if is_capped else plan.time_limit
        late = [search.overtime.board] if search.overtime else []
        whole = Plan(seconds, first=[failure.board, *late, *plan.boards], examples=plan.examples)
        blank = _new_report(puzzle, changed, whole)
        changed = _framed(changed, blank)
        with _searched(blank, changed, whole, tracker.as_one_phase(), adds_notes=False) as again:
            return replace(blank, verdict=again.failure.verdict) if again and again.failure else blank

    # A program with debug prints would fail the whole judge for those alone.
    if report.findings and report.findings.mended and tester is search.tester:
        tracker.begin("hinting")
        report.hint = first_hint(report, submission, judged)
        report.findings = report.findings.with_proof(report.hint.line) if report.hint else report.findings
    return report


def _framed(submission: Submission, report: Report) -> Submission:
    if report.framing:
        return replace(submission, cases="many", framing=report.framing)
    return replace(submission, cases=None)


def _new_report(puzzle: Puzzle[Any], submission: Submission, plan: Plan) -> Report:
    language = submission.language
    limits = limits_for(puzzle, language, plan.time_limit)
    text = decode_source(read_bytes(submission.name)) if language else None
    report = Report(
        submission.name, puzzle, language.name if language else None, limits, text, seed=plan.seed
    )
    report.framing = puzzle.framing if isinstance(puzzle, ManyCases) else None
    if plan.reference:
        path = plan.reference.name
        report.reference = Source(path, decode_source(read_bytes(path)) if plan.reference.language else "")
    return report


@contextmanager
def _searched(
    report: Report, submission: Submission, plan: Plan, tracker: Tracker, adds_notes: bool = True
) -> Iterator[FailureSearch | None]:
    """The search for a failure, while the program is still built. None if it does not build."""
    puzzle, limits = report.puzzle, report.limits
    tracker.begin("building")
    schedule = Schedule(puzzle)
    with ExitStack() as cleanup:
        with schedule.solving_ahead() if plan.is_whole else nullcontext():
            program = cleanup.enter_context(built(submission, limits.megabytes, on_wait=tracker.report))
        search = None
        if program.build_errors is not None:
            report.verdict, report.errors = "CE", program.build_errors
            report.reason = _("The program does not compile.")
        else:
            checked = replace(submission, dialect=program.dialect) if adds_notes else None
            tester = Tester(puzzle, program, limits, tracker, schedule.answers)
            search = FailureSearch(tester, None if report.in_cases else checked, not plan.boards, adds_notes)
            _test(search, schedule, checked, plan)
            report.cases, report.origins, report.notes = search.tried, search.origins, search.notes
            report.guessed_format = puzzle.guessed_format if search.origins["guessed"] else ""
            report.seconds, report.megabytes = search.tester.usage.seconds, search.tester.usage.megabytes
            report.passed_standard_boards = plan.is_whole and not search.failure
            if adds_notes and not search.failure:
                report.untried = puzzle.untried(search.most_lines, search.most_values)
                report.notes += _stack_notes(search, plan)
        yield search
        if adds_notes:
            report.notes += [*program.notes(str(report.puzzle.witnesses[0]).encode(), limits), *puzzle.notes]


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


def _test(search: FailureSearch, schedule: Schedule, checked: Submission | None, plan: Plan) -> None:
    """`checked` is the source to check for undefined behaviour, once it has passed the standard boards."""
    tester, puzzle = search.tester, search.tester.puzzle
    first = dict.fromkeys(
        as_batch(board, puzzle.framing) if isinstance(puzzle, ManyCases) else board for board in plan.first
    )
    examples = {} if plan.boards else dict.fromkeys(board for board in plan.examples if board not in first)
    if tester.program.opens_files and not puzzle.is_built_in:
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
        search.standard(first | examples)
        if not search.failure:
            with _checked_meanwhile(checked, tester) if checked else nullcontext() as notes:
                search.extra(schedule.extra)
                search.largest()
                search.notes += notes.result() if notes and not search.failure else []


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
            yield pool.submit(stray_access, submission, boards, Deadline(on_progress=stop_once_left))
        finally:
            left.set()
