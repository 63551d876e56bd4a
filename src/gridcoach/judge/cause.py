"""Look for the cause of a failure that has been shown: in a repair, by our own means, or from an adviser."""

from dataclasses import dataclass, replace
from functools import partial

from gridcoach.judge.cases import with_the_variable
from gridcoach.judge.endless import ENDLESS
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.locating import with_findings
from gridcoach.judge.proof import Proof, saved
from gridcoach.judge.repairs import submission_for, with_repair
from gridcoach.judge.report import Report, Source
from gridcoach.judge.slowness import may_be_slow, with_timings
from gridcoach.judge.tester import Trial
from gridcoach.locate.engine import beside_repair, locate
from gridcoach.locate.findings import Failure
from gridcoach.repair.reading import RepairError
from gridcoach.run.submission import Submission

# A change to an endless program often leaves it endless. What passes within this passes any longer limit.
_PROOF_SECONDS = 1.5


@dataclass(frozen=True)
class Shown:
    """A report with its verdict and its input, and what is needed to look for the cause."""

    report: Report
    submission: Submission
    search: FailureSearch | None = None
    failure: Trial | None = None
    """As it was first found."""
    known: Failure | None = None
    """If a line could explain it."""
    has_stray_output: bool = False


@dataclass(frozen=True)
class Cause:
    shown: Shown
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
                rewrite = replace(rewrite, framing=shown.submission.framing)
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
