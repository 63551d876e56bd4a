"""What a compiler, its sanitizers or a traceback say of a line: a crash, or undefined behaviour."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.core.values import Board
from gridcoach.follow.record import LONG_RUN, recorder_of
from gridcoach.follow.record.survey import Survey
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.process import Run
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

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

_OUTSIDE = N_("Line {line} reaches outside an array.")
_REPORTS = (
    (
        r"index (?P<index>-?\d+) out of bounds",
        N_("Line {line} uses the index {index}, which is outside its array."),
    ),
    (r"buffer-(?:over|under)flow|__n < this->size|insufficient space", _OUTSIDE),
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


def crash_at(line: int) -> Hazard:
    return Hazard(line, _("The program crashed at line {line}.").format(line=line))


def hazards_on(
    submission: Submission, survey: Survey, boards: Sequence[Board], deadline: Deadline
) -> list[list[Hazard]]:
    """For each board until one takes too long, the undefined behaviour that checks could see."""
    if os.name == "nt":
        # MinGW would compile the whole program before it found that it has no sanitizers to link.
        return _trapped(submission, survey, boards, deadline)
    with built(submission, _LIMITS.megabytes, SANITIZERS, deadline.check) as program:
        found = []
        for board in boards if program.build_errors is None else ():
            deadline.check()
            run = program.workers[0].run(str(board).encode(), _LIMITS)
            errors = program.tidy(decode_output(run.errors))
            found.append(list(dict.fromkeys(_reported(errors, os.path.basename(submission.name)))))
            if run.excess:
                break
    return found or _trapped(submission, survey, boards, deadline)


def warnings_of(text: str, submission: Submission) -> list[Hazard]:
    name = re.escape(os.path.basename(submission.name))
    pattern = rf"(?m)^{name}:(\d+):\d+: warning: (.*?) \[-W(?:{_WARNINGS_THAT_MATTER})\]"
    found = re.findall(pattern, text) + re.findall(
        rf"(?m)^{name}:(\d+):\d+: warning: (.*as truth value)", text
    )
    message = _("The compiler warns of line {line}: {warning}.")
    sentences = {int(line): message.format(line=line, warning=printable(words)) for line, words in found}
    return [Hazard(line, sentence) for line, sentence in sentences.items()]


def traceback_line(errors: str, file: str = "main.py") -> int | None:
    """The innermost line of the learner's own in a traceback of Python's or Java's."""
    name = rf"(?:{re.escape(os.path.basename(file))}|main\.py|Main\.java)"
    python = re.findall(rf'File "(?:.*[\\/])?{name}", line (\d+)', errors)
    java = re.findall(rf"\bat (?!\S*Gridcoach)\S+\({name}:(\d+)\)", errors)
    return next(map(int, python[-1:] + java[:1]), None)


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


def _trapped(
    submission: Submission, survey: Survey, boards: Sequence[Board], deadline: Deadline
) -> list[list[Hazard]]:
    found: list[list[Hazard]] = [[] for _board in boards]
    with recorder_of(submission, survey, _LIMITS, deadline, _TRAPS) as recorder:
        for board, hazards in zip(boards, found, strict=True):
            if recorder and recorder.spent < 1:
                run, recording = recorder.record_statements(board, LONG_RUN)
                if _hit_a_check(run) and recording.trace and not recording.cut:
                    line = survey.outline.statements[recording.trace[-1]].line
                    hazards.append(Hazard(line, _(_OUTSIDE).format(line=line)))
    return found


def _hit_a_check(run: Run) -> bool:
    """The library's checks abort, as the learner's own `assert` does, but they say why."""
    return run.code in _TRAP_CODES or b"__n < this->size" in run.errors
