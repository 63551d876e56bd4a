"""Judge a program: look for an input that it fails on, make that small, and explain the failure."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gridcoach.core.cases import framed
from gridcoach.core.i18n import _
from gridcoach.core.material import is_starter
from gridcoach.core.puzzle import Puzzle
from gridcoach.judge.cases import narrowed
from gridcoach.judge.cause import Cause, Shown
from gridcoach.judge.commands import with_the_command
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import described, investigate
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.proof import Proof
from gridcoach.judge.report import Report
from gridcoach.judge.search import Offer, Plan, searched
from gridcoach.judge.tester import Trial
from gridcoach.judge.twins import with_twin
from gridcoach.judge.unchecked import undecided, with_strays
from gridcoach.locate.findings import Failure
from gridcoach.run.submission import Submission

__all__ = ["Offer", "Plan", "judge"]

# The shortest standard boards are offered as samples, for a fault that random boards seldom show.
_OTHER_BOARDS = 80


def judge(
    puzzle: Puzzle[Any],
    submission: Submission,
    plan: Plan,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_news: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Both callbacks are called from this thread, and may raise to cancel.

    `on_news` gets the report as soon as it has its verdict and its input, if more is to come. That may
    be twice, for a board of `plan.first`.
    """
    tracker = Tracker(on_progress)
    with searched(puzzle, submission, plan, tracker) as (report, search):
        submission = replace(submission, dialect=search.tester.program.dialect) if search else submission
        if search and search.failure:
            if search.failure.board in plan.first and not report.framing:
                # It was made small when it first failed, so its verdict need not wait.
                on_news(described(search.tester, search.failure, report))
            shown = _shown(report, submission, plan, search, search.failure)
        elif search and puzzle.tries_limits_alone and plan.is_whole:
            shown = Shown(
                with_strays(report, search, replace(submission, framing=puzzle.framing)), submission
            )
        else:
            shown = Shown(with_twin(report), submission)
        is_more_to_come = shown.known or shown.report.carry_over or (search and search.overtime)
        if shown.report.verdict != "AC" and (is_more_to_come or plan.offer or plan.adviser):
            on_news(shown.report)
        cause = Cause(shown, _proof(puzzle, submission, plan, tracker, shown))
        report = cause.sought() if plan.is_explained else shown.report
        if search is None:
            return report
        report = undecided(report) if puzzle.tries_limits_alone else report
        # On a witness that it has answered, a program that hangs on others is not waited for.
        witnesses = report.puzzle.witnesses
        sample = str(next(filter(search.tester.trials.__contains__, witnesses), witnesses[0])).encode()
        return report.noting(*search.tester.program.notes(sample, report.limits), *puzzle.notes)


def _shown(
    report: Report, submission: Submission, plan: Plan, search: FailureSearch, failure: Trial
) -> Shown:
    if (built_in := report.puzzle.built_in) and is_starter(built_in, report.text or "", report.in_cases):
        note = _("Nothing is written yet: this is the starter file, as it was made.")
        return Shown(described(search.tester, failure, report).noting(note), submission)
    submission = replace(submission, framing=report.framing)
    if framing := report.framing:
        report = narrowed(search, report, not plan.boards)
        if report.counterexample:
            return Shown(report, submission, search)
        submission = replace(submission, framing=framing.hidden())
        failure = search.of_one_case(search.failure or failure, submission)
        report = report.noting(*search.notes)
    report, tester = investigate(search, failure, report, not plan.boards)
    report = with_the_command(tester, report) if tester is search.tester else report
    report, found = with_twin(report, tester or search.tester), report.counterexample
    if failure.board in plan.examples and found and found.sure.board not in plan.examples:
        report = report.noting(_("It also fails one of the inputs that you gave."))
    if not (tester and found):
        return Shown(report, submission, search, failure)
    # Its hosts hold memory that the copies need, and start again if they are wanted.
    for worker in tester.program.workers:
        worker.close()
    known = Failure(
        found.board,
        found.verdict,
        report.framing.first_answer(found.got) if report.framing else found.got,
        report.errors,
        tester.program.warnings,
        report.misreadings,
        [failure.board, *report.puzzle.standard_boards[:_OTHER_BOARDS]],
        tester.answer_in,
        search.endless_line if report.verdict != "WA" else None,
    )
    return Shown(report, submission, search, failure, known, tester is not search.tester)


def _proof(puzzle: Puzzle[Any], submission: Submission, plan: Plan, tracker: Tracker, shown: Shown) -> Proof:
    report, search = shown.report, shown.search
    failing = [
        each.board
        for each in (
            report.counterexample and report.counterexample.sure,
            shown.failure,
            search and search.overtime,
        )
        if each
    ]
    failing = [framed(board, report.framing) for board in failing]
    return Proof(puzzle, submission, plan, tracker, list(dict.fromkeys(failing)))
