"""Where a program stopped without an answer: the line of a crash, or the loop that it never left."""

import os
import re
from collections.abc import Sequence

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.follow.hazards import Hazard, telling
from gridcoach.follow.record.log import Recording
from gridcoach.locate.findings import Failure
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.subject import Subject

_DEEP_RECURSION = Instrumentation(prelude="import sys\nsys.setrecursionlimit(100_000)\n")


def stop_of(
    subject: Subject, failure: Failure, recording: Recording | None, checks: Sequence[Sequence[Hazard]]
) -> Hazard | None:
    """`checks` are what the sanitizers said of the report's board, and then of others."""
    if failure.verdict == "RE":
        undefined = telling(checks) or (checks[0][-1:] if checks else ())
        return next(iter(undefined), None) or _crash(
            subject.outline, failure, recording, subject.submission.name
        )
    if failure.endless_line:
        return Hazard(failure.endless_line, _("This is the loop that was not left."))
    return _endless_loop(subject.outline, recording) if failure.never_ended and recording else None


def _crash(outline: Outline, failure: Failure, recording: Recording | None, file: str) -> Hazard | None:
    line = _traceback_line(failure.errors, file)
    # A probed copy that is ended by a signal has logged the statement that it was in.
    if (
        line is None
        and recording
        and recording.trace
        and not recording.was_cut
        and not 0 <= recording.exit_code < 256
    ):
        line = outline.statements[recording.last_statement].line
    return None if line is None else Hazard(line, _("The program crashed at line {line}.").format(line=line))


def _endless_loop(outline: Outline, recording: Recording) -> Hazard | None:
    """The innermost loop that went round all through the second half of a run that had to be stopped."""
    trace = recording.trace
    late = set(trace[len(trace) // 2 :])
    running = {~number for number in late if number < 0 and ~number not in late}
    if not recording.was_cut or not running:
        return None
    entered = {number: time for time, number in enumerate(trace) if number in running}
    loop = max(entered, key=entered.__getitem__)
    message = _("The loop at line {line} had gone round {count:,} times when a watched copy was stopped.")
    line = outline.statements[loop].line
    return Hazard(line, message.format(line=line, count=trace[entered[loop] :].count(~loop)))


def recursion_note(
    submission: Submission, limits: Limits, failure: Failure, deadline: Deadline
) -> str | None:
    """For Python's limit on the depth of calls, if the recursion was tried and found to end."""
    if "RecursionError" not in failure.errors:
        return None
    with built(submission, limits.megabytes, _DEEP_RECURSION, deadline.check) as program:
        run = program.workers[0].run(str(failure.board).encode(), limits)
    if run.code or run.excess:
        return None
    return _(
        "The recursion does end: with a higher limit, the program finishes this board. "
        "Call sys.setrecursionlimit(10**5) first, or use a queue in place of the recursion."
    )


def _traceback_line(errors: str, file: str) -> int | None:
    """The innermost line of the learner's own in a traceback of Python's or Java's."""
    name = re.escape(os.path.basename(file))
    python = re.findall(rf'File "(?:.*[\\/])?{name}", line (\d+)', errors)
    java = re.findall(rf"\bat (?!\S*Gridcoach)\S+\({name}:(\d+)\)", errors)
    return next(map(int, python[-1:] + java[:1]), None)
