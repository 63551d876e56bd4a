"""Judge a program: look for an input that it fails on, make that small, and explain the failure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gridcoach.core.cases import as_batch
from gridcoach.core.i18n import _
from gridcoach.core.material import is_starter
from gridcoach.core.puzzle import Puzzle
from gridcoach.judge.cases import narrowed, with_the_variable
from gridcoach.judge.endless import ENDLESS
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import described, investigate
from gridcoach.judge.locating import with_findings
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.proof import Proof, saved
from gridcoach.judge.repairs import submission_for, with_repair
from gridcoach.judge.report import Report, Source
from gridcoach.judge.search import Offer, Plan, searched
from gridcoach.judge.slowness import may_be_slow, with_timings
from gridcoach.judge.tester import Trial
from gridcoach.judge.twins import with_twin
from gridcoach.locate.engine import beside_repair, locate
from gridcoach.locate.findings import Failure
from gridcoach.repair.reading import RepairError
from gridcoach.run.submission import Submission

__all__ = ["Offer", "Plan", "judge"]

# The shortest standard boards are offered as samples, for a fault that random boards seldom show.
_OTHER_BOARDS = 80
# A change to an endless program often leaves it endless. What passes within this passes any longer limit.
_PROOF_SECONDS = 1.5


@dataclass(frozen=True)
class _Shown:
    """A report with its verdict and its input, and what is needed to look for the cause."""

    report: Report
    submission: Submission
    search: FailureSearch | None = None
    failure: Trial | None = None
    """As it was first found."""
    known: Failure | None = None
    """If a line could explain it."""
    has_stray_output: bool = False


def judge(
    puzzle: Puzzle[Any],
    submission: Submission,
    plan: Plan,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_news: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Both callbacks are called from this thread, and may raise to cancel.

    `on_news` gets the report as soon as it has its verdict and its input, if more is to come.
    """
    tracker = Tracker(on_progress)
    with searched(puzzle, submission, plan, tracker) as (report, search):
        submission = replace(submission, dialect=search.tester.program.dialect) if search else submission
        if search and search.failure:
            shown = _shown(report, submission, plan, search, search.failure)
        else:
            shown = _Shown(with_twin(report), submission)
        is_more_to_come = shown.known or shown.report.carry_over or (search and search.overtime)
        if shown.report.verdict != "AC" and (is_more_to_come or plan.offer or plan.adviser):
            on_news(shown.report)
        cause = _Cause(shown, _proof(puzzle, submission, plan, tracker, shown))
        report = cause.sought() if plan.is_explained else shown.report
        if search is None:
            return report
        sample = str(report.puzzle.witnesses[0]).encode()
        return report.noting(*search.tester.program.notes(sample, report.limits), *puzzle.notes)


def _shown(
    report: Report, submission: Submission, plan: Plan, search: FailureSearch, failure: Trial
) -> _Shown:
    if report.puzzle.rules and is_starter(report.puzzle, report.text or "", report.in_cases):
        note = _("Nothing is written yet: this is the starter file, as it was made.")
        return _Shown(described(search.tester, failure, report).noting(note), submission)
    submission = replace(submission, cases=None)
    if framing := report.framing:
        report = narrowed(search, report, not plan.boards)
        if report.counterexample:
            return _Shown(report, replace(submission, cases="many", framing=framing), search)
        submission = replace(submission, cases="one", framing=framing)
        failure = search.of_one_case(search.failure or failure, submission)
        report = report.noting(*search.notes)
    report, tester = investigate(search, failure, report, not plan.boards)
    report, found = with_twin(report, tester or search.tester), report.counterexample
    if failure.board in plan.examples and found and found.board not in plan.examples:
        report = report.noting(_("It also fails one of the inputs that you gave."))
    if not (tester and found):
        return _Shown(report, submission, search, failure)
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
    return _Shown(report, submission, search, failure, known, tester is not search.tester)


def _proof(puzzle: Puzzle[Any], submission: Submission, plan: Plan, tracker: Tracker, shown: _Shown) -> Proof:
    report, search = shown.report, shown.search
    failing = [
        each.board for each in (report.counterexample, shown.failure, search and search.overtime) if each
    ]
    failing = [as_batch(board, report.framing) if report.framing else board for board in failing]
    return Proof(puzzle, submission, plan, tracker, list(dict.fromkeys(failing)))


@dataclass(frozen=True)
class _Cause:
    shown: _Shown
    proof: Proof

    def sought(self) -> Report:
        """First in the repair that was offered, then by our own means, and last from the adviser."""
        report, plan = self.shown.report, self.proof.plan
        if plan.offer:
            report = with_repair(report, plan.offer, self.proof, self._compared)
        if report.verdict == "AC" or report.found.repair:
            return report
        report = self._by_our_means(report)
        while plan.adviser and not report.found.repair and not (report.attempt and report.attempt.passes):
            self.proof.tracker.begin("asking")
            try:
                offer = plan.adviser(report, self.proof.tracker.report)
            except RepairError as error:
                return report.noting(str(error))
            if offer is None:
                break
            report = with_repair(report, offer, self.proof, self._compared)
        return report

    def _by_our_means(self, report: Report) -> Report:
        shown, search = self.shown, self.shown.search
        if search and report.carry_over:
            return with_the_variable(search, report, shown.submission)
        attempt = report.attempt
        # A rewrite that passes is as good as any accepted program.
        if shown.known and attempt and attempt.passes and not (report.reference or report.puzzle.rules):
            source = Source(attempt.report.source, attempt.report.text or "")
            with saved(submission_for(report, attempt, shown.submission), source.text) as rewrite:
                rewrite = replace(rewrite, cases=shown.submission.cases, framing=shown.submission.framing)
                report = self._located(replace(report, reference=source), shown.known, rewrite)
        elif shown.known:
            report = self._located(report, shown.known, self.proof.plan.reference)
        if search and search.overtime and shown.failure and may_be_slow(report, shown.failure):
            return with_timings(report, shown.submission, search.tester, search.overtime, shown.failure)
        return report

    def _located(self, report: Report, known: Failure, reference: Submission | None) -> Report:
        shown, proof = self.shown, self.proof
        proof.tracker.begin("following")
        if shown.failure and shown.failure.kind == ENDLESS and report.limits.seconds > _PROOF_SECONDS:
            proof = replace(proof, plan=replace(proof.plan, time_limit=_PROOF_SECONDS))
        # A program with debug prints would fail the whole judge for those alone.
        prove = (lambda source: None) if shown.has_stray_output else proof.of_an_edit
        find = partial(locate, report.puzzle, shown.submission, report.limits, known, reference, prove)
        return with_findings(report, proof.tracker, find)

    def _compared(self, report: Report, mended: str) -> Report:
        if not self.shown.known:
            return report
        self.proof.tracker.begin("following")
        find = partial(beside_repair, report.puzzle, self.shown.submission, self.shown.known, mended)
        compared = with_findings(replace(report, findings=None), self.proof.tracker, find)
        # Our own search may have seen more of the rules.
        blame = report.findings.blame if report.findings else compared.found.blame
        return replace(compared, findings=replace(compared.found, blame=blame))
