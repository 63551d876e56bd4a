"""The page's view of one traced run, with whatever is known to be right beside it."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.judge.proof import saved
from gridcoach.judge.repairs import submission_for
from gridcoach.judge.report import Report
from gridcoach.own.beside import story_beside
from gridcoach.render.account import Account
from gridcoach.render.markup import Html
from gridcoach.render.report_page import opening_of
from gridcoach.render.trace.page import Opening, Side, trace_view
from gridcoach.run.submission import Submission
from gridcoach.trace.job import ALL_ROUNDS
from gridcoach.trace.sight import Sight
from gridcoach.trace.tracer import USUAL_SECONDS, tracing
from gridcoach.trace.wording import summary

# A report's trace is for reading, and nobody steps through a larger input.
_MOST_CHARACTERS = 20_000
# An endless loop shows as well in a short run as in a long one.
_SECONDS_IF_LATE = 1.0


def traced_view(
    submission: Submission,
    text: str,
    beside: BuiltIn[Any] | Submission | None,
    rounds: range = ALL_ROUNDS,
    opening: Opening | None = None,
    on_wait: Callable[[], None] = lambda: None,
    seconds: float = USUAL_SECONDS,
) -> tuple[Html, str]:
    """With a sentence on its rounds. It raises as `tracing` does."""
    with ExitStack() as cleanup:

        def side_of(each: Submission) -> Side:
            tracer = cleanup.enter_context(tracing(each, text, seconds, on_wait))
            return Side(tracer, Sight(tracer.statements(rounds)))

        sides, story = [side_of(submission)], None
        # The input may be any, and the reference in any language. Then there is nothing to show beside it.
        with suppress(InputError):
            if isinstance(beside, Submission):
                sides.append(side_of(beside))
            elif beside:
                story = story_beside(beside, text, rounds, 0)
        return trace_view(sides, story, opening), summary(sides[0].sight.recording)


def steps_of(report: Report, submission: Submission, reference: Submission | None) -> Html | None:
    """The trace of the failing input, if there can be one."""
    found, rules = report.counterexample, report.puzzle.built_in
    if not (found and can_be_stepped_through(report)):
        return None
    seconds = _SECONDS_IF_LATE if found.verdict in ("TLE", "OLE", "MLE") else USUAL_SECONDS
    with suppress(GridcoachError), ExitStack() as cleanup:
        if report.attempt and report.reference and not reference:
            repair = submission_for(report, report.attempt, submission)
            reference = cleanup.enter_context(saved(repair, report.reference.text))
        text = report.input_of(found.board)
        return traced_view(submission, text, reference or rules, opening=opening_of(report), seconds=seconds)[
            0
        ]
    return None


def can_be_stepped_through(report: Report) -> bool:
    found = report.counterexample
    return bool(found and Account(report).is_traceable and len(str(found.board)) <= _MOST_CHARACTERS)
