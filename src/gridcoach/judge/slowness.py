"""What a report says of a slow program: how its time grows, where it goes, and whether PyPy would do."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import words_in
from gridcoach.core.values import Board
from gridcoach.judge.boards import takes_no_time
from gridcoach.judge.locating import with_findings
from gridcoach.judge.overtime import MEASURABLE_SECONDS, TOO_SLOW, Overtime
from gridcoach.judge.report import Report
from gridcoach.judge.tester import SLOW, Tester, Trial
from gridcoach.locate.findings import Findings, Timing, Tried
from gridcoach.locate.slow.marks import marks_of
from gridcoach.locate.slow.profile import profile_of
from gridcoach.run import tools
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import subject_of

# Each is a wait after the verdict, and long enough for a thousand looks or for a contest's limit.
_PROFILE_SECONDS, _PYPY_SECONDS = 2.0, 2.5
# So many times fit in a sentence. Sizes that are nearer than this show no growth.
_MOST_SIZES, _SMALLER = 4, 0.8


def may_be_slow(report: Report, failure: Trial) -> bool:
    """Where nothing told slow from endless, edits were tried too, and one may have mended it."""
    found, evidence = report.counterexample, (mark.evidence for mark in report.found.marks)
    is_mended = report.found.repair or any(isinstance(each, Tried) and each.is_flawless for each in evidence)
    hangs = found and takes_no_time(report.puzzle, found.board)
    return failure.kind in (SLOW, TOO_SLOW) or (failure.kind == "time" and not hangs and not is_mended)


def with_timings(
    report: Report, submission: Submission, tester: Tester, overtime: Overtime, failure: Trial
) -> Report:
    # A board that has shrunk is no longer the one that these were measured against.
    if report.counterexample and report.counterexample.board == failure.board:
        report = replace(report, growth=_growth(report, overtime, failure))
    tester.tracker.begin("timing")
    report = with_findings(report, tester.tracker, partial(_timed, report, submission))
    return report.noting(_pypy_advice(report, submission, tester, failure))


def _growth(report: Report, overtime: Overtime, failure: Trial) -> str:
    """Down from the failure, the slowest board of each size that is clearly smaller and clearly quicker."""
    is_built_in = report.puzzle.built_in is not None

    def size(board: Board) -> int:
        return board.size if is_built_in else words_in(str(board))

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
        return ""
    points = map(point, steps[-_MOST_SIZES:])
    return _("Its time grows with the input: {times}.").format(times=", ".join(points))


def _timed(report: Report, submission: Submission, deadline: Deadline) -> Findings:
    assert report.counterexample
    found, subject, limits = (
        report.found,
        subject_of(submission),
        Limits(_PROFILE_SECONDS, report.limits.megabytes),
    )
    if subject and (profile := profile_of(subject, report.counterexample.board, limits, deadline)):
        return replace(
            found,
            marks=marks_of(subject.outline, profile),
            sighting=Timing(profile.seconds, profile.is_whole),
        )
    return replace(found, remarks=(*found.remarks, "not timed")) if subject and not found.marks else found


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
