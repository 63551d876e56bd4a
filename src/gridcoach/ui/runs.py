"""Do the jobs: judge a file, or try it on the learner's own board, and draw what came of it."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from gridcoach.core.cases import Batch
from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.text import decode_source
from gridcoach.core.values import Board
from gridcoach.judge.judge import Plan, judge
from gridcoach.judge.progress import Progress
from gridcoach.judge.report import Report, verdict_name
from gridcoach.own.cases import in_cases
from gridcoach.own.materials import Materials
from gridcoach.own.problem import OwnProblem
from gridcoach.render.markup import Html, html, tag
from gridcoach.render.report_page import evidence, findings_pane, notes, outputs, verdict_badge
from gridcoach.render.report_players import shows_a_wrong_step
from gridcoach.run.submission import Submission
from gridcoach.ui.files import File, Result, Retry, Running
from gridcoach.ui.jobs import CancelledError, Job
from gridcoach.ui.own_board import reports_on
from gridcoach.ui.practice import Practice
from gridcoach.ui.views.links import board_offer, cases_switch


def work(practice: Practice) -> NoReturn:
    while True:
        job = practice.jobs.take()
        file = practice.files.get(job.file_id)
        if file and (subject := file.subject):
            with suppress(CancelledError):
                _Run(practice, job, file, subject).carry_out()
        with practice.changing():
            practice.jobs.finish()
            practice.running = None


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
            if self._problem:
                self._judge_on(self._problem.required(), source)
            elif self._puzzle and self._job.board:
                self._try(self._puzzle, source, self._job.board)
            elif self._puzzle:
                last = self._practice.cache.failing_board(self._puzzle, self._path)
                last = self._file.last_failure or last
                puzzle = ManyCases(self._puzzle) if self._file.has_cases else self._puzzle
                self._judge(puzzle, Plan(first=[last] if last else []), source)
        except CancelledError:
            raise
        except GridcoachError as error:
            self._publish(Result(problem=str(error)))
        except Exception:
            # One run's trouble must not end the practice.
            problem = _("gridcoach itself failed on this file.")
            self._publish(Result(problem=f"{problem}\n\n{traceback.format_exc()}"))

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
        self._has_retried |= progress.phase == "retrying"
        self._practice.running = Running(self._file.id, progress, self._retry)

    def _judge_on(self, materials: Materials, source: bytes) -> None:
        last, on_wait = self._file.last_failure, partial(self._show, Progress())
        plan = Plan(first=[last] if last else [])
        if materials.cases or self._file.has_cases:
            with in_cases(materials, plan, on_wait) as (puzzle, plan):
                self._judge(puzzle, plan, source)
        else:
            with OwnProblem(materials).running(on_wait) as problem:
                self._judge(problem, problem.plan(plan), source)

    def _judge(self, puzzle: Puzzle[Any], plan: Plan, source: bytes) -> None:
        publish = partial(self._publish_report, source)
        publish(judge(puzzle, Submission(str(self._path)), plan, self._show, publish))

    def _publish_report(self, source: bytes, report: Report) -> None:
        """It may be unfinished, and the next save may come before the rest."""
        cache, board = self._practice.cache, report.counterexample.board if report.counterexample else None
        with self._still_wanted():
            cache.keep_verdict(self._subject, self._path, source, report.verdict)
            if report.verdict != "CE" and self._puzzle:
                self._file.last_failure = batch = board if isinstance(board, Batch) else None
                cache.keep_failing_board(self._puzzle, self._path, None if batch else board)
            elif report.verdict != "CE":
                # A failure on a guessed input, if tried first, would hide a sure one on a test.
                self._file.last_failure = None if report.verdict == "UNSURE" else board
        way_on = "" if report.verdict in ("AC", "UNSURE") else _("Mend it and save, and it is judged again.")
        switch = cases_switch(self._file) if report.wants_cases or self._file.has_cases else None
        summary = findings_pane(report, lambda board: board_offer(self._file, board), way_on, switch)
        retry = self._retry or ("unfixed" if self._has_retried else None)
        self._publish(Result(summary, evidence(report), report.verdict, retry))

    def _try(self, puzzle: Puzzle[Any], source: bytes, board: Board) -> None:
        def show(progress: Progress) -> None:
            # The judge follows only a program that has failed, and this follows any.
            self._show(replace(progress, failed=False))

        submission = Submission(str(self._path), cases="one" if self._file.has_cases else None)
        for report in reports_on(board, puzzle, submission, decode_source(source), show):
            self._publish(Result(_outcome(report), evidence(report), board=board))


def _outcome(report: Report) -> Html:
    words = _("Right on this board") if report.verdict == "AC" else verdict_name(report.verdict)
    heading, warning = tag("h2", verdict_badge(report.verdict), words), None
    if report.verdict == "AC" and shows_a_wrong_step(report):
        heading = tag("h2", tag("span.verdict.troubled", "!"), _("Only the answer matches"))
        sentence = _("The answer matched in spite of the step marked in red, which differs from the rules.")
        warning = tag("p.note", sentence)
    return html((heading, warning, tag("div.case", outputs(report)), notes(report)))
