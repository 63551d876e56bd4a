"""What a compiler and its sanitizers say of a line of C or C++: undefined behaviour, and warnings."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.core.values import Board
from gridcoach.follow.record import Window, recorder_of
from gridcoach.follow.record.log import Recording
from gridcoach.run.guard import GuardError
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import Subject, subject_of

_CHECKED = ("-O0", "-w", "-D_GLIBCXX_ASSERTIONS")
SANITIZERS = Instrumentation(
    flags=(*_CHECKED, "-g1", "-fsanitize=address,undefined", "-fsanitize-recover=address"),
    environment={"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1:print_legend=0"},
)
# These need no library, so they work where there are no sanitizers, as on MinGW. The probes give the line.
_TRAPS = (*_CHECKED, "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error")
# SIGILL, SIGTRAP and Windows' illegal instruction.
_TRAP_CODES = {-4, -5, 0xC000001D}
_LIMITS = Limits(seconds=1, megabytes=2048)
BOARDS_CHECKED, _STATEMENTS = 6, 300_000

_OUTSIDE = N_("Line {line} reaches outside an array.")
_REPORTS = (
    (
        r"index (?P<index>-?\d+) out of bounds",
        N_("Line {line} uses the index {index}, which is outside its array."),
    ),
    (r"buffer-(?:over|under)flow|container-overflow|__n < this->size|insufficient space", _OUTSIDE),
    (r"Assertion '!.*empty\(\)'", N_("Line {line} takes an item from an empty container.")),
    (r"use-after|double-free", N_("Line {line} uses memory that is no longer there.")),
    (r"signed integer overflow", N_("Line {line} works out a number that is too large for its type.")),
    (r"division by zero|FPE", N_("Line {line} divides by zero.")),
    (r"end of a value-returning", N_("The function at line {line} ends without returning a value.")),
    (r"stack-overflow", N_("The recursion at line {line} goes too deep.")),
    (r"SEGV|null pointer", N_("Line {line} touches memory that is not the program's own.")),
)
_WARNINGS_THAT_MATTER = (
    r"(?:maybe-|sometimes-)?uninitialized|return-type|array-bounds=?|aggressive-loop-optimizations|format="
    r"|unused-value|sequence-point|sizeof-[a-z-]+|memset-[a-z-]+|misleading-indentation|[a-z]+(?<!sign)-compare"
)


@dataclass(frozen=True)
class Hazard:
    line: int
    sentence: str


def hazards_on(subject: Subject, boards: Sequence[Board], deadline: Deadline) -> list[list[Hazard]]:
    """For each board until one takes too long, the undefined behaviour that checks could see in C or C++."""
    if not subject.is_native:
        return []
    # MinGW would compile the whole program before it found that it has no sanitizers to link.
    found = _sanitized(subject.submission, boards, deadline) if os.name != "nt" else []
    return found or _trapped(subject, boards, deadline)


def telling(checks: Sequence[Sequence[Hazard]]) -> list[Hazard]:
    """Those on the first board that most others lack, since many programs stray harmlessly."""
    own, *others = checks or [[]]
    return [
        hazard
        for hazard in own
        if 2 * sum(hazard.line in [each.line for each in found] for found in others) < max(1, len(others))
    ]


def stray_access(submission: Submission, boards: Sequence[Board], deadline: Deadline) -> list[str]:
    """A note for an accepted C or C++ program that does something undefined on the first or last boards."""
    subject = subject_of(submission) if submission.language and submission.language.runtime is None else None
    tried = list(dict.fromkeys([*boards[:BOARDS_CHECKED], *boards[-BOARDS_CHECKED:]]))
    found = []
    with suppress(GuardError):
        found = list(chain(*hazards_on(subject, tried, deadline))) if subject else []
    warning = _("It did no harm here, but it may with another compiler.")
    return [f"{hazard.sentence} {warning}" for hazard in found[:1]]


def warnings_of(text: str, submission: Submission) -> list[Hazard]:
    name = re.escape(os.path.basename(submission.name))
    pattern = rf"(?m)^{name}:(\d+):\d+: warning: (.*?) \[-W(?:{_WARNINGS_THAT_MATTER})\]"
    found = re.findall(pattern, text) + re.findall(
        rf"(?m)^{name}:(\d+):\d+: warning: (.*as truth value)", text
    )
    message = _("The compiler warns of line {line}: {warning}.")
    sentences = {int(line): message.format(line=line, warning=printable(words)) for line, words in found}
    return [Hazard(line, sentence) for line, sentence in sentences.items()]


def _sanitized(submission: Submission, boards: Sequence[Board], deadline: Deadline) -> list[list[Hazard]]:
    """A silent run that was stopped shows nothing: a sanitizer can itself hang before `main`."""
    found = []
    with built(submission, _LIMITS.megabytes, SANITIZERS, deadline.check) as program:
        for board in boards if program.build_errors is None else ():
            deadline.check()
            run = program.workers[0].run(str(board).encode(), _LIMITS)
            errors = program.tidy(decode_output(run.errors))
            hazards = list(dict.fromkeys(_reported(errors, os.path.basename(submission.name))))
            if hazards or not run.excess:
                found.append(hazards)
            if run.excess:
                break
    return found


def _reported(errors: str, name: str) -> Iterator[Hazard]:
    # A failed assertion is followed by the report of its abort, which has the line.
    for report in re.split(
        r"(?m)^(?=.*(?:runtime error: |ERROR: AddressSanitizer: (?!ABRT)|Assertion '))", errors
    ):
        line, headline = re.search(rf"{re.escape(name)}:(\d+)", report), report.partition("\n")[0]
        for pattern, message in _REPORTS:
            if line and (match := re.search(pattern, headline)):
                yield Hazard(int(line[1]), _(message).format(line=line[1], **match.groupdict()))
                break


def _trapped(subject: Subject, boards: Sequence[Board], deadline: Deadline) -> list[list[Hazard]]:
    with recorder_of(subject, deadline, flags=_TRAPS) as recorder:
        recordings = (
            recorder.record([(board, Window(0, 0, _STATEMENTS)) for board in boards]) if recorder else []
        )
    lines = [
        subject.outline.statements[each.last_statement].line if _hit_a_check(each) else None
        for each in recordings
    ]
    return [[Hazard(line, _(_OUTSIDE).format(line=line))] if line else [] for line in lines]


def _hit_a_check(recording: Recording) -> bool:
    """The library's checks abort, as the learner's own `assert` does, but they say why."""
    is_check = recording.exit_code in _TRAP_CODES or "__n < this->size" in recording.errors
    return is_check and bool(recording.trace) and not recording.was_cut
