"""Which loop makes the rounds, and which statements are their phases.

It goes by the source, and by how often each loop was begun and went round in a first run. A statement weighs
as much as the statements that it leads to.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from gridcoach.run.syntax import text_of
from gridcoach.trace.sites import Function, Sites
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement

# A smaller loop is a part of the setting up, or of the summing up.
_LEAST_SHARE = 0.2
# An inner loop with more turns than this goes through cells, and not through a few pieces.
_MOST_INNER_TURNS = 40
MOST_COUNTED = 2000
"""The runtime counts no probe further."""
READING = {
    "input",
    "readline",
    "readLine",
    "cin",
    "scanf",
    "scanf_s",
    "next",
    "nextInt",
    "nextToken",
    "nextLine",
}
PRINTING = {"print", "println", "printf", "puts", "cout", "write"}
_LABEL = re.compile(r"""["'](?:Case )?# ?["'%{]""")


@dataclass(frozen=True)
class Survey:
    counts: Mapping[int, int]
    """How often the probes of the loops were passed, up to `MOST_COUNTED`."""
    first_line: str
    """Of the input."""
    is_whole: bool
    """Whether the run came to its end."""
    has_commands: bool = False
    """Whether the input is a list of them."""


@dataclass
class Layout:
    loop: Statement | Function | None = None
    """A function, where each round ends by calling it again."""
    cases: Statement | None = None
    """The loop round the main one, where the input has many cases."""
    are_rounds_cases: bool = False
    """Whether the main loop is the one over cases, since those have no rounds."""
    depths: dict[Statement, int] = field(default_factory=dict)
    """The statements that are steps, or hold some: 0 outside the cases, 1 outside the rounds, and else 2."""
    opened: set[Statement] = field(default_factory=set)
    """Those that hold some."""
    has_commands: bool = False
    """Whether each round may be a command, and so take a branch of its own."""


def layout_of(sites: Sites, survey: Survey) -> Layout:
    return _Laying(sites, survey).layout


def goes_through_cells(sites: Sites, loop: Statement) -> bool:
    inner = sites.children(loop)
    if len(inner) != 1 or inner[0].kind != "loop" or not all(names := [_counter(loop), _counter(inner[0])]):
        return False
    one, other = map(re.escape, names)
    return bool(
        re.search(rf"\b(?:{one}\s*(?:\]\s*\[|,)\s*{other}|{other}\s*\]\s*\[\s*{one})\b", text_of(loop.node))
    )


def ranks_from_one(sites: Sites) -> set[int]:
    """1 if a loop goes through a list from index 1, and 2 if two go through a board from its cell [1][1]."""
    ranks = set()
    for loop in sites.holder:
        if loop.kind == "loop" and _starts_at_one(loop):
            text, own = text_of(loop.node), re.escape(_counter(loop))
            outer = [re.escape(_counter(each)) for each in loop.loops if _starts_at_one(each)]
            ranks |= {1} if re.search(rf"\[\s*{own}\s*\]", text) else set()
            ranks |= {2 for each in outer if re.search(rf"\[(?:{each}\]\[{own}|{own}\]\[{each})\]", text)}
    return ranks


def _starts_at_one(loop: Statement) -> bool:
    start = text_of(nodes.field(loop.node, "initializer", "init", "right"))
    return bool(_counter(loop) and re.search(r"=\s*1\s*(?:[;,]|$)|range\(\s*1\s*,", start))


def _counter(loop: Statement) -> str:
    if loop.node.type != "for_statement":
        return ""
    start = nodes.field(loop.node, "left", "initializer", "init")
    found = re.search(r"(\w+)\s*(?:=|$)", text_of(start))
    return found[1] if found else ""


class _Laying:
    def __init__(self, sites: Sites, survey: Survey) -> None:
        self._sites, self._survey = sites, survey
        self._reach = cache(
            lambda site: sites.reached(sites.children(site) if isinstance(site, Function) else [site])
        )
        self.layout = layout = Layout(has_commands=survey.has_commands)
        layout.loop = self._largest(sites.reached(sites.entry), 1)
        if isinstance(layout.loop, Statement) and self._counts_cases(layout.loop):
            inner = self._largest(self._reach(layout.loop) - {layout.loop}, self._turns(layout.loop))
            layout.cases, layout.loop = (layout.loop, inner) if inner else (None, layout.loop)
            layout.are_rounds_cases = inner is None
        if layout.loop:
            self._lay_towards(layout.loop, sites.entry, 0)
        else:
            self._lay_phases(sites.entry, 0)

    def _entries(self, loop: Statement | Function) -> int:
        sites = self._sites
        starts = (
            [loop]
            if isinstance(loop, Statement)
            else [
                each
                for each in sites.holder
                if loop in sites.callees(each) and sites.holder[each] is not loop
            ]
        )
        return sum(self._survey.counts.get(sites.probe("begin", each), 0) for each in starts)

    def _turns(self, loop: Statement | Function) -> int:
        return self._survey.counts.get(self._sites.probe("turn", loop), 0)

    def _largest(self, statements: set[Statement], entries: int) -> Statement | Function | None:
        """Of the loops that were begun so often. A run that was cut short may have missed the last time."""
        sites = self._sites
        functions = {function for each in statements for function in sites.callees(each)}
        searched = sites.reached(
            each for function in filter(sites.is_recursive, functions) for each in sites.children(function)
        )
        candidates: list[Statement | Function] = [
            *(each for each in functions if sites.calls_itself_last(each)),
            *(
                each
                for each in statements
                if each.kind == "loop" and each not in searched and not self._is_a_scan(each)
            ),
        ]
        loops = [
            each
            for each in candidates
            if max(1, entries - 1) <= self._entries(each) <= entries
            and self._turns(each)
            and len(self._reach(each)) >= _LEAST_SHARE * len(statements)
        ]
        return max(loops, key=lambda loop: (len(self._reach(loop)), loop.line), default=None)

    def _is_a_scan(self, loop: Statement) -> bool:
        return any(goes_through_cells(self._sites, each) for each in (loop, *loop.loops[:1]))

    def _counts_cases(self, loop: Statement) -> bool:
        """It reads a whole case and prints its answer, either with a label or as often as the input says."""
        inside, first, turns = self._reach(loop) - {loop}, self._survey.first_line.strip(), self._turns(loop)
        readers = [each for each in inside if READING.intersection(each.names)]
        printers = [each for each in inside if PRINTING.union({"append"}).intersection(each.names)]
        count = int(first) if re.fullmatch(r"[1-9]\d{0,8}", first) else 0
        is_counted = count == turns or (
            count > turns and not (self._survey.is_whole and turns < MOST_COUNTED)
        )
        is_labelled = any(_LABEL.search(text_of(each.node)) for each in inside if each.kind == "plain")
        return bool(readers) and (is_labelled or (is_counted and len(readers) > 1 and bool(printers)))

    def _lay_towards(self, loop: Statement | Function, statements: Iterable[Statement], depth: int) -> None:
        layout, sites = self.layout, self._sites
        goal = sites.children(loop)[0] if isinstance(loop, Function) else loop
        for statement in (each for each in statements if each not in layout.depths):
            layout.depths[statement] = depth
            if statement is loop:
                layout.opened.add(loop)
                self._lay_phases(sites.children(loop), 2)
            elif goal in self._reach(statement):
                layout.opened.add(statement)
                leading = (each for each in sites.callees(statement) if goal in self._reach(each))
                inside: list[Statement | Function] = [statement, *leading]
                for site in inside:
                    if site is loop:
                        self._lay_phases(sites.children(site), 2, are_all=False)
                    else:
                        self._lay_towards(loop, sites.children(site), 1 if site is layout.cases else depth)

    def _lay_phases(self, statements: Sequence[Statement], depth: int, are_all: bool = True) -> None:
        """Where one statement is all of the work, the phases are inside it."""
        layout, sites = self.layout, self._sites
        statements = [each for each in statements if each not in layout.depths]
        layout.depths |= dict.fromkeys(statements, depth)
        working = [each for each in statements if self._does_work(each)]
        total = sum(len(self._reach(each)) for each in working)
        for statement in statements:
            # Without rounds, the reading of the input stands beside the work.
            is_all = len(working) == 1 or (not layout.loop and 2 * len(self._reach(statement)) > total)
            is_all = (are_all and is_all and statement in working) or self._leads_to_itself(statement)
            if inside := self._inside(statement, is_all):
                layout.opened.add(statement)
                for site in inside:
                    self._lay_phases(sites.children(site), 2, is_all)

    def _inside(self, statement: Statement, is_all: bool) -> Sequence[Statement | Function]:
        sites = self._sites
        callees, holds_work = sites.callees(statement), any(map(self._does_work, sites.children(statement)))
        if statement.kind == "loop":
            is_short = self._turns(statement) <= _MOST_INNER_TURNS * self._entries(statement)
            is_nest = [each.kind for each in sites.children(statement)] == ["loop"]
            return [statement] if is_all and holds_work and is_short and not is_nest else []
        # Which way a branch went is worth knowing, unless it only leaves.
        if any(each.kind not in ("jump", "return") for each in sites.children(statement)) or holds_work:
            return [statement]
        return callees if is_all and len(callees) == 1 and self._has_phases(callees[0]) else []

    def _leads_to_itself(self, statement: Statement) -> bool:
        return any(self._sites.holder[statement] in self._sites.callees(each) for each in statement.whole)

    def _has_phases(self, function: Function) -> bool:
        working = list(filter(self._does_work, self._sites.children(function)))
        if len(working) != 1 or self._sites.is_recursive(function):
            return bool(working)
        return bool(self._inside(working[0], is_all=True))

    def _does_work(self, statement: Statement) -> bool:
        """A call of a helper with no loop, such as a test of the borders, is none."""
        reached = self._reach(statement)
        return any(each.kind == "loop" for each in reached) or len(reached - set(statement.whole)) > 2
