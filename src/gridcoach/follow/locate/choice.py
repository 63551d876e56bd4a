"""The suspects for a wrong choice: the search for candidates, their keys, or the ranking."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from gridcoach.core.rule import Rule
from gridcoach.follow import nodes
from gridcoach.follow.findings import Comparison
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate.flow import guards, origins, with_guards
from gridcoach.follow.outline import Statement
from gridcoach.follow.play import Play
from gridcoach.follow.rankings import Ranking
from gridcoach.follow.routine import Routine
from gridcoach.run.syntax import text_of

_ARITHMETIC = nodes.OPERATIONS | {"augmented_assignment", "update_expression", "assignment_expression"}
_MOST_WINDOWS, _MOST_COMPARISONS = 30, 3


class Choosing:
    """The code that runs between the end of one move and the first write of a move that was chosen."""

    def __init__(self, routine: Routine, plays: Iterable[Play], lapse: Lapse | None = None) -> None:
        self._routine, self._outline = routine, routine.outline
        windows = [window for play in plays for window in _windows(play)][:_MOST_WINDOWS]
        if lapse:
            windows.append(lapse.play.recording.trace[lapse.since : _moment(lapse)])
        counts = Counter(number for window in windows for number in window)
        statements = self._outline.statements
        self._counts = {statements[k]: n for k, n in counts.items() if not routine.stages(statements[k])}
        self.ran = set(self._counts)
        self._everything = set(statements)
        self._rankings = self._in_order(routine.survey.rankings, windows)

    def suspects(self, rule: Rule, lapse: Lapse) -> list[Statement]:
        rules = lapse.play.game.puzzle.rules
        fellows = [each for each in rules if each.stage == rule.stage]
        writers = [writer for each in lapse.writes if (writer := self._routine.writer(each))]
        if rule.ranks:
            return (self._keys() if rule.measures else self.ranking()) or self.search(of_marks=False)
        if not any(each.ranks for each in fellows):
            return self._preparing(writers, is_before_search=any(each.ranks for each in rules))
        if rule.stage not in lapse.play.game.puzzle.idle_stages:
            return self.ranking()
        found = self.search(rule.marks)
        # Code that finds the chosen cells again as it writes them is a search too.
        again = [guard for writer in writers for guard in guards(self._outline, writer) if writer.loops]
        again = [each for each in again if self._routine.block(each) is self._routine.block(writers[-1])]
        return found if rule.marks else [*found[:3], *again[:3], *found]

    def ranking(self) -> list[Statement]:
        if not self._rankings:
            return []
        final = [each for ranking in self._final() for each in ranking.tests]
        final += [each for ranking in self._final() for each in ranking.updates]
        keys = [each for each in origins(self._outline, final, self.ran, depth=1) if each.kind == "plain"]
        keys = [each for each in keys if each.function == final[0].function and each.number < final[0].number]
        keys.sort(key=lambda each: -each.number)
        counting = [each for each in origins(self._outline, final, self.ran) if each.reads & each.writes]
        counting = [each for each in counting if each.kind == "plain" and not each.calls]
        return [*final[:1], *keys[:1], *final, *keys[:3], *with_guards(self._outline, counting)]

    def search(self, of_marks: bool) -> list[Statement]:
        """The flood fill: above all its tests, or else the marks that it leaves for the next one."""
        flood = self._flood()
        tests = [each for each in flood if each.kind == "branch"]
        tested = set().union(*(each.reads for each in tests))
        marks = {name for each in flood if _changes_container(each) for name in each.writes} & tested
        marks = {name for name in marks if not self._routine.is_board(name)}
        marking = [each for each in self._outline.statements if each.writes & marks and each in self.ran]
        inner, outer = (
            [each for each in marking if each in flood],
            [each for each in marking if each not in flood],
        )
        starts = self._starts(flood)
        after = self._after(flood)
        if not of_marks:
            lopsided = [each for each in (*self._tables(flood), *flood) if sum(steps_in(each))]
            return [*lopsided, *tests, *inner, *starts, *outer, *flood]
        return [
            *inner,
            *(each for each in tests if each.reads & marks),
            *with_guards(self._outline, [each for each in outer if each in after]),
            *after[:3],
            *reversed(outer),
            *starts[:1],
        ]

    def acceptance(self) -> list[Statement]:
        """The conditions under which a search starts, and under which what it finds is a candidate."""
        flood = self._flood()
        updates = [each for ranking in self._final() for each in ranking.updates[:1]]
        accepting = [guard for each in updates for guard in guards(self._outline, each)]
        returning = (
            [each for each in self._outline.functions[flood[0].function] if each.kind == "return"]
            if flood
            else []
        )
        accepting += [guard for each in returning for guard in guards(self._outline, each)]
        return [*reversed(accepting), *self._starts(flood)]

    def compared(self, lapse: Lapse) -> tuple[Comparison, ...]:
        """The values of the last comparison that went furthest down the tie-breaks, or of the last keys."""
        survey, shown = (
            self._routine.survey,
            {each for ranking in self._final() for each in ranking.statements},
        )
        by_time: dict[tuple[int, int], dict[str, list[str]]] = {}
        for time, number, value in lapse.play.recording.values:
            operand = survey.operands[number]
            if (
                lapse.since <= time <= _moment(lapse)
                and operand.statement in shown
                and re.search(r"\d", value)
            ):
                values = by_time.setdefault((time, operand.statement.line), {})
                values.setdefault(f"{number} {' '.join(text_of(operand.node).split())}", []).append(value)
        found = [Comparison(line, _worded(values)) for (_time, line), values in by_time.items()]
        furthest = max(
            reversed(range(len(found))), key=lambda k: (found[k].line, len(found[k].values)), default=-1
        )
        return tuple(dict.fromkeys(reversed(found[: furthest + 1])))[:_MOST_COMPARISONS][::-1]

    def _preparing(self, writers: list[Statement], is_before_search: bool) -> list[Statement]:
        """For a stage that changes no cell and ranks nothing: what feeds the writes, or the search."""
        flood = self._flood() if is_before_search else []
        users = [each for each in flood if each.kind == "branch"] or with_guards(self._outline, writers[:1])
        found = origins(self._outline, users, self._everything - set(flood), depth=5)[len(users) :]
        computing = [
            each for each in found if each.of(_ARITHMETIC) and each.kind == "plain" and each in self.ran
        ]
        computing = [each for each in computing if each.reads & each.writes or not is_before_search]
        around = [each for statement in computing for each in self._nearby(statement)]
        return [*with_guards(self._outline, computing), *around, *self._tables(found)]

    def _nearby(self, statement: Statement) -> list[Statement]:
        siblings = statement.parent.children if statement.parent else []
        return [each for each in siblings if abs(each.line - statement.line) <= 2]

    def _tables(self, users: list[Statement]) -> list[Statement]:
        read = set().union(*(each.reads for each in users))
        return [each for each in self._outline.statements if each.writes & read and steps_in(each)]

    def _keys(self) -> list[Statement]:
        final = self._final()
        inner = [each for ranking in self._rankings if ranking not in final for each in ranking.statements]
        updates = [each for ranking in final for each in ranking.updates]
        sources = origins(self._outline, updates, self.ran - set(self._flood()), depth=3)
        sources = [
            each
            for each in sources
            if not (each.reads & each.writes and not each.calls) and each.kind != "loop"
        ]
        return [
            *inner,
            *updates[:1],
            *self._starts(self._flood())[:1],
            *with_guards(self._outline, sources[len(updates) :]),
        ]

    def _final(self) -> list[Ranking]:
        """The ranking that begins last, and any that wait until the whole search is over."""
        return [each for k, each in enumerate(self._rankings) if k == 0 or each in self._late]

    def _in_order(self, rankings: Sequence[Ranking], windows: list[list[int]]) -> list[Ranking]:
        """Those that ran, from the one that begins last: a candidate's keys are ready before it is ranked."""
        busiest = {each.number for each in self._flood()[:1]}
        begins: dict[Ranking, list[float]] = {}
        is_late: dict[Ranking, list[bool]] = {}
        for window in windows:
            first = {number: time for time, number in reversed(list(enumerate(window)))}
            searched = max((time for time, number in enumerate(window) if number in busiest), default=0)
            for ranking in rankings:
                signs = ranking.updates if ranking.is_queue else ranking.tests
                if times := [
                    first[each.number] for each in signs if each in self.ran and each.number in first
                ]:
                    begins.setdefault(ranking, []).append(min(times) / len(window))
                    is_late.setdefault(ranking, []).append(min(times) > searched)
        self._late = {ranking for ranking, votes in is_late.items() if all(votes)}
        return sorted(begins, key=lambda ranking: -fmean(begins[ranking]))

    def _flood(self) -> list[Statement]:
        """The loop, or the recursive function, that looks at the board most."""
        routine = self._routine
        lookers = [each for each in self.ran if any(map(routine.is_board, each.reads - each.writes))]
        lookers = [each for each in lookers if each.kind != "loop"] or [
            each for each in self.ran if each.kind == "branch"
        ]
        if not lookers:
            return []
        busiest = max(
            lookers, key=lambda each: (_is_in_search(each, routine), self._counts[each], -each.number)
        )
        if not busiest.loops and busiest.function not in set().union(
            *(each.calls for each in self._outline.functions[busiest.function])
        ):
            callers = [each for each in self._outline.callers(busiest.function) if each in self.ran]
            busiest = max(callers, key=self._counts.__getitem__, default=busiest)
        loops = [loop for loop in busiest.loops if loop not in routine.round_loops][:2]
        return loops[-1].whole if loops else self._outline.functions[busiest.function]

    def _after(self, flood: list[Statement]) -> list[Statement]:
        """What comes between one search and the next, where marks are cleared."""
        found = []
        entries = [each for first in flood[:1] for each in (first, *self._outline.callers(first.function))]
        for entry in entries:
            body = entry.parent.whole if entry.parent else self._outline.functions[entry.function]
            found += [each for each in body if each.number > entry.number and each not in flood]
        return [each for each in found if each in self.ran]

    def _starts(self, flood: list[Statement]) -> list[Statement]:
        """The scan that starts a search from each cell."""
        if not flood:
            return []
        entry = (
            [flood[0]]
            if flood[0].loops
            else [each for each in self._outline.callers(flood[0].function) if each in self.ran]
        )
        scan = [each for start in entry for each in (*guards(self._outline, start), *start.loops[:2])]
        return [each for each in scan if each not in self._routine.round_loops]


def steps_in(statement: Statement) -> list[int]:
    """The numbers of a table of directions. Those of a sound one add up to 0."""
    tables = statement.of(("list", "tuple", "initializer_list", "array_initializer"))
    words = re.findall(r"-?\s*\w+", " ".join(text_of(each) for each in tables if each.parent not in tables))
    words = [word.replace(" ", "") for word in words]
    return (
        list(map(int, words))
        if len(words) >= 4
        and set(words) <= {"-2", "-1", "0", "1", "2"}
        and "0" in words
        and len(set(words)) > 1
        else []
    )


def _is_in_search(statement: Statement, routine: Routine) -> bool:
    """A search grows a queue or calls itself. A mere scan of the board does neither."""
    body = routine.outline.functions[statement.function]
    recurses = any(statement.function in each.calls for each in body)
    loops = [loop for loop in statement.loops if loop not in routine.round_loops]
    grown = (each.writes & loop.reads for loop in loops for each in loop.whole if each.kind == "plain")
    return recurses or any(grown)


def _changes_container(statement: Statement) -> bool:
    return statement.kind == "plain" and any(
        target.type in nodes.SUBSCRIPTS or target.parent.type in nodes.FIELDS | nodes.CALLS
        for target in statement.targets
        if target.parent
    )


def _worded(values: dict[str, list[str]]) -> tuple[tuple[str, str], ...]:
    """An operand has several values where it is a tuple, or a key that is worked out for each candidate."""
    return tuple({key.partition(" ")[2]: ", ".join(parts[-4:]) for key, parts in values.items()}.items())


def _moment(lapse: Lapse) -> int:
    return lapse.writes[0].time if lapse.writes else lapse.until


def _windows(play: Play) -> Iterable[list[int]]:
    """The traces of the choices that the program got right, where there was something to rank."""
    for before, stretch in zip(play.stretches, play.stretches[1:], strict=False):
        if any(rule.ranks for rule in play.game.deciding(stretch.move)):
            since = before.keeping[-1].time if before.keeping else 0
            yield play.recording.trace[since : stretch.making[-1].time]
