"""Where a program went off the rails: a crash, something undefined, or a loop that it did not leave."""

import os
import re
from collections.abc import Sequence
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.locate.findings import Crashed, Failure, Looped, Mark
from gridcoach.locate.slow.turns import counting_copy
from gridcoach.locate.undefined import BOARDS_CHECKED, peculiar, undefined_on, warnings_of
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.process import never
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace import job as jobs
from gridcoach.trace.probed import probed
from gridcoach.trace.source.subject import Subject

_DEEP_RECURSION = Instrumentation(prelude="import sys\nsys.setrecursionlimit(100_000)\n")
# One fault often sets off several checks, of which the first say most.
_MOST_STOPS = 2
# A copy that has not ended by then is taken not to. Fewer turns than these are no sign of the cause.
_LIMITS, _MANY_TURNS = Limits(0.5, 512), 1024


def stops_of(
    subject: Subject, puzzle: Puzzle[Any], failure: Failure, deadline: Deadline, is_mended: bool = False
) -> tuple[tuple[Mark, ...], tuple[Mark, ...]]:
    """The marks, and all that the sanitizers and the compiler said."""
    boards = [failure.board, *puzzle.witnesses[:BOARDS_CHECKED]]
    # Where one line mends it, a build with sanitizers is worth its time only for the line of a crash.
    checks = [] if is_mended and failure.verdict != "RE" else undefined_on(subject, boards, deadline)
    stops = [*_stop(subject, failure, checks, deadline), *peculiar(checks)]
    said = [*peculiar(checks), *warnings_of(failure.warnings, subject), *(checks[0] if checks else ())]
    first_of_each_line = {mark.line: mark for mark in reversed(said)}
    return tuple(dict.fromkeys(stops))[:_MOST_STOPS], tuple(reversed(first_of_each_line.values()))[
        :_MOST_STOPS
    ]


def ends_with_more_depth(
    submission: Submission, limits: Limits, failure: Failure, deadline: Deadline
) -> bool:
    """Whether the crash was only Python's limit on the depth of calls."""
    if "RecursionError" not in failure.errors:
        return False
    with built(submission, limits.megabytes, _DEEP_RECURSION, deadline.check) as program:
        run = program.workers[0].run(str(failure.board).encode(), limits)
    return not (run.code or run.excess)


def _stop(
    subject: Subject, failure: Failure, checks: Sequence[Sequence[Mark]], deadline: Deadline
) -> Sequence[Mark]:
    function_at = subject.outline.function_at
    if failure.verdict == "RE":
        if undefined := peculiar(checks)[:1] or (checks[0][-1:] if checks else ()):
            return undefined
        line = _traceback_line(failure.errors, subject.submission.name) or _traced_line(
            subject, failure, deadline
        )
        return [Mark(line, function_at(line), Crashed(), is_sure=True)] if line else []
    if line := failure.endless_line:
        return [Mark(line, function_at(line), Looped(), is_sure=True)]
    if not failure.never_ended:
        return []
    with counting_copy(subject, _LIMITS.megabytes, deadline) as copy:
        count = copy and copy.count(copy.workers[0], failure.board, _LIMITS.seconds, never)
    if not (count and not count.ended and (loop := count.running) and count.turns[loop] >= _MANY_TURNS):
        return []
    return [Mark(loop.line, function_at(loop.line), Looped(count.turns[loop]))]


def _traceback_line(errors: str, file: str) -> int | None:
    """The innermost line of the learner's own in a traceback of Python's or Java's."""
    name = re.escape(os.path.basename(file))
    python = re.findall(rf'File "(?:.*[\\/])?{name}", line (\d+)', errors)
    java = re.findall(rf"\bat (?!\S*Gridcoach)\S+\({name}:(\d+)\)", errors)
    return next(map(int, python[-1:] + java[:1]), None)


def _traced_line(subject: Subject, failure: Failure, deadline: Deadline) -> int | None:
    """That of the statement in which a signal ended a traced copy. A status of the program's own has none."""
    if not subject.is_native:
        return None
    with probed(subject, deadline) as copy:
        recording = copy and copy.run(jobs.counting(copy.sites), str(failure.board), _LIMITS.seconds)
    is_signalled = recording and not recording.run.excess and not 0 <= recording.run.code < 256
    return recording.stop.line if recording and is_signalled and recording.stop else None
