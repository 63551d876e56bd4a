"""Run a program on one board. Unlike the judge, this keeps its output and steps even if they are right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.follow import replay
from gridcoach.judge.judge import limits_for
from gridcoach.judge.progress import Progress, Tracker
from gridcoach.judge.report import Counterexample, Report
from gridcoach.judge.tester import Tester
from gridcoach.run.program import built
from gridcoach.run.submission import Submission


def reports_on(
    board: Board,
    puzzle: Puzzle[Any],
    submission: Submission,
    text: str,
    on_progress: Callable[[Progress], None],
) -> Iterator[Report]:
    """The answer as soon as it is known, and then the same with the program's steps, which take longer."""
    tracker = Tracker(on_progress)
    report = Report(submission.name, puzzle, None, limits_for(puzzle, submission.language), text)
    tracker.begin("building")
    with built(submission, report.limits.megabytes) as program:
        if program.build_errors is not None:
            reason = _("The program does not compile.")
            yield replace(report, verdict="CE", errors=program.build_errors, reason=reason)
            return
        tracker.begin("testing")
        trial = Tester(puzzle, program, report.limits, tracker).fresh(board)
        report.errors = program.tidy(decode_output(trial.run.errors))
    report.verdict, report.reason = trial.verdict, trial.reason
    expected = puzzle.solve(board, Deadline(DEFAULT_SECONDS))
    report.counterexample = Counterexample(board, str(expected), trial.output)
    with suppress(InputError):
        report.contrast = puzzle.show_output(board, trial.output)
    yield report
    tracker.begin("following")
    deadline = Deadline(on_progress=lambda fraction: tracker.report())
    report.findings = replay(puzzle, submission, board, deadline)
    report.notes += report.findings.notes
    yield report
