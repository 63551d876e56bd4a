"""The suspects for a wrong choice: the search for candidates, their keys, or the ranking."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from gridcoach.core.rule import Rule
from gridcoach.follow import nodes
from gridcoach.follow.findings import Comparison
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate.flow import guards, origins, with_guards
from gridcoach.follow.outline import Statement
from gridcoach.follow.rankings import Ranking
from gridcoach.follow.routine import Routine
from gridcoach.follow.trial import Trial
from gridcoach.run.syntax import text_of

_MOST_WINDOWS, _MOST_COMPARISONS = 30, 3


class Choosing:
    """The code that runs between the end of one move and the first write of a move that was chosen."""

    def __init__(self, routine: Routine, trials: Iterable[Trial], lapse: Lapse | None = None) -> None:
        self._routine, self._outline = routine, routine.outline
        windows = [window for trial in trials for window in _windows(trial)][:_MOST_WINDOWS]
        if lapse:
            windows.append(lapse.trial.recording.trace[lapse.since : _moment(lapse)])
        counts = Counter(number for window in windows for number in window)
        statements = self._outline.statements
        self._counts = {statements[k]: n for k, n in counts.items() if not routine.stages(statements[k])}
        self.ran = set(self._counts)
        self._rankings = self._in_order(routine.plan.rankings, windows)

    def suspects(self, rule: Rule, is_general: bool) -> list[Statement]:
        if rule.measures:
            return self._keys()
        return self.ranking() if rule.ranks else self.search(is_general)

    def ranking(self) -> list[Statement]:
        if not self._rankings:
            return []
        final = [each for ranking in self._final() for each in ranking.tests]
        final += [each for ranking in self._final() for each in ranking.updates]
        counting = [each for each in origins(self._outline, final, self.ran) if each.reads & each.writes]
        counting = [each for each in counting if each.kind == "plain" and not each.calls]
        return [*final, *with_guards(self._outline, counting)]

    def search(self, is_general: bool) -> list[Statement]:
        """A general rule says what a candidate is. Any other is about what one search leaves for the next."""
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
        if is_general:
            return [*tests, *inner, *starts, *outer, *flood]
        return [
            *inner,
            *(each for each in tests if each.reads & marks),
            *with_guards(self._outline, reversed(outer)),
            *starts,
            *tests,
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
        """The values of the last comparisons before the wrong write."""
        plan, shown = self._routine.plan, {each for ranking in self._final() for each in ranking.statements}
        by_time: dict[tuple[int, int], dict[str, str]] = {}
        for time, number, value in lapse.trial.recording.values:
            operand = plan.operands[number]
            if lapse.since <= time <= _moment(lapse) and operand.statement in shown and value != "...":
                expression = " ".join(text_of(operand.node).split())
                by_time.setdefault((time, operand.statement.line), {})[expression] = value
        found = [Comparison(line, tuple(values.items())) for (_time, line), values in by_time.items()]
        return tuple(dict.fromkeys(found))[-_MOST_COMPARISONS:]

    def _keys(self) -> list[Statement]:
        final = self._final()
        inner = [each for ranking in self._rankings if ranking not in final for each in ranking.statements]
        updates = [each for ranking in final for each in ranking.updates]
        return [*inner, *with_guards(self._outline, origins(self._outline, updates, self.ran))]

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


def _is_in_search(statement: Statement, routine: Routine) -> bool:
    """A search grows a queue or calls itself. A mere scan of the board does neither."""
    body = routine.outline.functions[statement.function]
    recurses = any(statement.function in each.calls for each in body)
    return recurses or any(
        loop.node.type == "while_statement" for loop in statement.loops if loop not in routine.round_loops
    )


def _changes_container(statement: Statement) -> bool:
    return statement.kind == "plain" and any(
        target.type in nodes.SUBSCRIPTS or target.parent.type in nodes.FIELDS | nodes.CALLS
        for target in statement.targets
        if target.parent
    )


def _moment(lapse: Lapse) -> int:
    return lapse.writes[0].time if lapse.writes else lapse.until


def _windows(trial: Trial) -> Iterable[list[int]]:
    """The traces of the choices that the program got right, where there was something to rank."""
    for before, stretch in zip(trial.stretches, trial.stretches[1:], strict=False):
        if any(rule.ranks for rule in trial.game.deciding(stretch.move)):
            since = before.keeping[-1].time if before.keeping else 0
            yield trial.recording.trace[since : stretch.making[-1].time]
