"""The verdict on a program that has failed nothing, where only its tests had answers to check."""

from contextlib import suppress
from dataclasses import replace

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import described
from gridcoach.judge.report import Report
from gridcoach.locate.findings import Findings, Undefined
from gridcoach.locate.undefined import BOARDS_CHECKED, undefined_on
from gridcoach.run.guard import GuardError
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import subject_of

# A build with sanitizers is many times slower, so it gets only the first few of the largest inputs.
_LARGEST_CHECKED, _SECONDS = 4, 5.0


def with_strays(report: Report, search: FailureSearch, submission: Submission) -> Report:
    """An array that is too small seldom crashes, and here no wrong answer can give it away.

    Many accepted programs stray on every input, so a line that does so on a small one only gets a note.
    """
    tester, subject = search.tester, subject_of(submission)
    small = [board for board in tester.puzzle.witnesses if board not in search.heaviest][:BOARDS_CHECKED]
    large = [*tester.puzzle.standard_boards[-BOARDS_CHECKED:], *search.heaviest[:_LARGEST_CHECKED]]
    boards, deadline = (
        list(dict.fromkeys([*small, *large])),
        Deadline(on_progress=lambda done: tester.tracker.report()),
    )
    checks = []
    with suppress(GuardError):
        checks = undefined_on(subject, boards, deadline, _SECONDS) if subject else []
    usual = {mark.line for marks in checks[: len(small)] for mark in marks}
    for board, marks in zip(boards, checks, strict=False):
        for mark in marks:
            if mark.line not in usual and isinstance(mark.evidence, Undefined) and mark.evidence.is_of_memory:
                reason = _(
                    "On this input, the program uses memory that is not its own, so it may crash or go wrong."
                )
                failure = replace(tester.fresh(board), verdict="RE", reason=reason)
                return replace(described(tester, failure, report), untried="", findings=Findings((mark,)))
    return replace(report, findings=Findings(asides=tuple(mark for marks in checks for mark in marks)[:1]))


def undecided(report: Report) -> Report:
    has_tests = report.origins.get("given") or report.origins.get("joined")
    return replace(report, verdict="UNSURE") if report.verdict == "AC" and not has_tests else report
