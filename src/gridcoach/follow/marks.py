"""Choose the lines to mark. Each mark is a fact, a repair or a lead, and says which."""

from collections.abc import Collection, Sequence

from gridcoach.core.i18n import _
from gridcoach.follow.edits.scoring import Result
from gridcoach.follow.hazards import Hazard
from gridcoach.locate.findings import MOST_MARKS, Mark
from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement

# Among a thousand edits, one passes a test or two by luck, and many pass most of a few.
_FEWEST_INPUTS, _ENOUGH_INPUTS = 3, 10
_MOST_LEADS = 2
_SORTING = {"sort", "sorted", "min", "max", "compare"}


def repairs_of(
    results: Sequence[Result], facts: Sequence[Hazard], leading: Collection[Statement]
) -> list[Result]:
    """The edits that are right on every input. A line with a fact comes first, then one of `leading`."""
    lines = {fact.line for fact in facts}
    perfect = [result for result in results if result.is_perfect and _inputs(result) >= _FEWEST_INPUTS]
    return sorted(perfect, key=lambda each: (each.edit.line not in lines, each.edit.statement not in leading))


def best_on_each_line(results: Sequence[Result]) -> dict[int, Result]:
    """The first of each, in their order."""
    by_line: dict[int, Result] = {}
    for result in results:
        by_line.setdefault(result.edit.line, result)
    return by_line


def marks_of(
    outline: Outline,
    results: Sequence[Result],
    repairs: Sequence[Result],
    stops: Sequence[Hazard],
    wrote: Hazard | None,
) -> tuple[Mark, ...]:
    """`stops` are where it crashed, hung or did something undefined, and `wrote` gave a wrong value."""

    def mark(line: int, reason: str, is_sure: bool = False) -> Mark:
        return Mark(line, outline.function_at(line), reason, is_sure)

    best = best_on_each_line(repairs)
    mending = [mark(line, _tried(result, len(best) > 1)) for line, result in best.items()]
    facts = [mark(stop.line, stop.sentence, is_sure=True) for stop in stops]
    if repairs:
        # The line of a crash is where to start, unless one other line is shown to be its cause.
        is_cause = len(best) == 1 and all(fact.line not in best for fact in facts)
        return _one_on_each_line([*mending, *facts] if is_cause else [*facts, *mending])[:MOST_MARKS]
    tried = (result for result in results if result.score >= 0.5 and is_well_tried(result))
    leads = _one_on_each_line([mark(result.edit.line, _tried(result, False)) for result in tried])[
        :_MOST_LEADS
    ]
    written = [mark(wrote.line, wrote.sentence)] if wrote else []
    return _one_on_each_line([*facts, *leads, *written])[:MOST_MARKS]


def choosing(statements: Collection[Statement]) -> set[Statement]:
    """What sorts or compares, and the tests that keep the best so far by replacing what they compare with."""

    def keeps_best(test: Statement) -> bool:
        compared = (part for part in test.of(nodes.OPERATIONS) if nodes.operator_of(part) in nodes.ORDERINGS)
        names = {text_of(name) for comparison in compared for name in walk(comparison)}
        kept = (inner for inner in test.whole if inner.kind == "plain" and not inner.is_declaration)
        return test.kind == "branch" and any(names & set(map(text_of, inner.targets)) for inner in kept)

    def compares_alike(statement: Statement) -> bool:
        """As `return a.size > b.size` does."""
        sides = (nodes.items(part) for part in statement.of(nodes.OPERATIONS))
        pairs = (each for each in sides if len(each) == 2 and nodes.FIELDS & {each[0].type, each[1].type})
        return statement.kind == "return" and any(
            nodes.name_of(one) == nodes.name_of(other) for one, other in pairs
        )

    return {each for each in statements if each.calls & _SORTING or keeps_best(each) or compares_alike(each)}


def _one_on_each_line(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    by_line: dict[int, Mark] = {}
    for mark in marks:
        by_line.setdefault(mark.line, mark)
    return tuple(by_line.values())


def is_well_tried(result: Result) -> bool:
    return _inputs(result) >= _ENOUGH_INPUTS


def _inputs(result: Result) -> int:
    return len(result.mends) + len(result.breaks)


def _tried(result: Result, has_rivals: bool) -> str:
    counts = {
        "mended": sum(result.mends.values()),
        "failing": len(result.mends),
        "broken": sum(result.breaks.values()),
        "passing": len(result.breaks),
    }
    if not result.breaks:
        message = _("A small change here mends {mended} of {failing} failing inputs.")
    elif counts["broken"]:
        message = _(
            "A small change here mends {mended} of {failing} failing inputs, and breaks {broken} of "
            "{passing}."
        )
    else:
        message = _(
            "A small change here mends {mended} of {failing} failing inputs, and breaks none of {passing}."
        )
    return " ".join([message.format(**counts), *([_("So does one at another line.")] if has_rivals else [])])
