"""The lines of a variable that was not reset: where it is set before the loop, and where it changes."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.locate.findings import Mark
from gridcoach.run.syntax import text_of
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.subject import Subject
from gridcoach.trace.source.variables import Variable

_ADDING = {
    *("push", "push_back", "push_front", "emplace", "emplace_back", "emplace_front", "insert"),
    *("add", "addAll", "addFirst", "addLast", "offer", "offerFirst", "offerLast", "put", "merge", "set"),
    *("append", "appendleft", "extend", "update", "setdefault"),
}
_FILLING = {"scanf", "scanf_s", "heappush", "memcpy", "strcpy", "getline"}


def marks_of(
    subject: Subject, loop: Statement, group: Sequence[Variable], trace: Sequence[int]
) -> tuple[Mark, ...]:
    """`trace` is of a run on the cases before the wrong one. Every variable's first line comes first."""
    statements = subject.outline.statements
    start = trace.index(loop.number) if loop.number in trace else 0
    within = subject.outline.reached(loop.whole)

    def latest_first(numbers: Sequence[int]) -> list[Statement]:
        return [statements[number] for number in dict.fromkeys(reversed(numbers)) if number >= 0]

    before = latest_first(trace[:start])
    during = [statement for statement in latest_first(trace[start:]) if statement in within]
    each = (_marks(subject, loop, variable, before, during) for variable in group)
    by_line: dict[int, Mark] = {}
    for mark in filter(None, chain(*zip_longest(*each))):
        known = by_line.get(mark.line)
        reason = f"{known.reason} {mark.reason}" if known else mark.reason
        by_line[mark.line] = Mark(mark.line, mark.function, reason, (known or mark).is_sure)
    return tuple(by_line.values())


def _marks(
    subject: Subject, loop: Statement, variable: Variable, before: list[Statement], during: list[Statement]
) -> Iterator[Mark]:
    def mark(line: int, message: str, is_sure: bool = True) -> Mark:
        reason = message.format(name=printable(variable.name), loop=loop.line)
        return Mark(line, subject.outline.function_at(line), reason, is_sure)

    def using(statements: list[Statement]) -> list[Statement]:
        named = (each for each in statements if variable.name in each.names)
        return [
            each
            for each in named
            if subject.variables.at(each.node, each.node.end_byte).get(variable.name) is variable
        ]

    setters = [each for each in using(before) if variable.name in each.writes]
    if setters:
        yield mark(setters[0].line, _("{name} is set here, before the loop at line {loop}."))
    else:
        message = _("{name} is declared here, and lasts through all the cases of the loop at line {loop}.")
        yield mark(nodes.line_of(variable.node), message)
    users = [each for each in using(during) if not _declares(each, variable)]
    if writers := [each for each in users if _puts_into(each, variable.name)]:
        yield mark(writers[0].line, _("An earlier case wrote to {name} here."))
    elif callers := [each for each in users if _hands_over(each, variable.name)]:
        yield mark(callers[0].line, _("An earlier case handed {name} to a function here."), is_sure=False)


def _declares(statement: Statement, variable: Variable) -> bool:
    return statement.is_declaration and variable.node in statement.parts


def _puts_into(statement: Statement, name: str) -> bool:
    """Taking from a queue also changes it, but leaves nothing behind."""
    assigned = [
        target
        for target in statement.targets
        if not any(target == nodes.receiver(call) for call in statement.of(nodes.CALLS))
    ]
    filled = [
        nodes.field(part, "right")
        for part in statement.of(nodes.OPERATIONS)
        if _reads_a_stream(text_of(part))
    ]
    for call in statement.of(nodes.CALLS):
        arguments = nodes.items(nodes.field(call, "arguments") or call)
        if nodes.callee(call) in _ADDING:
            filled.append(nodes.receiver(call))
        elif nodes.callee(call) in _FILLING:
            filled += arguments if nodes.callee(call).startswith("scanf") else arguments[:1]
    return any(text_of(nodes.indexed(node)[0]) == name for node in (*assigned, *filled) if node)


def _reads_a_stream(code: str) -> bool:
    return code.partition(">>")[0].strip() in ("cin", "std::cin")


def _hands_over(statement: Statement, name: str) -> bool:
    lists = (nodes.field(call, "arguments") for call in statement.of(nodes.CALLS))
    return any(text_of(word).lstrip("&") == name for each in lists if each for word in nodes.items(each))
