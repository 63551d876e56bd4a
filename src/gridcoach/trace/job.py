"""Tell the runtime what to record.

The runtime has four tables, which give each probe a level, and it chooses among them as the run goes on:
`OUTERMOST` in a case that is not wanted or once the log is full, `OUTER` in a round that is not wanted,
`FINE` until its budget is spent, and otherwise `COARSE`.

The job's numbers are in the order of `Job.numbers`. Its text is the tables, a character for each probe, then
a line for each variable with its function's probe and its name, and then a line for each step of the focus.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntFlag

from gridcoach.run.syntax import text_of
from gridcoach.trace.layout import Layout
from gridcoach.trace.sites import Function, Sites, Watched
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.values import Step

OUTERMOST, OUTER, COARSE, FINE = range(4)
ALL_ROUNDS = range(1, sys.maxsize)
MOST_MEGABYTES = 48
"""Of a log, with 200 bytes for each event. A quarter more is allowed for what follows the rounds."""
MOST_FINE_EVENTS = 60_000

_MOST_ROUNDS = 10**15
_HARMLESS_CALLS = {
    *("abs", "all", "any", "at", "back", "empty", "enumerate", "front", "get", "int", "isEmpty", "len"),
    *("length", "max", "min", "peek", "range", "size", "sum", "top", "zip", "charAt", "contains", "count"),
}

Table = dict[int, "Level"]


class Level(IntFlag):
    LOGS = 1
    LOOKS = 2
    """At every variable, and at how much has been printed."""
    GLANCES = 4
    """Only at numbers, and at variables that have come or gone. Alone, it just wakes the runtime."""
    FOCUSES = 8
    """It logs and looks if the focus has changed."""
    COUNTS = 16
    LEAVES_ROUNDS = 32


@dataclass(frozen=True)
class Focus:
    variables: Sequence[Watched] = ()
    path: Sequence[Step] = ()


@dataclass(frozen=True)
class Job:
    sites: Sites
    tables: Sequence[Table]
    layout: Layout = field(default_factory=Layout)
    rounds: range = ALL_ROUNDS
    case: int = 0
    """0 for all."""
    focus: Focus = field(default_factory=Focus)
    fine_events: int = 0
    megabytes: int = MOST_MEGABYTES

    def numbers(self, seconds: float) -> list[int]:
        sites, loop, cases = self.sites, self.layout.loop, self.layout.cases
        return [
            sites.probe("turn", loop) if loop else -1,
            *((sites.probe("turn", cases), sites.probe("end", cases)) if cases else (-1, -1)),
            *(self.case, min(self.rounds.start, _MOST_ROUNDS), min(self.rounds.stop - 1, _MOST_ROUNDS)),
            *(int(1000 * seconds), self.megabytes << 20, self.fine_events, sites.probes, len(sites.watched)),
            len(self.focus.variables),
            *(each.number for each in self.focus.variables),
            *(step if isinstance(step, int) else -1 for step in self.focus.path),
        ]

    @property
    def text(self) -> str:
        sites, always = self.sites, dict(self._always())
        levels = (
            table.get(probe, 0) | always.get(probe, 0)
            for table in self.tables
            for probe in range(sites.probes)
        )
        owners = (sites.probe("enter", each.function) if each.function else -1 for each in sites.watched)
        variables = (f"{owner} {each.name}" for owner, each in zip(owners, sites.watched, strict=True))
        return "\n".join(
            ["".join(chr(48 + level) for level in levels), *variables, *map(_word_for, self.focus.path)]
        )

    def _always(self) -> Iterator[tuple[int, Level]]:
        """The runtime counts rounds and cases even where it logs none."""
        sites, loop, cases = self.sites, self.layout.loop, self.layout.cases
        for each in filter(None, (loop, cases)):
            yield sites.probe("turn", each), Level.GLANCES
            for around in (each, *(each.loops if isinstance(each, Statement) else ())):
                yield sites.probe("end", around), Level.LEAVES_ROUNDS
        if loop and (function := sites.function_of(loop)):
            yield sites.probe("enter", function), Level.GLANCES
            yield sites.probe("leave", function), Level.LEAVES_ROUNDS


def _word_for(step: Step) -> str:
    """At a step that is no index and no field's name, the runtime watches all that is below."""
    return str(step) if isinstance(step, int) or str(step).isidentifier() else "-"


def counting(sites: Sites) -> Job:
    functions = set(filter(sites.calls_itself_last, sites.functions))
    loops = [each for each in sites.holder if each.kind == "loop"]
    callers = [each for each in sites.holder if functions.intersection(sites.callees(each))]
    begins = (sites.probe("begin", each) for each in loops + callers)
    turns = (sites.probe("turn", each) for group in (loops, functions) for each in group)
    table = dict.fromkeys([*begins, *turns], Level.COUNTS)
    return Job(sites, [table] * 4, megabytes=0)


def stepping(sites: Sites, layout: Layout, rounds: range, case: int, is_fine: bool) -> Job:
    tables = [*(_steps(sites, layout, depth) for depth in (OUTERMOST, OUTER, COARSE)), _statements(sites)]
    tables[FINE] = {probe: level | tables[COARSE].get(probe, 0) for probe, level in tables[FINE].items()}
    return Job(sites, tables, layout, rounds, case, fine_events=MOST_FINE_EVENTS if is_fine else 0)


def focusing(sites: Sites, layout: Layout, rounds: range, case: int, focus: Focus) -> Job:
    """Only the probes after which the focus may differ, and those that tell who made a call."""
    names = {each.name for each in focus.variables}

    def matters(probe: int, level: Level) -> bool:
        moment, site = sites.meaning(probe)
        if not isinstance(site, Statement) or Level.LOOKS in level:
            return True
        if moment == "begin":
            head = sites.parent(site) if Level.GLANCES in level else None
            return site.kind == "return" or bool(sites.callees(site)) or bool(head and names & head.names)
        return bool(names & site.names)

    table = {probe: Level.FOCUSES for probe, level in _statements(sites).items() if matters(probe, level)}
    entering = {sites.probe("enter", each): Level.GLANCES for each in sites.functions}
    # What has changed in the rounds or cases that were passed over is taken in as the next one begins.
    table |= {sites.probe("turn", each): Level.FOCUSES for each in (layout.loop, layout.cases) if each}
    if isinstance(loop := layout.loop, Statement) and (callees := sites.callees(loop)):
        # A call in the loop's head belongs to the round that it begins, so these tell where the head runs.
        marks = [
            sites.probe("turn", loop),
            sites.probe("end", loop),
            *(sites.probe("enter", each) for each in callees),
        ]
        table |= dict.fromkeys(marks, Level.LOGS | Level.FOCUSES)
        table |= {
            sites.probe(moment, each): Level.FOCUSES
            for each in loop.whole[1:]
            for moment in ("begin", "end")
            if sites.probe(moment, each) not in table
        }
        table.setdefault(sites.probe("begin", loop), Level.FOCUSES)
        rounds = range(max(1, rounds.start - 1), min(rounds.stop, _MOST_ROUNDS) + 1)
    return Job(sites, [entering, entering, table, table], layout, rounds, case, focus)


def _steps(sites: Sites, layout: Layout, most_depth: int) -> Table:
    # Cases and rounds that are passed over are still counted.
    table = {sites.probe("turn", layout.cases): Level.LOGS} if layout.cases else Table()
    if isinstance(layout.loop, Function) and most_depth >= bool(layout.cases):
        table[sites.probe("leave", layout.loop)] = Level.LOGS
    looking = Level.LOGS | Level.LOOKS
    for statement in (each for each, depth in layout.depths.items() if depth <= most_depth):
        parent, is_opened = sites.parent(statement), statement in layout.opened
        follows_a_call = parent and parent.kind == "branch" and sites.callees(parent)
        table[sites.probe("begin", statement)] = (
            looking if follows_a_call or statement.kind in ("return", "jump") else Level.LOGS
        )
        table[sites.probe("end", statement)] = looking
        if (
            is_opened
            and statement.kind == "loop"
            and all(layout.depths[each] <= most_depth for each in sites.children(statement))
        ):
            table[sites.probe("turn", statement)] = looking
        if function := sites.holder[statement]:
            table |= {
                sites.probe("enter", function): looking
                if shows_entry(sites, layout, function)
                else Level.LOGS,
                sites.probe("leave", function): looking,
            }
        # A phase that is left by a jump has no end.
        for inner in () if is_opened else statement.whole:
            if sites.holder.get(inner, ()) is sites.holder[statement] and _jumps_out(inner, statement):
                table[sites.probe("begin", inner)] = looking
    return table


def shows_entry(sites: Sites, layout: Layout, function: Function) -> bool:
    """Whether what it is called with is a step: at each level of a search, and on the way to the rounds."""
    is_on_the_way = any(layout.depths.get(each, 2) < 2 for each in sites.children(function))
    has_parameters = any(each.function is function and each.is_parameter for each in sites.watched)
    return sites.is_recursive(function) or (is_on_the_way and has_parameters and function.name != "main")


def _jumps_out(inner: Statement, statement: Statement) -> bool:
    has_label = inner.kind == "jump" and bool(nodes.items(inner.node))
    return inner.kind == "return" or has_label or (inner.kind == "jump" and inner.loops == statement.loops)


def _statements(sites: Sites) -> Table:
    table = Table()
    for statement in sites.holder:
        level = Level.LOGS | (Level.GLANCES if changes_only_numbers(sites, statement) else Level.LOOKS)
        table |= dict.fromkeys((sites.probe("end", statement), sites.probe("turn", statement)), level)
        parent = sites.parent(statement)
        follows_a_head = (
            parent
            and parent.kind == "branch"
            and (parent.targets or parent.calls - _HARMLESS_CALLS or parent.of({"named_expression"}))
        )
        is_heavy = follows_a_head and parent and not changes_only_numbers(sites, parent)
        table[sites.probe("begin", statement)] = Level.LOGS | (
            Level.LOOKS if is_heavy else Level.GLANCES if follows_a_head else 0
        )
    for function in sites.functions:
        table |= dict.fromkeys(
            (sites.probe("enter", function), sites.probe("leave", function)), Level.LOGS | Level.LOOKS
        )
    return table


def changes_only_numbers(sites: Sites, statement: Statement) -> bool:
    """The program's own functions do not count, since their statements have probes too."""
    own = {each.name for each in sites.callees(statement)}
    if statement.calls - _HARMLESS_CALLS - own or statement.of(
        {"object_creation_expression", "new_expression"}
    ):
        return False
    if sites.subject.is_native and any(
        nodes.operator_of(each) in ("<<", ">>") for each in statement.of(nodes.OPERATIONS)
    ):
        return False
    visible = sites.visible(statement) if statement.targets else {}

    def is_number(name: str) -> bool:
        variable = visible[name].variable if name in visible else None
        if variable is None:
            # It is the loop's own counter.
            return statement.kind == "loop" and name.isidentifier()
        return variable.is_number and (sites.outline.is_python or "&" not in text_of(variable.node.parent))

    if sites.outline.is_python and statement.of({"augmented_assignment"}):
        # `+=` changes a list in place.
        values = (nodes.field(each, "right") for each in statement.of({"augmented_assignment"}))
        if not all(value and value.type in nodes.NUMBERS for value in values):
            return False
    return all(is_number(text_of(target)) for target in statement.targets)
