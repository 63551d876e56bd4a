"""The lines of a variable that was not reset: where it is set before the loop, and where it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from gridcoach.core.text import printable
from gridcoach.locate.findings import MOST_MARKS, Mark, NotReset
from gridcoach.trace import job as jobs
from gridcoach.trace.layout import Layout
from gridcoach.trace.probed import Probed
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.variables import Variable
from gridcoach.trace.writes import Write, writes_of

# The input is a case or two that have been shrunk.
_MEGABYTES = 4


def marks_of(
    copy: Probed, layout: Layout, loop: Statement, group: Sequence[Variable], text: str, seconds: float
) -> tuple[Mark, ...]:
    """`text` holds the cases before the wrong one. Every variable's first line comes first."""

    def writes(variable: Variable) -> list[Write]:
        watched = [each for each in copy.sites.watched if each.variable is variable]
        job = jobs.focusing(copy.sites, layout, jobs.ALL_ROUNDS, 0, jobs.Focus(watched))
        return list(writes_of(copy.run(replace(job, megabytes=_MEGABYTES), text, seconds), ()))

    by_line: dict[int, Mark] = {}
    each = (_marks(copy, loop, variable, writes(variable)) for variable in group)
    for mark in filter(None, chain(*zip_longest(*each))):
        known = by_line.setdefault(mark.line, mark)
        one, other = known.evidence, mark.evidence
        if (
            isinstance(one, NotReset)
            and isinstance(other, NotReset)
            and one != other
            and one.role == other.role
        ):
            by_line[mark.line] = replace(known, evidence=replace(one, names=one.names + other.names))
    return tuple(by_line.values())[:MOST_MARKS]


def _marks(copy: Probed, loop: Statement, variable: Variable, writes: Sequence[Write]) -> Iterator[Mark]:
    function_at, names = copy.sites.outline.function_at, (printable(variable.name),)
    first = next((at for at, write in enumerate(writes) if write.case or write.round), len(writes))
    line = writes[first - 1].line if first else nodes.line_of(variable.node)
    yield Mark(
        line, function_at(line), NotReset(names, "set" if first else "declared", loop.line), is_sure=True
    )
    # Taking from a queue also changes it, but leaves nothing behind.
    leaving = [write for write in writes[first:] if (write.case or write.round) and not _takes(write)]
    for write in leaving[-1:]:
        yield Mark(write.line, function_at(write.line), NotReset(names, "written", loop.line))


def _takes(write: Write) -> bool:
    return (
        isinstance(write.before, list)
        and isinstance(write.after, list)
        and len(write.after) < len(write.before)
    )
