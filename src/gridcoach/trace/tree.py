"""The tree of a run: its statements, the turns of its loops and its calls, each with the time that it took.

A time is the number of an event, and the state at a time is that after the event's changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from gridcoach.trace.job import COARSE, Job, Level
from gridcoach.trace.log import Event, Log
from gridcoach.trace.sites import Function
from gridcoach.trace.source.outline import Statement

Kind = Literal["statement", "turn", "call", "gap", "stop"]
"""A gap stands for what was not recorded, and a stop is where the program crashed, exited or was stopped."""


@dataclass(eq=False, slots=True)
class Node:
    number: int
    kind: Kind
    site: Statement | Function | None
    parent: "Node | None"
    line: int
    case: int
    round: int
    start: int
    """The time just before it."""
    end: int = -1
    is_whole: bool = True
    """Whether its end was recorded."""
    count: int = 0
    """The number of a turn. For a loop, its turns so far."""
    turned: int = -1
    """For a turn, the time at which the loop's head let it begin."""


@dataclass
class Tree:
    nodes: list[Node] = field(default_factory=list)
    """In the order in which they began."""
    closed: list[Node] = field(default_factory=list)
    """In the order in which they ended."""
    authors: list[Node | None] = field(default_factory=list)
    """For each event, what made its changes."""


def tree_of(log: Log, job: Job, own_line: Callable[[int], int]) -> Tree:
    builder = _Builder(job, own_line, log.is_full)
    for time, event in enumerate(log.events):
        builder.add(time, event, time == len(log.events) - 1)
    builder.close_while(lambda node: True, len(log.events) - 1, is_whole=False)
    return builder.tree


class _Builder:
    def __init__(self, job: Job, own_line: Callable[[int], int], is_full: bool) -> None:
        self._job, self._sites, self._own_line, self._is_full = job, job.sites, own_line, is_full
        self.tree, self._open, self._table = Tree(), list[Node](), -1
        self._has_missed = False
        self._heads: dict[Node, Node] = {}
        """For each loop, the first call that its head has made since its last turn."""

    def add(self, time: int, event: Event, is_last: bool) -> None:
        for table in event.tables:
            self._switch(table, time)
        gap = self._gap(time, event)
        if event.is_stop:
            author = self._stop(time, event) if is_last else self._top()
        else:
            author = self._pass(time, event, gap is not None)
        self.tree.authors.append(gap or author)

    def close_while(self, condition: Callable[[Node], bool], time: int, is_whole: bool = True) -> None:
        while self._open and condition(self._open[-1]):
            node = self._open.pop()
            node.end, node.is_whole = max(time, node.start), is_whole
            self.tree.closed.append(node)

    def _switch(self, table: int, time: int) -> None:
        """What the new table does not log will never be seen to end."""
        levels = self._job.tables[table]
        moments: dict[Kind, Literal["begin", "turn", "enter"]] = {
            "statement": "begin",
            "turn": "turn",
            "call": "enter",
        }
        lost = (
            at
            for at, node in enumerate(self._open)
            if node.site and self._sites.probe(moments[node.kind], node.site) not in levels
        )
        kept = next(lost, len(self._open))
        # A table that changes for another round or case does so as a turn ends. Any other cuts things short.
        is_whole = table < COARSE and not self._is_full
        self.close_while(lambda node: len(self._open) > kept, time - 1, is_whole)
        self._has_missed |= table < COARSE
        self._table, self._heads = table, self._heads if table >= COARSE else {}

    def _gap(self, time: int, event: Event) -> Node | None:
        """The first look after something was passed over finds all that changed in it."""
        looks = event.is_stop or self._job.tables[self._table].get(event.probe, 0) & Level.LOOKS
        if not (self._has_missed and looks):
            return None
        self._has_missed = False
        gap = self._begin("gap", None, time - 1, event, self._open[-1].line if self._open else 0)
        self.close_while(lambda node: node is gap, time)
        return gap

    def _stop(self, time: int, event: Event) -> Node:
        running = running_at(self._job, event.previous)
        line = (event.probe and self._own_line(event.probe)) or (running.line if running else 0)
        stop = self._begin("stop", None, time - 1, event, line)
        self.close_while(lambda node: node is stop, time)
        return stop

    def _pass(self, time: int, event: Event, follows_a_gap: bool) -> Node | None:
        moment, site = self._sites.meaning(event.probe)
        if isinstance(loop_function := self._job.layout.loop, Function):
            if site is loop_function:
                return self._go_round(time, event, loop_function, moment == "enter", follows_a_gap)
            is_inside = self._sites.function_of(site) is loop_function
            # The calls of itself only lead to the next round, and after the last they only return.
            if (
                is_inside
                and isinstance(site, Statement)
                and (not event.round or loop_function in self._sites.callees(site))
            ):
                return self._top()
        if isinstance(site, Function):
            if moment == "enter":
                # Between two turns, it is the loop's head that calls.
                self.close_while(lambda node: node.kind == "turn", time - 1)
                caller = self._top()
                call = self._begin("call", site, time - 1, event, site.line)
                if caller and isinstance(caller.site, Statement) and caller.site.kind == "loop":
                    self._heads.setdefault(caller, call)
                return caller
            author = self._top()
            self._close_through("call", site, time)
            return author
        self._unwind(site, moment != "begin", time - 1)
        if moment == "begin":
            author = self._top()
            self._begin("statement", site, time, event, site.line)
            return author
        loop = self._top()
        if loop is None or loop.site is not site:
            # Its beginning was not recorded, so it may have been running for some time.
            return loop
        layout, head = self._job.layout, self._called_by_head(loop)
        # A call in the loop's head, as in `while move():`, belongs to the round that it begins.
        for node in head if site is layout.loop else ():
            node.round = event.round if moment == "turn" else 0
        if moment == "end":
            self.close_while(lambda node: node is loop, time)
            return loop
        if self._job.tables[self._table].get(event.probe) == Level.LOGS:
            return loop
        loop.count += 1
        start = head[0].start if head else time if follows_a_gap else time - 1
        turn = self._begin("turn", site, start, event, site.line)
        turn.turned = time
        for node in head:
            node.parent = turn if node.parent is loop else node.parent
        turn.count = (
            event.round if site is layout.loop else event.case if site is layout.cases else loop.count
        )
        return turn

    def _go_round(
        self, time: int, event: Event, function: Function, goes_on: bool, follows_a_gap: bool
    ) -> Node | None:
        """Its calls stand side by side, as the turns of a loop do."""
        author = self._top()
        self._close_through("turn", function, time - goes_on)
        if not goes_on:
            return author
        turn = self._begin("turn", function, time if follows_a_gap else time - 1, event, function.line)
        turn.count, turn.turned = event.round, time
        return turn

    def _called_by_head(self, loop: Node) -> list[Node]:
        """The calls since its last turn, with all that is inside them."""
        first = self._heads.pop(loop, None)
        return self.tree.nodes[first.number :] if first else []

    def _unwind(self, statement: Statement, is_running: bool, time: int) -> None:
        """Close what a jump or an exception has left, down to the statement or to what stands round it."""
        around = {statement} if is_running else set()
        outer: Statement | None = statement
        while outer := outer and self._sites.parent(outer):
            around.add(outer)
        function = self._sites.holder.get(statement)

        def is_left(node: Node) -> bool:
            if isinstance(node.site, Function):
                return node.site is not function
            return node.site not in around or (node.kind == "turn" and node.site is statement)

        self.close_while(is_left, time)

    def _close_through(self, kind: Kind, site: Function, time: int) -> None:
        call = next((node for node in reversed(self._open) if node.kind == kind and node.site is site), None)
        self.close_while(lambda node: call is not None and node.number >= call.number, time)

    def _top(self) -> Node | None:
        return self._open[-1] if self._open else None

    def _begin(
        self, kind: Kind, site: Statement | Function | None, start: int, event: Event, line: int
    ) -> Node:
        node = Node(len(self.tree.nodes), kind, site, self._top(), line, event.case, event.round, start)
        self.tree.nodes.append(node)
        self._open.append(node)
        return node


def running_at(job: Job, probe: int) -> Statement | None:
    """The statement whose own code runs after a probe. After a loop's last statement, that is its head."""
    moment, site = job.sites.meaning(probe)
    if isinstance(site, Function):
        return None
    return job.sites.parent(site) or site if moment == "end" else site
