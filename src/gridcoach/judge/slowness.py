"""What a report says of a slow program: how its time grows, where it goes, and whether PyPy would do."""

from dataclasses import replace
from itertools import groupby

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.values import Board
from gridcoach.judge.boards import is_tiny
from gridcoach.judge.following import unless_too_strange
from gridcoach.judge.overtime import MEASURABLE_SECONDS, TOO_SLOW, Overtime
from gridcoach.judge.report import Report
from gridcoach.judge.tester import SLOW, Tester, Trial
from gridcoach.locate.findings import Findings
from gridcoach.run import tools
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.slow.marks import location_of
from gridcoach.slow.profile import profile_of
from gridcoach.trace.source.subject import subject_of

_PROFILE_SECONDS, _PYPY_SECONDS = 2.0, 2.5
_MOST_SIZES, _SMALLER = 4, 0.8


def may_be_slow(report: Report, failure: Trial) -> bool:
    """Where nothing told slow from endless, the program was followed too, and may have been mended."""
    found, puzzle = report.counterexample, report.puzzle
    hangs = found and puzzle.is_built_in and is_tiny(puzzle, found.board)
    is_open = failure.kind == "time" and not hangs and not (report.findings and report.findings.mended)
    return failure.kind in (SLOW, TOO_SLOW) or is_open


def explain_slowness(
    report: Report, submission: Submission, tester: Tester, overtime: Overtime, failure: Trial
) -> None:
    # A board that has shrunk is no longer the one that these were measured against.
    if report.counterexample and report.counterexample.board == failure.board:
        report.notes += filter(None, [_growth(report, overtime, failure)])
    with unless_too_strange(report):
        _add_profile(report, submission, tester)
    report.notes += filter(None, [_pypy_advice(report, submission, tester, failure)])


def _growth(report: Report, overtime: Overtime, failure: Trial) -> str | None:
    """Down from the failure, the slowest board of each size that is clearly smaller and clearly quicker."""
    is_built_in = report.puzzle.is_built_in

    def size(board: Board) -> int:
        return board.size if is_built_in else len(str(board).split())

    def point(trial: Trial) -> str:
        run = trial.run
        time = _("over {seconds:g} s") if run.excess else _("{seconds:.2f} s")
        time = time.format(seconds=run.limits.seconds if run.excess else run.seconds)
        message = _("{time} at {size} × {size}") if is_built_in else _("{time} for {size:,} values")
        return message.format(time=time, size=size(trial.board))

    below = sorted(overtime.right, key=lambda trial: (size(trial.board), trial.run.seconds), reverse=True)
    steps = [failure]
    for _size, (trial, *_quicker) in groupby(below, key=lambda trial: size(trial.board)):
        is_smaller = size(trial.board) <= _SMALLER * size(steps[0].board)
        if is_smaller and MEASURABLE_SECONDS <= trial.run.seconds <= steps[0].run.seconds / 2:
            steps.insert(0, trial)
    if len(steps) < 2:
        return None
    points = map(point, steps[-_MOST_SIZES:])
    return _("Its time grows with the input: {times}.").format(times=", ".join(points))


def _add_profile(report: Report, submission: Submission, tester: Tester) -> None:
    assert report.counterexample
    tester.tracker.begin("timing")
    if subject := subject_of(submission):
        limits = Limits(_PROFILE_SECONDS, report.limits.megabytes)
        deadline = Deadline(on_progress=lambda done: tester.tracker.report())
        if profile := profile_of(subject, report.counterexample.board, limits, deadline):
            location = location_of(subject.outline, profile)
            report.findings = replace(report.findings or Findings(), location=location)
        elif not report.main_mark:
            report.notes.append(_("Its lines could not be timed: a watched copy does not run as it does."))


def _pypy_advice(report: Report, submission: Submission, tester: Tester, failure: Trial) -> str | None:
    """PyPy is tried if it is installed. If not, it is advised only for a right answer that came late."""
    if report.language != "Python":
        return None
    try:
        tools.PYPY.find()
    except GridcoachError:
        is_near = failure.kind == SLOW and not failure.fault and "numpy" not in (report.text or "")
        return (
            _("PyPy may be fast enough here. Install it, and try gridcoach judge --pypy.")
            if is_near
            else None
        )
    try:
        with built(
            replace(submission, pypy=True), report.limits.megabytes, None, tester.tracker.report
        ) as program:
            if program.build_errors is not None:
                return None
            under_pypy = Tester(report.puzzle, program, report.limits, tester.tracker)
            trial = under_pypy.fresh(failure.board, min(_PYPY_SECONDS, report.limits.seconds))
    except GridcoachError:
        # A broken PyPy must not cost the learner a verdict that did not need it.
        return None
    message = _("PyPy answers this board in {seconds:.2f} s. gridcoach judge --pypy uses it.")
    return None if trial.failed else message.format(seconds=trial.run.seconds)
