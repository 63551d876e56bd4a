"""Choose the lines to mark. Each mark is a fact, a repair or a lead, and says which."""

from collections.abc import Collection, Iterable, Sequence

from gridcoach.locate.edits.scoring import Result
from gridcoach.locate.findings import MOST_MARKS, Difference, Mark, Sighting, Tried, WrongStep, Wrote
from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement

# Among a thousand edits, one passes a test or two by luck, and many pass most of a few.
_FEWEST_INPUTS, ENOUGH_INPUTS = 3, 10
_MOST_LEADS = 2
_SORTING = {"sort", "sorted", "min", "max", "compare"}


def repairs_of(results: Sequence[Result], *leading: Collection[int]) -> list[Result]:
    """The edits that are right on every input. Those at the `leading` lines come first, in that order."""
    perfect = [result for result in results if result.is_perfect and result.inputs >= _FEWEST_INPUTS]
    return sorted(perfect, key=lambda each: [each.edit.line not in lines for lines in leading])


def best_on_each_line(results: Sequence[Result]) -> list[Result]:
    """The first of each, in their order."""
    by_line: dict[int, Result] = {}
    for result in results:
        by_line.setdefault(result.edit.line, result)
    return list(by_line.values())


def marks_of(
    outline: Outline,
    results: Sequence[Result],
    repairs: Sequence[Result],
    proven: Result | None,
    stops: Sequence[Mark],
    wrote: Mark | None,
) -> tuple[Mark, ...]:
    """`stops` are where it crashed, hung or did something undefined, and `wrote` gave a wrong value."""
    best = best_on_each_line([proven, *repairs] if proven else repairs)

    def tried(result: Result) -> Mark:
        mends, breaks, line = result.mends.values(), result.breaks.values(), result.edit.line
        counts = Tried(sum(mends), len(mends), sum(breaks), len(breaks), has_rivals=len(best) > 1)
        is_sure = best == [proven] and result.inputs >= ENOUGH_INPUTS
        return Mark(line, outline.function_at(line), counts, is_sure)

    if best:
        # Where a line has both, what happened there says more than that a change mends it.
        facts = {stop.line: stop for stop in stops}
        return one_on_each_line([*(facts.get(each.edit.line) or tried(each) for each in best), *stops])
    leads = [each for each in results if each.score >= 0.5 and each.inputs >= ENOUGH_INPUTS]
    return one_on_each_line(
        [*stops, *map(tried, best_on_each_line(leads)[:_MOST_LEADS]), *filter(None, [wrote])]
    )


def writer_of(sighting: Sighting | None) -> Mark | None:
    own = sighting.own if isinstance(sighting, Difference | WrongStep) else None
    if own and own.is_new and own.writer and own.value is not None:
        return Mark(own.writer, own.function, Wrote(own.place, own.value))
    return None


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


def one_on_each_line(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    by_line: dict[int, Mark] = {}
    for mark in marks:
        by_line.setdefault(mark.line, mark)
    return tuple(by_line.values())[:MOST_MARKS]
