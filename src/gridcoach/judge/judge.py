"""Judge a program: look for an input that it fails on, make that small, and explain the failure."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gridcoach.core.errors import CheckerError
from gridcoach.core.i18n import _
from gridcoach.core.material import is_starter
from gridcoach.core.puzzle import Origin, Puzzle
from gridcoach.judge.cases import narrowed, with_the_variable
from gridcoach.judge.endless import ENDLESS
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import described, investigate
from gridcoach.judge.locating import with_findings
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Report
from gridcoach.judge.search import Plan, searched
from gridcoach.judge.slowness import may_be_slow, with_timings
from gridcoach.judge.tester import Tester, Trial
from gridcoach.judge.twins import with_twin
from gridcoach.locate.engine import locate
from gridcoach.locate.findings import Failure
from gridcoach.run import machine
from gridcoach.run.guard import GuardError
from gridcoach.run.submission import Submission

__all__ = ["Plan", "judge"]

# The shortest standard boards are offered as samples, for a fault that random boards seldom show.
_OTHER_BOARDS = 80
# A change to an endless program often leaves it endless. What passes within this passes any longer limit.
_PROOF_SECONDS = 1.5
_CODING = re.compile(r"(?i)\A((?:.*\n)?[ \t]*#.*)coding")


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
        if search is None:
            return with_twin(report)
        program = search.tester.program
        judging = _Judging(puzzle, replace(submission, dialect=program.dialect), plan, search, on_news)
        report = judging.explained(report, search.failure) if search.failure else with_twin(report)
        return report.noting(
            *program.notes(str(report.puzzle.witnesses[0]).encode(), report.limits), *puzzle.notes
        )


@dataclass(frozen=True)
class _Judging:
    puzzle: Puzzle[Any]
    submission: Submission
    plan: Plan
    search: FailureSearch
    on_news: Callable[[Report], None]

    def explained(self, report: Report, failure: Trial) -> Report:
        search, plan = self.search, self.plan
        if self.puzzle.rules and is_starter(self.puzzle, report.text or "", report.in_cases):
            note = _("Nothing is written yet: this is the starter file, as it was made.")
            return described(search.tester, failure, report).noting(note)
        if not (framing := report.framing):
            return self._of_one_input(report, replace(self.submission, cases=None), failure)
        report = narrowed(search, report, not plan.boards)
        if not report.counterexample:
            submission = replace(self.submission, cases="one", framing=framing)
            failure = search.of_one_case(search.failure or failure, submission)
            return self._of_one_input(report.noting(*search.notes), submission, failure)
        if not report.carry_over:
            return report
        self.on_news(report)
        return with_the_variable(search, report, replace(self.submission, cases="many", framing=framing))

    def _of_one_input(self, report: Report, submission: Submission, failure: Trial) -> Report:
        search, examples = self.search, self.plan.examples
        report, tester = investigate(search, failure, report, not self.plan.boards)
        report = with_twin(report, tester or search.tester)
        if (
            failure.board in examples
            and report.counterexample
            and report.counterexample.board not in examples
        ):
            report = report.noting(_("It also fails one of the inputs that you gave."))
        if tester or (search.overtime and may_be_slow(report, failure)):
            self.on_news(report)
        report = self._located(report, submission, failure, tester) if tester else report
        if search.overtime and may_be_slow(report, failure):
            return with_timings(report, submission, search.tester, search.overtime, failure)
        return report

    def _located(self, report: Report, submission: Submission, failure: Trial, tester: Tester) -> Report:
        found, search = report.counterexample, self.search
        assert found
        tester.tracker.begin("following")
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
        # A program with debug prints would fail the whole judge for those alone.
        prove = partial(self._proof, report, failure) if tester is search.tester else lambda source: None
        return with_findings(
            report,
            tester.tracker,
            partial(locate, report.puzzle, submission, report.limits, known, self.plan.reference, prove),
        )

    def _proof(self, report: Report, failure: Trial, source: str) -> Mapping[Origin, int] | None:
        plan, search, tracker = self.plan, self.search, self.search.tester.tracker
        tracker.begin("hinting")
        is_capped = failure.kind == ENDLESS and report.limits.seconds > _PROOF_SECONDS
        first = [failure.board, *([search.overtime.board] if search.overtime else []), *plan.boards]
        whole = Plan(_PROOF_SECONDS if is_capped else plan.time_limit, first=first, examples=plan.examples)
        with (
            _saved(self.submission, source) as changed,
            suppress(GuardError, CheckerError),
            searched(self.puzzle, changed, whole, tracker.as_one_phase(), is_thorough=False) as (
                again,
                found,
            ),
        ):
            return again.origins if found and not found.failure else None
        return None


@contextmanager
def _saved(submission: Submission, source: str) -> Iterator[Submission]:
    with ExitStack() as cleanup:
        with machine.using_temporary_folder():
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gridcoach-"))
            path = Path(folder, Path(submission.name).name)
            # The copy is UTF-8, whatever the learner's file declares.
            path.write_bytes(_CODING.sub(r"\1", source).encode("utf-8", "surrogateescape"))
        yield replace(submission, source=str(path), is_changed=True)
