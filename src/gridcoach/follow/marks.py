"""Choose the lines to mark, each with the evidence for it."""

from collections.abc import Collection, Sequence

from gridcoach.core.i18n import _
from gridcoach.follow.edits.scoring import Result
from gridcoach.follow.findings import MOST_MARKS, Mark
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.source.outline import Outline, Statement

SURE = 0.5
"""The least score of an edit whose line is marked as sure. docs/follow.md gives the figures behind it."""
_PRINTING = {"print", "println", "printf", "write", "puts", "cout"}


def marks_of(
    outline: Outline,
    results: Sequence[Result],
    stop: Hazard | None,
    hazards: Sequence[Hazard],
    seen: Sequence[Hazard],
) -> tuple[Mark, ...]:
    """`stop` is where the program crashed or hung, and `seen` is where its first wrong step ran."""

    def marks(found: Sequence[Hazard], is_sure: bool) -> list[Mark]:
        return [Mark(each.line, outline.function_at(each.line), each.sentence, is_sure) for each in found]

    def tried(least: float, below: float) -> list[Hazard]:
        return [
            Hazard(line, _tried(result))
            for result in results
            if least <= result.score < below
            for line in result.edit.lines
        ]

    sure, stopped = marks(tried(SURE, 2), True), marks([stop] if stop else [], True)
    # Beside an edit that is right on every board, weaker evidence would only distract.
    unsure = [] if results and results[0].is_perfect else [*tried(0, SURE), *seen]
    return tuple(
        _first_on_each_line([*sure[:1], *stopped, *sure, *marks([*hazards, *unsure], False)])[:MOST_MARKS]
    )


def where_it_ran(outline: Outline, numbers: Collection[int], name: str, last: Statement) -> list[Hazard]:
    """Of the statements of a wrong step, those that write to a variable, or else the one after which it
    was wrong."""
    ran = [outline.statements[number] for number in sorted(numbers)]
    found = [statement for statement in ran if name in statement.writes and statement.kind == "plain"]
    return [Hazard(statement.line, _("The first wrong step ran here.")) for statement in found or [last]]


def loop_of_rounds(step: Statement) -> Hazard:
    """For a game that ended too soon: what repeats the step that was never reached."""
    return Hazard([step, *step.loops][-1].line, _("The step that did not come would have run from here."))


def where_it_summed(outline: Outline, numbers: Collection[int]) -> list[Hazard]:
    """The statements that print, and those that write a variable which is printed."""
    ran = [outline.statements[number] for number in sorted(numbers, reverse=True)]
    printing = [statement for statement in ran if statement.names & _PRINTING]
    printed = {name for statement in printing for name in statement.names}
    summing = [statement for statement in ran if statement.kind == "plain" and statement.writes & printed]
    summing.sort(key=lambda statement: not (statement.loops or statement.parent))
    return [
        Hazard(statement.line, _("What is printed is worked out here."))
        for statement in [*summing, *printing]
    ]


def _first_on_each_line(marks: Sequence[Mark]) -> list[Mark]:
    by_line: dict[int, Mark] = {}
    for mark in marks:
        by_line.setdefault(mark.line, mark)
    return list(by_line.values())


def _tried(result: Result) -> str:
    counts = {
        "mended": sum(result.mends.values()),
        "failing": len(result.mends),
        "broken": sum(result.breaks.values()),
        "passing": len(result.breaks),
    }
    if result.score < SURE:
        message = _("Unsure: a small change here mends only {mended} of {failing} failing boards.")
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
