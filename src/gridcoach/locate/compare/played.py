"""A recorded run of a program, as the courses of its variables at the ends of its phases and turns."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import Literal, NamedTuple

from gridcoach.core.values import Board
from gridcoach.locate.compare.pairing import Key, Moment
from gridcoach.locate.compare.views import Counting, Index, View, countings, views_of
from gridcoach.run.pool import on_every_core
from gridcoach.run.worker import Worker
from gridcoach.trace import job as jobs
from gridcoach.trace.lasting import lasting_of
from gridcoach.trace.layout import Layout
from gridcoach.trace.probed import Probed
from gridcoach.trace.recording import Recording
from gridcoach.trace.sites import Function, Sites, Watched
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.tree import Node
from gridcoach.trace.values import Step, Value, decoded, held

# The inputs of a report are small, so these only stop an endless loop or a huge array.
SECONDS, _MEGABYTES = 1.0, 2
# Another input only has to show that a pairing holds, and the failing one is followed further.
_ROUNDS, _FAILING_ROUNDS = range(1, 31), range(1, 301)
_AFTER_THE_ROUNDS = (_FAILING_ROUNDS.stop,)

Point = tuple[tuple[str, Hashable], ...]
"""The statements and turns that lead to it from the program's start."""
Name = tuple[str | None, str, int]
"""A variable's function, its name, and how many of that name come before it there."""


class Way(NamedTuple):
    view: View
    counting: Counting
    form: Literal["cells", "board", "places"] = "cells"


class Reading(NamedTuple):
    """It holds for a mended copy of the program too."""

    point: Point
    name: Name
    way: Way


@dataclass(frozen=True)
class Watching:
    """A copy with probes, laid out once for all its runs."""

    copy: Probed
    layout: Layout
    original: Sites
    """Of the program itself, if the copy is a mended one."""

    @classmethod
    def of(cls, copy: Probed, boards: Sequence[Board], original: Sites | None = None) -> "Watching":
        return cls(copy, copy.layout(max(map(str, boards), key=len), SECONDS), original or copy.sites)

    @property
    def case(self) -> int:
        """The report's input is one case, and any others only fill up a fixed number."""
        return 1 if self.layout.cases else 0

    @cached_property
    def variables(self) -> dict[Name, Watched]:
        found, seen = {}, Counter[tuple[str | None, str]]()
        for each in self.copy.sites.watched:
            named = each.function.name if each.function else None, each.name
            found[*named, seen[named]] = each
            seen[named] += 1
        return found

    @cached_property
    def lasting(self) -> list[Name]:
        lasting = lasting_of(self.copy.sites, self.layout)
        return [name for name, each in self.variables.items() if each in lasting]

    @cached_property
    def identities(self) -> dict[Statement, int]:
        """For each statement, the number of the original's that stands in its place."""
        old, new = (list(sites.holder) for sites in (self.original, self.copy.sites))
        codes = [*map(self.original.code_of, old)], [*map(self.copy.sites.code_of, new)]
        return {
            new[start + at]: old[old_start + at].number
            for _tag, old_start, old_end, start, end in SequenceMatcher(None, *codes, False).get_opcodes()
            if old_end - old_start == end - start
            for at in range(end - start)
        }

    def record(self, boards: Sequence[Board]) -> list[Recording]:
        """The first is the failing one."""
        stepping = jobs.stepping(self.copy.sites, self.layout, _ROUNDS, self.case, is_fine=False)

        def play(worker: Worker, at: int) -> Recording:
            job = replace(stepping, rounds=_ROUNDS if at else _FAILING_ROUNDS, megabytes=_MEGABYTES)
            return self.copy.run(job, str(boards[at]), SECONDS, worker)

        return on_every_core(self.copy.workers, play, range(len(boards)), self.copy.deadline)


class Played:
    """Beside another program, only the variables that last are read, since a leftover means nothing."""

    def __init__(self, watching: Watching, recording: Recording, board: Board) -> None:
        self.watching, self.recording, self.board = watching, recording, board
        self.course, self._state, self.decoded = cache(self._course), cache(self._read), cache(decoded)
        self.text = cache(self._text)
        self._views = cache(lambda text: views_of(self.decoded(text)))

    @property
    def is_whole(self) -> bool:
        run, log = self.recording.run, self.recording.log
        is_recorded = all(count < self.recording.job.rounds.stop for count in self.recording.rounds.values())
        return is_recorded and not (run.code or run.excess or log.is_full or log.given_up_for)

    def readings(self) -> Iterator[Reading]:
        """A variable is read where it changes, and after each turn, where a change may be missing."""
        events, variables = self.recording.log.events, self.watching.variables
        for point, nodes in self.passes.items():
            unread = {variables[name].number: name for name in self._names()}
            for node in nodes.values():
                changes = (
                    change for event in events[node.start + 1 : node.end + 1] for change in event.changes
                )
                read = list(unread) if node.kind == "turn" else [change.variable for change in changes]
                for name in (unread.pop(number) for number in read if number in unread):
                    ways = self._ways(name, text) if (text := self.text(name, node.end)) else ()
                    # After the rounds, a number that differs is only the wrong answer itself.
                    is_late = _AFTER_THE_ROUNDS in nodes
                    yield from (Reading(point, name, way) for way in ways if way.view.rank or not is_late)

    def _text(self, name: Name, time: int) -> str:
        """Empty where there is no such variable."""
        variable, texts = self.watching.variables.get(name), self._texts[time]
        return held(texts[variable.number], texts).text if variable else ""

    def value(self, name: Name, time: int) -> Value:
        return self.decoded(self.text(name, time))

    def state(self, reading: Reading, time: int) -> Hashable:
        return self._state(reading.name, reading.way, self.text(reading.name, time))

    def path(self, way: Way, index: Index) -> list[Step]:
        """By the program's own indexes."""
        return way.view.path(tuple(each + way.counting.first_index for each in index))

    def statements_between(self, start: int, end: int) -> set[Statement]:
        """All that the phases between two times can lead to."""
        sites, opened, found = self.recording.sites, self.watching.layout.opened, set[Statement]()
        for node in self.recording.tree.nodes:
            if isinstance(site := node.site, Statement) and start <= node.start < end:
                called = [each for function in sites.callees(site) for each in sites.children(function)]
                heads = [each for each in called if each not in self.watching.layout.depths]
                found |= {site, *sites.reached(heads if site in opened else [site])}
        return found

    @cached_property
    def passes(self) -> dict[Point, dict[Key, Node]]:
        layout, tree, found = (
            self.watching.layout,
            self.recording.tree,
            defaultdict[Point, dict[Key, Node]](dict),
        )
        ways: dict[Node | None, tuple[Point, Key]] = {None: ((), ())}
        left_early, has_looped = set(self._turns_left_early()), False
        for node in tree.nodes:
            point, turns = ways[node.parent] if node.parent in ways else ways[None]
            is_turn = node.kind == "turn" and node.site is not layout.cases
            site = node.site.name if isinstance(node.site, Function) else node.site
            step = node.kind, self.watching.identities.get(site) if isinstance(site, Statement) else site
            ways[node] = point, turns = (*point, step), (*turns, node.count) if is_turn else turns
            has_looped |= node.site is layout.loop
            is_a_phase = node.kind == "statement" and node.site in layout.depths
            if (is_turn or is_a_phase) and node.is_whole and node not in left_early:
                key = self._key(len(found[point]), turns or (_AFTER_THE_ROUNDS if has_looped else (0,)))
                found[point].setdefault(key, node)
        return found

    def _key(self, earlier: int, turns: Key) -> Key:
        """By the turns of the loops round it, so that a point which is passed by puts nothing out of step."""
        return turns

    def _names(self) -> Iterable[Name]:
        return self.watching.lasting

    def _ways(self, name: Name, text: str) -> Iterable[Way]:
        return (Way(view, counting) for view in self._views(text) for counting in countings(view))

    def _read(self, name: Name, way: Way, text: str) -> Hashable:
        return way.counting.applied_to(self._views(text).get(way.view, {}))

    def _course(self, reading: Reading) -> Mapping[Key, Moment]:
        nodes = self.passes.get(reading.point, {}).items()
        texts = ((key, node.end, self.text(reading.name, node.end)) for key, node in nodes)
        return {
            key: Moment(time, self._state(reading.name, reading.way, text))
            for key, time, text in texts
            if text
        }

    def _turns_left_early(self) -> Iterator[Node]:
        """By a `break` or a `return`, unless that is in the loop's last statement."""
        sites = self.recording.sites
        for node in self.recording.tree.nodes:
            jump, around = node.site, node.parent
            if isinstance(jump, Statement) and jump.node.type in ("break_statement", "return_statement"):
                while around and around.kind != "call":
                    if around.kind == "turn" and around.site:
                        is_last = jump in sites.children(around.site)[-1].whole
                        yield from [] if is_last else [around]
                        if jump.kind == "jump":
                            break
                    around = around.parent

    @cached_property
    def _texts(self) -> list[list[str]]:
        return [texts.copy() for texts in self.recording.replay()]
