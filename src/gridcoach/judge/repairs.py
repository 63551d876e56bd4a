"""A repair from elsewhere: read it, judge it, cut it down, compare the two runs, and mark its lines."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from gridcoach.core.errors import CheckerError
from gridcoach.core.i18n import _
from gridcoach.judge.investigation import described, shrunk
from gridcoach.judge.locating import SLIPS, own_fault
from gridcoach.judge.mixes import Cut, Mixes
from gridcoach.judge.proof import Proof
from gridcoach.judge.report import Attempt, Counterexample, Report
from gridcoach.judge.search import Offer
from gridcoach.locate.findings import Findings, Mark, Needed, Repair
from gridcoach.locate.marks import ENOUGH_INPUTS, one_on_each_line
from gridcoach.repair.changes import Changes
from gridcoach.repair.reading import RepairError, mended, refuse_includes
from gridcoach.run.guard import GuardError
from gridcoach.run.languages import LANGUAGES
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import Subject, is_readable, subject_of, unreadable

Compare = Callable[[Report, str], Report]
"""Gives the report what was seen beside the program's mended source."""


def with_repair(report: Report, offer: Offer, proof: Proof, compare: Compare) -> Report:
    """If there is no repair to try, a note says why."""
    try:
        return _tried(report, offer, proof, compare)
    except GuardError as error:
        message = _("It uses {names}, which could reach your files or other programs.")
        trouble = message.format(names=error.names)
    except RepairError as error:
        trouble = str(error)
    except CheckerError as error:
        return report.noting(_("The repair could not be judged.") + f" {error}")
    except SLIPS as error:
        return report.noting(own_fault(error))
    return report.noting(_("The repair was not run.") + f" {trouble}")


def submission_for(report: Report, attempt: Attempt, submission: Submission) -> Submission:
    """That as which the repair's source is built."""
    return (
        submission
        if attempt.report.language == report.language
        else _in_the_language_of(attempt.report.source, submission)
    )


def _tried(report: Report, offer: Offer, proof: Proof, compare: Compare) -> Report:
    if (subject := subject_of(proof.submission)) is None:
        raise RepairError(unreadable())
    submission, source = _read(offer, subject)
    proof.tracker.begin("proving")
    # The learner's build may have needed retries that the repair does not, or the other way round.
    with replace(proof, submission=replace(submission, dialect=None)).judging(source) as (judged, search):
        judged = replace(judged, source=offer.name, notes=())
        if search and (failure := search.failure):
            is_large = failure.verdict == "TLE" or search.is_beyond_the_reference or not search.repeatable
            judged = described(
                search.tester, failure if is_large else shrunk(search.tester, failure)[0], judged
            )
    report = replace(report, attempt=Attempt(judged))
    if not search or search.failure or report.verdict == "AC" or submission is not subject.submission:
        return report
    changes = Changes(subject.outline.source, source, subject.outline.language)
    if changes.amount_to_a_rewrite(changes.all):
        return report
    proof.tracker.begin("cutting")
    cut = Mixes(proof, changes, search.tester, judged).cut(report.counterexample) if changes.all else None
    if not (cut and cut.needs):
        return report
    report = compare(report, cut.source)
    others = {str(each.board): each for each in cut.needs.values() if each}
    others.pop(str(report.counterexample.board) if report.counterexample else "", None)
    attempt = Attempt(judged, len(changes.all), len(cut.needs), tuple(others.values()))
    needs = list(_marks(report, subject, cut, attempt))
    stops = [each for each in report.found.marks if each.is_sure]
    repair = Repair.of(needs[0].line, subject.outline.source, cut.source, cut.inputs)
    found = Findings(one_on_each_line([*needs, *stops]), report.found.sighting, report.found.blame, repair)
    return replace(report, attempt=attempt, findings=found)


def _read(offer: Offer, subject: Subject) -> tuple[Submission, str]:
    own, program = subject.submission, subject.outline.source
    is_a_source = any(Path(offer.name).suffix.lower() in each.suffixes for each in LANGUAGES)
    if not is_a_source or own.takes(offer.name):
        submission, source = own, mended(program, offer.text, subject.outline.language, is_a_source)
    else:
        submission, source = _in_the_language_of(offer.name, own), offer.text
        refuse_includes(source, "", submission.language.name if submission.language else "")
    if not is_readable(source, submission):
        raise RepairError(unreadable())
    return submission, source


def _in_the_language_of(name: str, own: Submission) -> Submission:
    return Submission(name, pypy=own.pypy, strict=own.strict)


def _marks(report: Report, subject: Subject, cut: Cut, attempt: Attempt) -> Iterator[Mark]:
    """First those without which it fails as the program did, since the others may only prepare for them."""
    own, seen = report.counterexample, report.found.lines
    inputs = [str(each and each.board) for each in (own, *attempt.examples)]
    checked = sum(cut.inputs.values()) if report.puzzle.has_oracle else cut.inputs.get("given", 0)
    is_sure = checked >= ENOUGH_INPUTS and report.verdict != "UNSURE"

    def number(example: Counterexample | None) -> int | None:
        return inputs.index(str(example.board)) + 1 if example else None

    def rank(example: Counterexample | None) -> tuple[bool, ...]:
        return example is None, (example and example.verdict) != (own and own.verdict), number(example) != 1

    ordered = sorted(
        cut.needs.items(), key=lambda each: (rank(each[1]), each[0].line not in seen, each[0].line)
    )
    for change, example in ordered:
        function = subject.outline.function_at(change.line)
        yield Mark(change.line, function, Needed(change.kind, number(example)), is_sure)
