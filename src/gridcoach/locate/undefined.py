"""What a compiler and its sanitizers say of a line of C or C++: undefined behaviour, and warnings."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import MOST_OUTPUT_MEGABYTES, Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.core.values import Board
from gridcoach.locate.findings import Mark, Misuse, Undefined, Warned
from gridcoach.run.guard import GuardError
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace import job as jobs
from gridcoach.trace.probed import probed
from gridcoach.trace.source.subject import Subject, subject_of

_CHECKED = ("-O0", "-w", "-D_GLIBCXX_ASSERTIONS")
SANITIZERS = Instrumentation(
    flags=(*_CHECKED, "-g1", "-fsanitize=address,undefined", "-fsanitize-recover=address"),
    environment={"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1:print_legend=0"},
)
# These need no library, so they work where there are no sanitizers, as on MinGW. The trace gives the line.
_TRAPS = (*_CHECKED, "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error")
# SIGILL, SIGTRAP and Windows' illegal instruction.
_TRAP_CODES = {-4, -5, 0xC000001D}
_MEGABYTES = 2048
BOARDS_CHECKED = 6
"""Enough to tell what a program does on most boards from what it does on one."""

_REPORTS: dict[Misuse, str] = {
    "index": r"index (-?\d+) out of bounds",
    "outside": r"buffer-(?:over|under)flow|container-overflow|__n < this->size|insufficient space",
    "empty": r"Assertion '!.*empty\(\)'",
    "freed": r"use-after|double-free",
    "overflow": r"signed integer overflow",
    "division": r"division by zero|FPE",
    "no return": r"end of a value-returning",
    "depth": r"stack-overflow",
    "memory": r"SEGV|null pointer",
}
_WARNINGS_THAT_MATTER = (
    r"(?:maybe-|sometimes-)?uninitialized|return-type|array-bounds=?|aggressive-loop-optimizations|format="
    r"|unused-value|sequence-point|sizeof-[a-z-]+|memset-[a-z-]+|misleading-indentation|[a-z]+(?<!sign)-compare"
)


def undefined_on(
    subject: Subject, boards: Sequence[Board], deadline: Deadline, seconds: float = 1.0
) -> list[list[Mark]]:
    """For each board until one takes too long, the undefined behaviour that checks could see in C or C++."""
    if not subject.is_native:
        return []
    # MinGW would compile the whole program before it found that it has no sanitizers to link.
    found = _sanitized(subject, boards, deadline, seconds) if os.name != "nt" else []
    return found or _trapped(subject, boards, deadline, seconds)


def peculiar(checks: Sequence[Sequence[Mark]]) -> list[Mark]:
    """Those on the first board that most others lack, since many programs stray harmlessly."""
    own, *others = checks or [[]]
    return [
        mark
        for mark in own
        if 2 * sum(mark.line in [each.line for each in found] for found in others) < max(1, len(others))
    ]


def stray_access(submission: Submission, boards: Sequence[Board], deadline: Deadline) -> tuple[Mark, ...]:
    """The first undefined thing that an accepted C or C++ program does on the first or last boards."""
    subject = subject_of(submission) if submission.language and submission.language.runtime is None else None
    tried = list(dict.fromkeys([*boards[:BOARDS_CHECKED], *boards[-BOARDS_CHECKED:]]))
    with suppress(GuardError):
        return tuple(chain(*undefined_on(subject, tried, deadline)))[:1] if subject else ()
    return ()


def warnings_of(text: str, subject: Subject) -> list[Mark]:
    name = re.escape(os.path.basename(subject.submission.name))
    pattern = rf"(?m)^{name}:(\d+):\d+: warning: (.*?) \[-W(?:{_WARNINGS_THAT_MATTER})\]"
    found = re.findall(pattern, text) + re.findall(
        rf"(?m)^{name}:(\d+):\d+: warning: (.*as truth value)", text
    )
    by_line = {int(line): Warned(printable(words)) for line, words in found}
    return [Mark(line, subject.outline.function_at(line), warned) for line, warned in by_line.items()]


def _sanitized(
    subject: Subject, boards: Sequence[Board], deadline: Deadline, seconds: float
) -> list[list[Mark]]:
    """A silent run that was stopped shows nothing: a sanitizer can itself hang before `main`."""
    found = []
    with built(subject.submission, _MEGABYTES, SANITIZERS, deadline.check) as program:
        for board in boards if program.build_errors is None else ():
            deadline.check()
            run = program.workers[0].run(
                str(board).encode(), Limits(seconds, _MEGABYTES, MOST_OUTPUT_MEGABYTES)
            )
            marks = list(dict.fromkeys(_reported(program.tidy(decode_output(run.errors)), subject)))
            if marks or not run.excess:
                found.append(marks)
            if run.excess:
                break
    return found


def _reported(errors: str, subject: Subject) -> Iterator[Mark]:
    name = re.escape(os.path.basename(subject.submission.name))
    # A failed assertion is followed by the report of its abort, which has the line.
    for report in re.split(
        r"(?m)^(?=.*(?:runtime error: |ERROR: AddressSanitizer: (?!ABRT)|Assertion '))", errors
    ):
        line, headline = re.search(rf"{name}:(\d+)", report), report.partition("\n")[0]
        for kind, pattern in _REPORTS.items():
            if line and (match := re.search(pattern, headline)):
                yield _mark(subject, int(line[1]), Undefined(kind, *map(int, match.groups())))
                break


def _trapped(
    subject: Subject, boards: Sequence[Board], deadline: Deadline, seconds: float
) -> list[list[Mark]]:
    found = []
    with probed(subject, deadline, flags=_TRAPS) as copy:
        for board in boards if copy else ():
            assert copy
            recording = copy.run(jobs.counting(copy.sites), str(board), seconds)
            run, stop = recording.run, recording.stop
            if run.excess or recording.log.given_up_for:
                break
            # The library's checks abort, as the learner's own `assert` does, but they say why.
            is_check = run.code in _TRAP_CODES or b"__n < this->size" in run.errors
            found.append([_mark(subject, stop.line, Undefined("outside"))] if is_check and stop else [])
    return found


def _mark(subject: Subject, line: int, undefined: Undefined) -> Mark:
    return Mark(line, subject.outline.function_at(line), undefined, is_sure=True)
