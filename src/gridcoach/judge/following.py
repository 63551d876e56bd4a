"""Hand a failure to `follow/`, and put the edits that it found through the whole judge."""

import difflib
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import CheckerError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.values import Board
from gridcoach.follow import Failure, follow
from gridcoach.judge.origins import counted
from gridcoach.judge.report import Hint, Report
from gridcoach.judge.tester import Tester
from gridcoach.run import machine
from gridcoach.run.guard import GuardError
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import subject_of

_CODING = re.compile(r"(?i)\A((?:.*\n)?[ \t]*#.*)coding")


def add_findings(
    report: Report,
    submission: Submission,
    tester: Tester,
    others: Sequence[Board],
    reference: Submission | None,
    endless_line: int | None,
) -> None:
    """`others` are more boards that the program may fail on."""
    found, tracker = report.counterexample, tester.tracker
    assert found
    tracker.begin("following")
    failure = Failure(
        found.board,
        found.verdict,
        report.framing.first_answer(found.got) if report.framing else found.got,
        report.errors,
        tester.program.warnings,
        report.misreadings,
        others,
        tester.answer_in,
        endless_line,
    )
    deadline = Deadline(on_progress=lambda done: tracker.report())
    with unless_too_strange(report):
        report.findings = follow(report.puzzle, submission, report.limits, failure, deadline, reference)
    if report.findings is None:
        return
    report.notes += report.findings.notes
    if report.no_misreading_fits and not report.broken_rules and not report.location:
        report.notes.append(_("No known misreading fits how this program behaves."))
    if found.verdict == "WA" and not report.main_mark and subject_of(submission):
        message = _(
            "No line could be shown to be at fault. To see what the program does, save the input as "
            "input.txt, and run: {command}"
        )
        report.notes.append(
            message.format(command=f"gridcoach trace {shown_name(os.path.basename(report.source))} input.txt")
        )


@contextmanager
def unless_too_strange(report: Report) -> Iterator[None]:
    try:
        yield
    except GuardError as refusal:
        report.notes += [] if str(refusal) in report.notes else [str(refusal)]
    except (AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        # A source can be stranger than we foresaw, and that must not cost the learner the verdict.
        message = _("The program could not be followed, through a fault of gridcoach's own: {error}.")
        report.notes.append(message.format(error=type(error).__name__))


def first_hint(report: Report, submission: Submission, judged: Callable[[Submission], Report]) -> Hint | None:
    """An edit can mend every board that it was tried on by luck, so only the whole judge makes it a hint."""
    for line, text in report.findings.mended if report.findings else ():
        with ExitStack() as cleanup:
            with machine.using_temporary_folder():
                folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gridcoach-"))
                path = Path(folder, Path(submission.name).name)
                # The copy is UTF-8, whatever the learner's file declares.
                path.write_bytes(_CODING.sub(r"\1", text).encode("utf-8", "surrogateescape"))
            cleanup.enter_context(suppress(GuardError, CheckerError))
            if (again := judged(replace(submission, source=str(path), is_changed=True))).verdict == "AC":
                return Hint(line, _diff(report.text or "", text), counted(again.origins))
    return None


def _diff(old: str, new: str) -> str:
    before, after = (text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n") for text in (old, new))
    _old_name, _new_name, *lines = difflib.unified_diff(before, after, lineterm="", n=1)
    return "\n".join(lines)
