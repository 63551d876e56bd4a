"""A program's search for candidates: its flood fill, the marks that it sets, and the scan that starts it."""

import re
from collections.abc import Mapping
from functools import cached_property

from gridcoach.follow import nodes
from gridcoach.follow.locate.flow import guards, is_counting, with_guards
from gridcoach.follow.outline import Statement
from gridcoach.follow.routine import Routine, reads_input
from gridcoach.run.syntax import text_of

_TAKING = {"pop", "popleft", "pop_front", "pop_back", "poll", "pollFirst", "removeFirst"}
_TABLES = ("list", "tuple", "initializer_list", "array_initializer")


class Search:
    """`counts` say how often each statement ran while the program was choosing."""

    def __init__(self, routine: Routine, counts: Mapping[Statement, int]) -> None:
        self._routine, self._outline, self._counts = routine, routine.outline, counts
        self.flood = self._find_flood()
        tests = [each for each in self.flood if each.kind == "branch"]
        self.tests = sorted(tests, key=lambda each: (not _steers(each), -len(each.loops)))
        """Those that decide where the flood goes come first."""

    def finding(self) -> list[Statement]:
        """The suspects where it finds the wrong cells."""
        lopsided = [each for each in (*self.tables(self.flood), *self.flood) if sum(_directions(each))]
        inner = [each for each in self._marking if each in self.flood]
        # Marks and counts that are not cleared for the next search are a common slip.
        clearing = [each for each in self._before if each.kind == "plain"][:2]
        return [
            *lopsided,
            *self.tests[:1],
            *self._helpers_of(self.tests),
            *self.tests,
            *inner,
            *self.starts[:1],
            *clearing,
            *self.starts,
            *self._marking,
            *self.flood,
        ]

    def leaving_marks(self) -> list[Statement]:
        """The suspects where one search is in the way of the next."""
        outer = [each for each in self._marking if each not in self.flood]
        return [
            *(each for each in self._marking if each in self.flood),
            *(each for each in self.tests if each.reads & self._marks),
            *with_guards(self._outline, [each for each in outer if each in self._after]),
            *self._after[:3],
            *reversed(outer),
            *self.starts[:1],
        ]

    def counting(self, value: int) -> list[Statement]:
        """The plainest test of a cell for this value, and the statement under it that counts the cell."""
        found = [
            [test, *[each for each in test.children if is_counting(each) or _changes_container(each)][:3]]
            for test in self._counts
            if test.kind == "branch" and any(map(self._routine.is_board, test.reads))
            if str(value) in map(text_of, test.of(nodes.NUMBERS))
        ]
        found = [each for each in found if len(each) > 1]
        return min(found, key=lambda each: (each[0] not in self.flood, len(each[0].parts)), default=[])

    def flood_around(self, writers: list[Statement]) -> list[Statement]:
        """The tests and the rest of a second flood fill, which finds the chosen cells again to write them."""
        near = [each for writer in writers[:1] for each in self._outline.functions[writer.function]]
        floods = [each.whole for each in near if each not in self._routine.round_loops and _drains(each)]
        floods += [near for writer in writers[:1] if self._recurses(writer)]
        writing = (each for each in floods if any(map(self._routine.writes_board, each)))
        flood = next((each for each in writing if set(each).isdisjoint(self.flood)), [])
        return sorted(flood, key=lambda each: each.kind != "branch")

    def tables(self, users: list[Statement]) -> list[Statement]:
        """The tables of directions that these statements read."""
        read = set().union(*(each.reads for each in users))
        return [each for each in self._outline.statements if each.writes & read and _directions(each)]

    @cached_property
    def starts(self) -> list[Statement]:
        """The scan that starts a search from each cell."""
        entries = [each for each in self._entries if each.loops]
        scan = [each for entry in entries for each in (*guards(self._outline, entry), *entry.loops[:2])]
        return [each for each in scan if each not in self._routine.round_loops]

    def _helpers_of(self, tests: list[Statement]) -> list[Statement]:
        """The conditions in a function that looks at a cell for them, and not merely at the bounds."""
        called = [self._outline.functions.get(name, []) for test in tests for name in sorted(test.calls)]
        looking = [
            body for body in called if any(self._routine.is_board(n) for each in body for n in each.reads)
        ]
        return [each for body in looking for each in body if each.kind == "branch" or len(body) == 1]

    @cached_property
    def _entries(self) -> list[Statement]:
        """The head of the flood fill, and the calls of its function."""
        entries = [each for head in self.flood[:1] for each in (head, *self._outline.callers(head.function))]
        return [each for each in entries if each in self._counts]

    @cached_property
    def _marks(self) -> set[str]:
        changed = {name for each in self.flood if _changes_container(each) for name in each.writes}
        tested = set().union(*(each.reads for each in self.tests))
        return {name for name in changed & tested if not self._routine.is_board(name)}

    @cached_property
    def _marking(self) -> list[Statement]:
        writers = [each for each in self._outline.statements if each.writes & self._marks]
        return [each for each in writers if each in self._counts and not reads_input(each)]

    @cached_property
    def _before(self) -> list[Statement]:
        """What sets a search up, from the nearest."""
        above = [
            each for entry in self._entries for each in self._beside(entry) if each.number < entry.number
        ]
        return sorted(above, key=lambda each: -each.number)

    @cached_property
    def _after(self) -> list[Statement]:
        return [each for entry in self._entries for each in self._beside(entry) if each.number > entry.number]

    def _beside(self, entry: Statement) -> list[Statement]:
        body = entry.parent.whole if entry.parent else self._outline.functions[entry.function]
        return [each for each in body if each in self._counts and each not in self.flood]

    def _find_flood(self) -> list[Statement]:
        """The loop, or the recursive function, that looks at the board most."""
        ran, is_board = self._counts, self._routine.is_board
        lookers = [
            each for each in ran if each.kind != "loop" and any(map(is_board, each.reads - each.writes))
        ]
        lookers = lookers or [each for each in ran if each.kind == "branch"]
        # A helper that tests one cell stands for its callers.
        helpers = [each for each in lookers if not each.loops and not self._recurses(each)]
        lookers += [
            each for helper in helpers for each in self._outline.callers(helper.function) if each in ran
        ]
        # A wrong test of the bounds can keep a flood from ever looking.
        floods = [each for each in ran if _drains(each) and each not in self._routine.round_loops]
        lookers += [
            each
            for flood in floods
            if set(flood.whole).isdisjoint(lookers)
            for each in flood.children
            if each in ran
        ]
        if not lookers:
            return []
        busiest = max(lookers, key=lambda each: (self._is_in_search(each), ran[each], -each.number))
        loops = [] if self._recurses(busiest) else self._own_loops(busiest)[:2]
        return loops[-1].whole if loops else self._outline.functions[busiest.function]

    def _is_in_search(self, statement: Statement) -> bool:
        """A search grows a queue or calls itself. A mere scan of the board does neither."""
        loops = self._own_loops(statement)
        grown = (each.writes & loop.reads for loop in loops for each in loop.whole if each.kind == "plain")
        return self._recurses(statement) or any(grown) or any(map(_drains, loops))

    def _own_loops(self, statement: Statement) -> list[Statement]:
        return [loop for loop in statement.loops if loop not in self._routine.round_loops]

    def _recurses(self, statement: Statement) -> bool:
        return any(statement.function in each.calls for each in self._outline.functions[statement.function])


def _steers(test: Statement) -> bool:
    """Whether it leaves or goes on, rather than only counting."""
    return any(each.kind in ("jump", "return") or each.calls for each in test.whole[1:])


def _drains(loop: Statement) -> bool:
    """Whether it is a loop that takes from a queue or a stack."""
    return loop.kind == "loop" and any(each.calls & _TAKING for each in loop.children)


def _directions(statement: Statement) -> list[int]:
    """The numbers of a table of directions, if it has one. Those of a sound table add up to 0."""
    tables = statement.of(_TABLES)
    text = ",".join(text_of(each) for each in tables if each.parent not in tables)
    words = re.findall(r"-?\w+", text.replace(" ", ""))
    is_table = len(words) >= 4 and {"0"} < set(words) <= {"-2", "-1", "0", "1", "2"}
    return list(map(int, words)) if is_table else []


def _changes_container(statement: Statement) -> bool:
    receivers = (
        each for each in statement.targets if each.parent and each.parent.type in nodes.FIELDS | nodes.CALLS
    )
    elements = (each for each in statement.targets if each.type in nodes.SUBSCRIPTS)
    return statement.kind == "plain" and any((*receivers, *elements))
