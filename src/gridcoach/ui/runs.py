"""Do the jobs: judge a file, or try it on the learner's own board, and draw what came of it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from gridcoach.ask.conversation import Conversation
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.cases import Batch, as_batch
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board
from gridcoach.judge.judge import Offer, Plan, judge
from gridcoach.judge.progress import Progress
from gridcoach.judge.report import Report
from gridcoach.own.cases import has_labelled_tests
from gridcoach.own.running import running
from gridcoach.own.stepping import can_be_stepped_through, traced_view
from gridcoach.render.account import verdict_name
from gridcoach.render.markup import Html, html, tag
from gridcoach.render.report_page import (
    evidence,
    findings_pane,
    notes,
    opening_of,
    outputs,
    verdict_badge,
    with_steps,
)
from gridcoach.run.submission import Submission
from gridcoach.ui.files import File, Result, Retry, Running
from gridcoach.ui.jobs import CancelledError, Job
from gridcoach.ui.practice import Practice
from gridcoach.ui.tracing import trace
from gridcoach.ui.troubles import result_of
from gridcoach.ui.views.links import board_offer, cases_switch, trace_offer
from gridcoach.ui.views.repair import repair_box


def work(practice: Practice) -> NoReturn:
    while True:
        job = practice.jobs.take()
        file = practice.files.get(job.file_id)
        with suppress(CancelledError):
            if file and job.tracing:
                trace(practice, job, file, job.tracing)
            elif file and (subject := file.subject):
                _Run(practice, job, file, subject).carry_out()
        with practice.changing():
            practice.jobs.finish()
            practice.running = None


class _OtherFormError(Exception):
    """The program was seen to be written for many cases in one run, or else for one."""


class _Run:
    def __init__(self, practice: Practice, job: Job, file: File, subject: str) -> None:
        self._practice, self._job, self._file, self._subject = practice, job, file, subject
        self._puzzle, self._problem = file.puzzle, file.problem
        self._path = practice.folder.root / file.path
        self._retry: Retry | None = None
        self._has_retried = False

    def carry_out(self) -> None:
        try:
            source = self._practice.folder.read(self._file.path)
            if self._puzzle and self._job.board:
                self._try(self._puzzle, self._job.board)
            else:
                self._judge_in_its_form(source)
        except Exception as error:
            self._publish(result_of(error))

    @contextmanager
    def _still_wanted(self) -> Iterator[None]:
        """The judge reads the file for itself, so a change that nobody has seen yet cancels the run."""
        with self._practice.changing():
            self._practice.look()
            self._job.check()
            yield

    def _publish(self, result: Result) -> None:
        with self._still_wanted():
            if self._job.is_trial:
                self._file.tried = result
            else:
                self._file.judged, self._file.verdict = result, result.verdict

    def _show(self, progress: Progress) -> None:
        self._job.check()
        if self._has_retried and not self._retry and progress.phase != "retrying":
            self._retry = "unfixed" if progress.failed else "fixed"
        # A repair is tried on a file that has not changed, so its last board is no news.
        self._has_retried |= progress.phase == "retrying" and not (self._job.repair or self._job.asks)
        self._practice.running = Running(self._file.id, progress, self._retry)

    def _judge_in_its_form(self, source: bytes) -> None:
        """Unless the learner has chosen, the tests tell the form, or else the program does as it fails."""
        has_cases, is_settled = self._file.form
        if not is_settled and self._problem:
            materials = self._problem.required()
            is_settled = materials.cases or has_labelled_tests(materials)
            has_cases |= is_settled
        if not is_settled:
            with suppress(_OtherFormError):
                return self._judge_as(has_cases, source, may_switch=True)
            with suppress(InputError):
                return self._judge_as(not has_cases, source)
        return self._judge_as(has_cases, source)

    def _judge_as(self, has_cases: bool, source: bytes, may_switch: bool = False) -> None:
        file, cache, on_wait = self._file, self._practice.cache, partial(self._show, Progress())
        with self._still_wanted():
            if has_cases != file.form.has_cases:
                # It failed in the other form, so passing it would be no news of a fix.
                file.form, file.last_failure = file.form._replace(has_cases=has_cases), None
                self._retry, self._has_retried = None, False
                cache.keep_form(self._path, file.form)
                if self._puzzle:
                    cache.keep_failing_board(self._puzzle, self._path, None)

        def publish(report: Report, is_finished: bool = False) -> None:
            if may_switch and (report.wants_cases or report.wants_one_case):
                raise _OtherFormError
            self._publish_report(source, report, is_finished)

        last = file.last_failure or (self._puzzle and cache.failing_board(self._puzzle, self._path))
        offer = None if self._job.repair is None else Offer(self._job.repair, "reply")
        conversation = Conversation() if self._job.asks else None
        plan = Plan(first=[last] if last else [], offer=offer, adviser=conversation)
        submission = Submission(str(self._path))
        puzzle: Puzzle[Any]
        with ExitStack() as cleanup:
            if self._problem:
                materials = replace(self._problem.required(), source=str(self._path), cases=has_cases)
                submission = replace(submission, companions=materials.companions_of(submission))
                puzzle, plan = cleanup.enter_context(running(materials, plan, on_wait))
            else:
                assert self._puzzle
                puzzle = ManyCases(self._puzzle) if has_cases else self._puzzle
            report = judge(puzzle, submission, plan, self._show, publish)
            publish(conversation.noted_in(report) if conversation else report, is_finished=True)

    def _publish_report(self, source: bytes, report: Report, is_finished: bool) -> None:
        """It may be unfinished, and the next save may come before the rest."""
        cache, board = self._practice.cache, report.counterexample.board if report.counterexample else None
        with self._still_wanted():
            cache.keep_verdict(self._subject, self._path, source, report.verdict)
            if report.verdict != "CE" and self._puzzle:
                self._file.last_failure = batch = board if isinstance(board, Batch) else None
                cache.keep_failing_board(self._puzzle, self._path, None if batch else board)
            elif report.verdict != "CE":
                # A failure on a guessed input, if tried first, would hide a sure one on a test.
                found = report.counterexample
                self._file.last_failure = found.sure.board if found and report.verdict != "UNSURE" else None
        way_on = "" if report.verdict in ("AC", "UNSURE") else _("Mend it and save, and it is judged again.")
        text = report.input_of(board) if board and can_be_stepped_through(report) else None
        switch = cases_switch(self._file, is_advised=report.wants_cases or report.wants_one_case)
        actions = (trace_offer(self._file, text) if text else None, switch)
        # What is pasted into an unfinished report would be lost when that is drawn anew.
        asking = repair_box(self._file, report) if is_finished else None
        summary = findings_pane(report, lambda board: board_offer(self._file, board), way_on, actions, asking)
        retry = self._retry or ("unfixed" if self._has_retried else None)
        self._publish(
            Result(summary, evidence(report), report.verdict, retry, input=text, opening=opening_of(report))
        )

    def _try(self, single: BuiltIn[Any], board: Board) -> None:
        """The judge on this one board, and then its trace."""
        has_cases, submission = self._file.form.has_cases, Submission(str(self._path))
        puzzle, tried = (ManyCases(single), as_batch(board)) if has_cases else (single, board)

        def publish(report: Report, steps: Html | None = None) -> None:
            panes = tag("div.report", evidence(report))
            shown = steps if steps and report.verdict == "AC" else with_steps(panes, steps)
            self._publish(Result(_outcome(report), shown, board=board))

        publish(report := judge(puzzle, submission, Plan(boards=[tried]), self._show, publish))
        if report.verdict != "CE":
            with suppress(GridcoachError):
                text, opening = str(tried), opening_of(report)
                publish(
                    report, traced_view(submission, text, single, opening=opening, on_wait=self._job.check)[0]
                )


def _outcome(report: Report) -> Html:
    words = _("Right on this board") if report.verdict == "AC" else verdict_name(report.verdict)
    return html(
        (tag("h2", verdict_badge(report.verdict), words), tag("div.case", outputs(report)), notes(report))
    )
