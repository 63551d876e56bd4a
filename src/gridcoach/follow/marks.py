"""Choose the lines to mark, each with the evidence for it."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeVar

from gridcoach.core.i18n import _
from gridcoach.follow.edits.scoring import Result
from gridcoach.follow.findings import MOST_MARKS, Mark
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.source.outline import Outline

OnLine = TypeVar("OnLine", Mark, Hazard)

SURE = 0.5
"""The least score of an edit whose line is marked as sure: it does more good than harm by a wide margin."""
_ENOUGH_BOARDS = 10


def marks_of(
    outline: Outline,
    results: Sequence[Result],
    stop: Hazard | None,
    hazards: Sequence[Hazard],
    *leads: Sequence[Hazard],
) -> tuple[Mark, ...]:
    """`stop` is where the program crashed or hung. `leads` are kinds of weak evidence, each best first."""

    def marks(found: Sequence[Hazard], is_sure: bool) -> list[Mark]:
        return [Mark(each.line, outline.function_at(each.line), each.sentence, is_sure) for each in found]

    def tried(is_sure: bool) -> list[Hazard]:
        return [
            Hazard(line, _tried(result))
            for result in results
            if _is_sure(result) == is_sure
            for line in result.edit.lines
        ]

    sure, stopped = marks(tried(True), True), marks([stop] if stop else [], True)
    # Beside an edit that is right on every board, weaker evidence would only distract.
    kinds = [] if sure and results[0].is_perfect else [tried(False), *leads]
    # No weak kind is much likelier than another, so they take turns.
    unsure = [lead for turn in zip_longest(*map(_first_on_each_line, kinds)) for lead in turn if lead]
    return tuple(
        _first_on_each_line([*sure[:1], *stopped, *sure, *marks([*hazards, *unsure], False)])[:MOST_MARKS]
    )


def _first_on_each_line(marks: Sequence[OnLine]) -> list[OnLine]:
    by_line: dict[int, OnLine] = {}
    for mark in marks:
        by_line.setdefault(mark.line, mark)
    return list(by_line.values())


def _is_sure(result: Result) -> bool:
    return result.score >= SURE and len(result.mends) + len(result.breaks) >= _ENOUGH_BOARDS


def _tried(result: Result) -> str:
    counts = {
        "mended": sum(result.mends.values()),
        "failing": len(result.mends),
        "broken": sum(result.breaks.values()),
        "passing": len(result.breaks),
    }
    if not _is_sure(result):
        message = _("Unsure: a small change here mends {mended} of {failing} failing boards.")
        if counts["broken"]:
            message = _(
                "Unsure: a small change here mends {mended} of {failing} failing boards, but breaks "
                "{broken} of {passing}."
            )
    elif not result.breaks:
        message = _("A small change here mends {mended} of {failing} failing boards.")
    elif counts["broken"]:
        message = _(
            "A small change here mends {mended} of {failing} failing boards, and breaks {broken} of "
            "{passing}."
        )
    else:
        message = _(
            "A small change here mends {mended} of {failing} failing boards, and breaks none of {passing}."
        )
    return message.format(**counts)
