"""From a failure to its report: the verdict in words, a small board, and the misread rule."""

from dataclasses import dataclass, replace
from typing import Any

from gridcoach.coach.clutter import Clutter, find_clutter
from gridcoach.coach.diagnose import diagnose
from gridcoach.coach.examiner import Examiner, Trial
from gridcoach.coach.report import Counterexample, Report
from gridcoach.coach.shrink import shrink
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Variant
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.scene import Story
from gridcoach.core.text import decode_output
from gridcoach.run.crashes import describe_ending

CLUTTER_SECONDS, DIAGNOSE_SECONDS = 3.0, 8.0
# Shrinking gets the time that the whole run can spare, within these bounds.
WHOLE_RUN_SECONDS, LEAST_SHRINK_SECONDS, MOST_SHRINK_SECONDS = 27.0, 3.0, 14.0
# On a board this small, no honest search lasts for seconds.
_TINY = 3
_MOST_OUTPUT_KEPT = 8000


@dataclass
class Stage:
    """What the progress line says."""

    name: str


def coach(
    examiner: Examiner, course: Puzzle[Any], failure: Trial, report: Report, stage: Stage, shrinks: bool
) -> None:
    report.seconds = max(report.seconds, failure.run.seconds)
    report.megabytes = max(report.megabytes, failure.run.megabytes)
    # A slow run is not shrunk: the smallest board that is too slow would only just be so.
    slow = failure.answered and failure.run.seconds > examiner.limits.seconds
    clutter = None if slow else find_clutter(examiner, course, failure, Deadline(CLUTTER_SECONDS))
    if shrinks and not slow:
        stage.name = _("Shrinking")
        failure = _shrunk(examiner, course, failure, report)
    report.verdict = "TLE" if slow else failure.verdict
    report.reason = _slow_reason(failure, examiner) if slow else _reason(failure, report)
    silent = failure.answered and not failure.output.strip()
    if failure.verdict == "RE" or silent:
        report.errors = examiner.program.tidy(decode_output(failure.run.errors))
    expected = str(examiner.puzzle.solve(failure.board, Deadline(DEFAULT_SECONDS)))
    report.counterexample = Counterexample(failure.board, expected, failure.output[:_MOST_OUTPUT_KEPT])
    stage.name = _("Diagnosing")
    theory = None
    if clutter:
        _see_through(clutter, course, failure, report)
    elif silent:
        report.notes.append(
            _(
                "The program printed nothing. "
                "Look for an early exit, or for a buffered writer that is never flushed."
            )
        )
    elif report.verdict == "WA":
        theory = _diagnosed(examiner, course, failure, report)
    if course.within_limits(failure.board):
        report.story = _story(examiner.puzzle, failure, theory)


def _diagnosis_deadline(examiner: Examiner) -> Deadline:
    return Deadline(max(DIAGNOSE_SECONDS, WHOLE_RUN_SECONDS - examiner.elapsed))


def _see_through(clutter: Clutter, course: Puzzle[Any], failure: Trial, report: Report) -> None:
    """The failing board shows the clutter, not the misreading, so there is nothing to contrast on it."""
    report.notes.append(clutter.note)
    examiner = clutter.examiner
    if theory := diagnose(examiner, course, examiner.alone(failure.board), _diagnosis_deadline(examiner)):
        report.misreadings = list(theory.misreadings)


def _diagnosed(
    examiner: Examiner, course: Puzzle[Any], failure: Trial, report: Report
) -> Variant[Any] | None:
    deadline = _diagnosis_deadline(examiner)
    if theory := diagnose(examiner, course, failure, deadline):
        report.misreadings = list(theory.misreadings)
    elif deadline.left <= 0:
        report.notes.append(_("The program is too slow to diagnose in time, so no misreading is named."))
    else:
        report.notes.append(_("No known misreading fits how this program behaves."))
    return theory


def _story(puzzle: Puzzle[Any], failure: Trial, theory: Variant[Any] | None) -> Story:
    """What went wrong, where that can be drawn, and then the right steps."""
    steps = puzzle.explain(failure.board, None, Deadline(DEFAULT_SECONDS))
    wrong = theory.contrast(failure.board, failure.output) if theory else None
    if wrong is None and failure.fault:
        wrong = puzzle.show_output(failure.board, failure.output)
    return replace(steps, chapters=[*(wrong.chapters if wrong else ()), *steps.chapters])


def _shrunk(examiner: Examiner, course: Puzzle[Any], failure: Trial, report: Report) -> Trial:
    hangs = failure.verdict == "TLE"
    spare = WHOLE_RUN_SECONDS - examiner.elapsed - DIAGNOSE_SECONDS
    seconds = LEAST_SHRINK_SECONDS if hangs else max(LEAST_SHRINK_SECONDS, min(MOST_SHRINK_SECONDS, spare))
    small, minimal = shrink(examiner, course, failure, Deadline(seconds))
    if hangs and small is not failure:
        # Shrinking waited only briefly for each board, so the result must face the real limit.
        small = examiner.alone(small.board)
        if small.verdict != "TLE":
            small, minimal = failure, False
    if not minimal:
        report.notes.append(_("Shrinking ran out of time, so a smaller board may fail too."))
    return small


def _slow_reason(failure: Trial, examiner: Examiner) -> str:
    if failure.failed:
        message = _(
            "The program is too slow, and wrong as well: "
            "it took {seconds:.2f} s, and the limit is {limit:g} s."
        )
    else:
        message = _(
            "Right but slow: the answer is right, but it took {seconds:.2f} s, and the limit is "
            "{limit:g} s. Raise --time-limit to judge the logic alone."
        )
    return message.format(seconds=failure.run.seconds, limit=examiner.limits.seconds)


def _reason(failure: Trial, report: Report) -> str:
    if failure.fault:
        if failure.output.strip().count("\n") and failure.fault.line:
            return _("Output line {line}: {message}").format(
                line=failure.fault.line, message=failure.fault.message
            )
        return failure.fault.message
    if failure.kind == "time" and failure.board.size <= _TINY:
        return _("The program never ends on this board. Look for a loop whose way out is never reached.")
    ending = describe_ending(failure.run)
    assert ending
    return ending.sentence
