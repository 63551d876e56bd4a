"""One recorded run, and the ways to go through it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from gridcoach.core.text import decode_output
from gridcoach.run.process import Run
from gridcoach.trace.job import Job, shows_entry
from gridcoach.trace.log import Log
from gridcoach.trace.sites import Function, Sites, Watched, sets_nothing
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.tree import Node, Tree, tree_of
from gridcoach.trace.values import Held, held


@dataclass(frozen=True)
class Step:
    """The end of a phase, or of a statement outside the rounds."""

    kind: Literal["phase", "call", "gap", "stop"]
    """A call is a step where a function of the steps enters itself."""
    case: int
    round: int
    """0 outside the rounds."""
    line: int
    code: str
    function: str | None
    """The one that it called, or else the one that holds the line."""
    is_a_call: bool
    state: dict[Watched, Held]
    changed: Sequence[Watched]
    printed: str


@dataclass(frozen=True)
class _Ending:
    time: int
    node: Node
    is_needed: bool = True
    """Whether it is a step even if nothing has happened."""


@dataclass(frozen=True)
class Recording:
    job: Job
    log: Log
    run: Run
    own_line: Callable[[int], int]
    """The source's line for one of the copy's."""
    input: str = ""

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.log, self.job, self.own_line)

    @property
    def sites(self) -> Sites:
        return self.job.sites

    @cached_property
    def rounds(self) -> dict[int, int]:
        """For each case that has any, how many were begun."""
        return {event.case: event.round for event in self.log.events if event.round}

    @property
    def cases(self) -> int:
        """How many were begun. It is 0 for a program with no loop over cases."""
        return max((event.case for event in self.log.events), default=0)

    @property
    def stop(self) -> Node | None:
        return next((node for node in self.tree.nodes[-1:] if node.kind == "stop"), None)

    def replay(self) -> Iterator[list[str]]:
        """For each event, the text of every variable. It is one list, which changes."""
        texts = [""] * len(self.sites.watched)
        for event in self.log.events:
            for change in event.changes:
                texts[change.variable] = change.applied_to(texts[change.variable])
            yield texts

    def states_at(self, times: Collection[int]) -> dict[int, dict[Watched, Held]]:
        """By their times, in order."""
        replayed = zip(range(max(times, default=-1) + 1), self.replay(), strict=False)
        return {time: self._state_of(texts) for time, texts in replayed if time in times}

    def _state_of(self, texts: Sequence[str]) -> dict[Watched, Held]:
        return {
            each: held(text, texts) for each, text in zip(self.sites.watched, texts, strict=False) if text
        }

    def printed(self, start: int, end: int) -> str:
        """Between two times, on both streams. Of a very long standard error, only the start was kept."""
        before = self.log.events[start].printed if start >= 0 else (0, 0)
        if before == (after := self.log.events[end].printed):
            return ""
        errors = self.run.errors.partition(b"\n...\n")[0]
        return decode_output(errors[before[1] : after[1]] + self.run.output[before[0] : after[0]])

    def steps(self) -> Iterator[Step]:
        """For a recording of the phases alone."""
        called_by = cache(self.called_by)
        states, time, last_time = self.replay(), -1, -1
        texts: list[str] = []
        before: dict[Watched, Held] = {}
        for ending in sorted(self._endings(), key=lambda ending: (ending.time, ending.node.kind != "gap")):
            while time < ending.time:
                texts, time = next(states), time + 1
            state = self._state_of(texts)
            changed = [
                each for each, now in state.items() if each not in before or before[each].text != now.text
            ]
            printed, node = self.printed(last_time, time), ending.node
            if ending.is_needed or changed or printed:
                called = called_by(node.site)
                holder = self._function_of(node)
                yield Step(
                    "call"
                    if isinstance(node.site, Function)
                    else "phase"
                    if node.kind in ("statement", "turn")
                    else node.kind,
                    node.case,
                    node.round,
                    node.line,
                    self._code_of(node),
                    called.name if called else holder,
                    called is not None,
                    state,
                    changed,
                    printed,
                )
                before, last_time = state, time

    def _endings(self) -> Iterator[_Ending]:
        layout, inside = self.job.layout, set[Node]()
        for node in self.tree.nodes:
            parent = node.parent
            if parent in inside or (
                parent and parent.kind == "statement" and parent.site not in layout.opened
            ):
                inside.add(node)
            elif node.kind == "turn" and isinstance(node.site, Statement) and self.sites.callees(node.site):
                yield _Ending(node.turned, node)
            elif isinstance(node.site, Function) and shows_entry(self.sites, layout, node.site):
                yield _Ending(node.start + 1 if node.kind == "call" else node.turned, node, is_needed=False)
            elif node.kind == "statement" and parent and self._has_just_called(parent, node):
                yield _Ending(node.start, parent)
        parents = {node.parent for node in self.tree.nodes}
        for node in self.tree.closed:
            if node.kind in ("gap", "stop"):
                yield _Ending(node.end, node)
            elif (
                node.kind == "statement"
                and node.is_whole
                and node not in inside
                and isinstance(node.site, Statement)
                and not (node.round and sets_nothing(node.site))
            ):
                is_bare = node.site not in layout.opened or (
                    node not in parents and self.sites.callees(node.site)
                )
                is_phase = bool(is_bare) and layout.depths.get(node.site) == 2
                yield _Ending(node.end, node, is_phase and node.site.kind not in ("return", "jump"))

    def _has_just_called(self, parent: Node, child: Node) -> bool:
        is_branch = isinstance(parent.site, Statement) and parent.site.kind == "branch"
        return (
            is_branch
            and isinstance(parent.site, Statement)
            and bool(self.sites.callees(parent.site))
            and child.number == parent.number + 1
        )

    def called_by(self, statement: Statement | Function | None) -> Function | None:
        if not isinstance(statement, Statement):
            return None
        sites = self.sites
        # A loop may be no more than the way to a call.
        while (
            statement.kind == "loop"
            and not sites.callees(statement)
            and len(inner := sites.children(statement)) == 1
            and statement not in self.job.layout.opened
        ):
            statement = inner[0]
        is_all = (
            all(each.kind != "loop" and not each.targets for each in statement.whole[1:])
            or statement in self.job.layout.opened
        )
        callees = sites.callees(statement) if is_all else []
        return max(callees, key=lambda each: len(sites.reached(sites.children(each))), default=None)

    def _code_of(self, node: Node) -> str:
        if isinstance(node.site, Statement):
            return self.sites.code_of(node.site)
        return self.sites.subject.lines[node.line - 1].strip() if node.line else ""

    def _function_of(self, node: Node) -> str | None:
        if isinstance(node.site, Statement):
            return self.sites.function_name(node.site)
        return self.sites.outline.function_at(node.line)


def labels_of(state: dict[Watched, Held]) -> dict[Watched, str]:
    """Where several have one name, each but the outermost also gives the line that declares it."""
    named: dict[str, list[Watched]] = {}
    for each, now in state.items():
        group = named.setdefault(each.name, [])
        if all(other.number != now.same_as for other in group):
            group.append(each)
    return {
        each: name if each is group[0] else f"{name}@{each.line}"
        for name, group in named.items()
        for each in group
    }
