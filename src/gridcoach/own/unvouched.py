"""With no reference, neither a program nor its repair is trusted. They can only be compared."""

from collections.abc import Callable
from dataclasses import replace

from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.judge.judge import Offer, Plan, judge
from gridcoach.judge.progress import Progress
from gridcoach.judge.proof import saved
from gridcoach.judge.repairs import submission_for
from gridcoach.judge.report import Report, Source
from gridcoach.locate.findings import Difference, Findings
from gridcoach.locate.marks import writer_of
from gridcoach.own.materials import Materials
from gridcoach.own.running import running
from gridcoach.run.submission import Submission


def lacks_answers(materials: Materials) -> bool:
    return not materials.reference and materials != _with_tests_alone(materials)


def usable(materials: Materials) -> Materials:
    """A sample and an input wait for a repair to stand in as the reference."""
    return (
        _with_tests_alone(materials)
        if materials.lack and materials.tests and lacks_answers(materials)
        else materials
    )


def _with_tests_alone(materials: Materials) -> Materials:
    return replace(materials, format=None, sample=None, generator=None, inputs=(), is_guess=False)


def with_disagreement(
    report: Report,
    submission: Submission,
    materials: Materials,
    time_limit: float | None,
    on_progress: Callable[[Progress], None],
) -> Report:
    """If both programs pass all that can be checked and still differ, the report becomes UNSURE."""
    attempt = report.attempt
    if not attempt or attempt.report.verdict == "CE":
        return (
            report
            if attempt or not materials.lack
            else report.noting(_("With no reference and no repair, only the tests were tried."))
        )
    repair = Source(attempt.report.source, attempt.report.text or "")
    is_decisive = attempt.passes and not report.has_failed
    plan = Plan(time_limit, offer=Offer(repair.text, repair.path), is_explained=is_decisive)
    with saved(submission_for(report, attempt, submission), repair.text) as reference:
        compared = replace(materials, reference=reference, tests=None)
        try:
            with running(compared, plan, lambda: on_progress(Progress())) as (puzzle, plan):
                other = judge(puzzle, submission, plan, on_progress)
        except InputError as error:
            if error.source != shown_name(reference.name):
                raise
            message = _("The two could not be compared on other inputs, with the repair as the reference.")
            return report.noting(f"{message} {error.message}")
    attempt = replace(attempt, disagreement=other.counterexample, compared=other.origins)
    if not (is_decisive and other.counterexample):
        return replace(report, attempt=attempt)
    return replace(
        other,
        verdict="UNSURE",
        reason="" if other.counterexample.verdict == "WA" else other.reason,
        reference=repair,
        attempt=attempt,
        findings=_facts(other.found),
    )


def _facts(found: Findings) -> Findings:
    """What was seen, without what would follow if the repair were right."""
    seen = found.sighting if isinstance(found.sighting, Difference) else None
    return Findings(tuple(filter(None, [writer_of(seen)])), seen)
