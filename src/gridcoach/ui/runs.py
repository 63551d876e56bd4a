"""Do the jobs: judge a file, or try it on the learner's own board, and draw what came of it."""

import time
import traceback
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.i18n import _, current_language
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.text import decode_output, decode_source
from gridcoach.core.values import Board
from gridcoach.follow import replay
from gridcoach.judge.judge import Plan, judge, limits_for
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Counterexample, Report
from gridcoach.judge.tester import Tester
from gridcoach.render import report_page
from gridcoach.render.markup import html, tag
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.ui.files import File, Result, Retry, Running
from gridcoach.ui.jobs import CancelledError, Job
from gridcoach.ui.practice import Practice
from gridcoach.ui.views.links import board_offer


def work(practice: Practice) -> NoReturn:
    while True:
        job = practice.jobs.take()
        file, result = practice.files.get(job.file_id), None
        with suppress(CancelledError):
            result = file and file.puzzle and _Run(practice, job, file, file.puzzle).result()
        with practice.changing():
            if file and result and not job.cancelled.is_set():
                if job.is_trial:
                    file.tried = result
                else:
                    file.judged, file.verdict = result, result.verdict
            practice.jobs.finish()
            practice.running = None


class _Run:
    def __init__(self, practice: Practice, job: Job, file: File, puzzle: Puzzle[Any]) -> None:
        self._practice, self._job, self._file, self._puzzle = practice, job, file, puzzle
        self._path = practice.folder.root / file.path
        self._retry: Retry | None = None
        self._has_retried = False

    def result(self) -> Result:
        try:
            source = self._practice.folder.read(self._file.path)
            result = self._tried(source, self._job.board) if self._job.board else self._judged(source)
        except CancelledError:
            raise
        except GridcoachError as error:
            result = Result(current_language(), problem=str(error))
        except Exception:
            # One run's trouble must not end the practice.
            problem = _("gridcoach itself failed on this file.")
            result = Result(current_language(), problem=f"{problem}\n\n{traceback.format_exc()}")
        return replace(result, finished=time.time())

    def _show(self, progress: Progress) -> None:
        self._job.check()
        if self._has_retried and not self._retry and progress.phase != "retrying":
            self._retry = "unfixed" if progress.failed else "fixed"
        self._has_retried |= progress.phase == "retrying"
        self._practice.running = Running(self._file.id, progress, self._retry)

    def _judged(self, source: bytes) -> Result:
        cache, puzzle, path = self._practice.cache, self._puzzle, self._path
        last = cache.failing_board(puzzle, path)
        report = judge(puzzle, Submission(str(path)), Plan(first=[last] if last else []), self._show)
        way_on = "" if report.verdict == "AC" else _("Mend it and save, and it is judged again.")
        summary = report_page.findings_pane(report, lambda board: board_offer(self._file, board), way_on)
        evidence = report_page.evidence(report)
        # The judge reads the file for itself, perhaps just after a save that the watcher has yet to see.
        if report.text != decode_source(source):
            raise CancelledError
        self._job.check()
        cache.keep_verdict(puzzle, path, source, report.verdict)
        if report.verdict != "CE":
            cache.keep_failing_board(
                puzzle, path, report.counterexample.board if report.counterexample else None
            )
        retry = self._retry or ("unfixed" if self._has_retried else None)
        return Result(current_language(), summary, evidence, report.verdict, retry=retry)

    def _tried(self, source: bytes, board: Board) -> Result:
        report = self._report_on(board, decode_source(source))
        outputs = tag("div.case", report_page.outputs(report))
        summary = html((report_page.verdict_heading(report), outputs, report_page.notes(report)))
        return Result(current_language(), summary, report_page.evidence(report))

    def _report_on(self, board: Board, text: str) -> Report:
        """Unlike the judge's, it has the output and the steps even where they are right."""
        puzzle, submission, tracker = self._puzzle, Submission(str(self._path)), Tracker(self._show)
        deadline = Deadline(DEFAULT_SECONDS, lambda fraction: tracker.report())
        report = Report(submission.name, puzzle, None, limits_for(puzzle, submission.language), text)
        tracker.begin("building")
        with built(submission, report.limits.megabytes) as program:
            if program.build_errors is not None:
                reason = _("The program does not compile.")
                return replace(report, verdict="CE", errors=program.build_errors, reason=reason)
            tracker.begin("testing")
            trial = Tester(puzzle, program, report.limits, tracker).fresh(board)
            report.errors = program.tidy(decode_output(trial.run.errors))
        report.verdict, report.reason = trial.verdict, trial.reason
        report.counterexample = Counterexample(board, str(puzzle.solve(board, deadline)), trial.output)
        with suppress(InputError):
            report.contrast = puzzle.show_output(board, trial.output)
        tracker.begin("following")
        report.findings = replay(puzzle, submission, report.limits, board, deadline)
        report.notes += report.findings.notes
        return report
