"""What a statement depends on, going by names, among the statements that ran."""

from collections.abc import Collection, Iterable, Iterator

from gridcoach.follow.outline import Outline, Statement


def returns(outline: Outline, callers: Iterable[Statement]) -> list[Statement]:
    called = (name for caller in callers for name in sorted(caller.calls))
    return [each for name in called for each in outline.functions.get(name, ()) if each.kind == "return"]


def sources(outline: Outline, statement: Statement, ran: Collection[Statement]) -> Iterator[Statement]:
    """The statements that gave it a value: by assigning, returning or passing one."""
    yield from (each for each in returns(outline, [statement]) if each in ran)
    counters = set().union(*(loop.writes for loop in statement.loops))
    for loop in statement.loops:
        if loop.writes & statement.reads:
            yield loop
    wanted = statement.reads - counters
    writers = [each for each in outline.statements if each.writes & wanted and each is not statement]
    for writer in sorted(writers, key=lambda each: abs(each.line - statement.line)):
        if writer in ran and writer.kind != "loop":
            yield writer
    if any(
        f"{statement.function}.{name}" in wanted for name in outline.parameters.get(statement.function, ())
    ):
        yield from (each for each in outline.callers(statement.function) if each in ran)


def origins(
    outline: Outline, seeds: Iterable[Statement], ran: Collection[Statement], depth: int = 4
) -> list[Statement]:
    """The seeds and where their values come from, the nearest first."""
    found = dict.fromkeys(seeds)
    latest = list(found)
    for _step in range(depth):
        latest = [
            each for statement in latest for each in sources(outline, statement, ran) if each not in found
        ]
        found |= dict.fromkeys(latest)
    return list(found)


def guards(outline: Outline, statement: Statement) -> list[Statement]:
    """The conditions that decide whether it runs, within its innermost loop."""
    found = []
    for each in outline.earlier(statement):
        if each in statement.loops:
            break
        leaves = any(inner.kind in ("jump", "return") for inner in each.children)
        if each.kind == "branch" and (each in statement.ancestors or leaves):
            found.append(each)
    return found


def with_guards(outline: Outline, statements: Iterable[Statement]) -> list[Statement]:
    return [each for statement in statements for each in (statement, *guards(outline, statement))]


def is_counting(statement: Statement) -> bool:
    return statement.kind == "plain" and bool(statement.reads & statement.writes) and not statement.calls
