"""The suspects for a wrong choice: the search for candidates, their keys, or the ranking."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from statistics import fmean

from gridcoach.core.rule import Rule
from gridcoach.follow import nodes
from gridcoach.follow.findings import Comparison
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate.flow import guards, is_counting, origins, with_guards
from gridcoach.follow.locate.search import Search
from gridcoach.follow.outline import Statement
from gridcoach.follow.play import Play
from gridcoach.follow.rankings import Ranking
from gridcoach.follow.routine import Routine
from gridcoach.run.syntax import text_of

_ARITHMETIC = nodes.OPERATIONS | {"augmented_assignment", "update_expression", "assignment_expression"}
_MOST_TRACES, _MOST_COMPARISONS, _MOST_VALUES = 30, 3, 4


class Choosing:
    """The code that runs between the end of one move and the first write of a move that was chosen."""

    def __init__(self, routine: Routine, plays: Iterable[Play], lapse: Lapse | None = None) -> None:
        self._routine, self._outline = routine, routine.outline
        traces = list(islice((trace for play in plays for trace in _right_choices(play)), _MOST_TRACES))
        traces += [lapse.play.recording.trace[lapse.since : lapse.first_write]] if lapse else []
        counts = Counter(self._outline.statements[number] for trace in traces for number in trace)
        self._ran = {each: count for each, count in counts.items() if not routine.stages(each)}
        self._search = Search(routine, self._ran)
        self._final, self._inner = self._rankings(traces)

    def suspects(self, rule: Rule, lapse: Lapse, alike: Iterable[Lapse] = ()) -> list[Statement]:
        """`alike` are the lapses on other boards in which the wrong cells were written."""
        puzzle, writers = lapse.play.game.puzzle, self._routine.writers(lapse.writes)
        ranked_stages = {each.stage for each in puzzle.rules if each.ranks}
        if rule.stage not in ranked_stages:
            return self._preparing(writers, is_for_search=bool(ranked_stages))
        if rule.ranks or rule.stage not in puzzle.idle_stages:
            ranking = self._keys() if rule.measures else self.ranking()
            counting = [] if rule.counts is None else self._search.counting(rule.counts)
            return [*ranking[:1], *counting, *ranking] or self._search.finding()
        if rule.marks:
            return self._search.leaving_marks()
        # Code that finds the chosen cells again as it writes them is a search too.
        again = [guard for writer in writers[:3] if writer.loops for guard in guards(self._outline, writer)]
        finding = self._search.finding()
        refinding = self._search.flood_around(writers)
        # Only the search that writes can take a part of the right candidate, or more than it.
        if refinding and any(
            each.changed < each.due or set() < each.due < each.changed for each in (lapse, *alike)
        ):
            return [*writers[:1], *refinding, *finding]
        return [*finding[:3], *(again[:3] if len(set(again)) > 1 else ()), *finding]

    def ranking(self) -> list[Statement]:
        """The comparisons, then the keys that they are given, then what counts those."""
        final = [each for ranking in self._final for each in ranking.tests] + self._updates()
        if not final:
            return []
        near = origins(self._outline, final, self._ran, depth=1)
        keys = [each for each in near if each.kind == "plain" and each.function == final[0].function]
        keys = sorted((each for each in keys if each.number < final[0].number), key=lambda each: -each.number)
        counting = [each for each in origins(self._outline, final, self._ran) if is_counting(each)]
        return [*final[:1], *keys[:1], *final, *keys[:3], *with_guards(self._outline, counting)]

    def acceptance(self) -> list[Statement]:
        """The conditions under which what a search finds is a candidate, and under which it starts."""
        searching = [
            each for head in self._search.flood[:1] for each in self._outline.functions[head.function]
        ]
        taking = [each for each in searching if each.kind == "return"]
        taking += [each for ranking in self._final for each in ranking.updates[:1]]
        return [*(guard for each in taking for guard in guards(self._outline, each)), *self._search.starts]

    def compared(self, lapse: Lapse) -> tuple[Comparison, ...]:
        """The values of the last comparison that went furthest down the tie-breaks, or of the last keys."""
        operands = self._routine.survey.operands
        shown = {each for ranking in self._final for each in ranking.statements}
        # An operand has several values where it is a tuple, or a key that is worked out for each candidate.
        moments: dict[tuple[int, int], dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for time, number, value in lapse.play.recording.values:
            statement = operands[number].statement
            if lapse.since <= time <= lapse.first_write and statement in shown and re.search(r"\d", value):
                moments[time, statement.line][number].append(value)
        found = []
        for (_time, line), values in moments.items():
            named = {" ".join(text_of(operands[k].node).split()): parts for k, parts in values.items()}
            found.append(
                Comparison(
                    line, tuple((name, ", ".join(parts[-_MOST_VALUES:])) for name, parts in named.items())
                )
            )
        depths = [(each.line, len(each.values), k) for k, each in enumerate(found)]
        latest = reversed(found[: max(depths)[-1] + 1] if depths else [])
        return tuple(dict.fromkeys(latest))[:_MOST_COMPARISONS][::-1]

    def _updates(self) -> list[Statement]:
        return [each for ranking in self._final for each in ranking.updates]

    def _keys(self) -> list[Statement]:
        """What works out a key that is no count."""
        updates, outside = self._updates(), self._ran.keys() - set(self._search.flood)
        sources = origins(self._outline, updates, outside, depth=3)[len(updates) :]
        sources = [each for each in sources if each.kind != "loop" and not is_counting(each)]
        inner = [each for ranking in self._inner for each in ranking.statements]
        return [*inner, *updates[:1], *self._search.starts[:1], *with_guards(self._outline, sources)]

    def _preparing(self, writers: list[Statement], is_for_search: bool) -> list[Statement]:
        """For a stage that changes no cell and ranks nothing: what feeds the search, or else the writes."""
        users = (self._search.tests if is_for_search else []) or with_guards(self._outline, writers[:1])
        outside = set(self._outline.statements) - set(self._search.flood if is_for_search else ())
        found = origins(self._outline, users, outside, depth=5)[len(users) :]
        working = [
            each for each in found if each.kind == "plain" and each.of(_ARITHMETIC) and each in self._ran
        ]
        working = [each for each in working if is_counting(each) or not is_for_search]
        siblings = [(each, other) for each in working if each.parent for other in each.parent.children]
        nearby = [other for each, other in siblings if abs(each.line - other.line) <= 2]
        return [*with_guards(self._outline, working), *nearby, *self._search.tables(found)]

    def _rankings(self, traces: list[list[int]]) -> tuple[list[Ranking], list[Ranking]]:
        """Those that rank the candidates, and the others that ran, which work out one candidate's keys.

        The keys are ready first, so the final ranking begins last, or waits until the whole search is over.
        """
        flood = {each.number for each in self._search.flood[:1]}
        begins: dict[Ranking, list[float]] = defaultdict(list)
        early = set()
        for trace in traces:
            first = {number: time for time, number in reversed(list(enumerate(trace)))}
            searched = max((time for time, number in enumerate(trace) if number in flood), default=0)
            for ranking in self._routine.survey.rankings:
                signs = [
                    each
                    for each in (ranking.updates if ranking.is_queue else ranking.tests)
                    if each in self._ran
                ]
                if times := [first[each.number] for each in signs if each.number in first]:
                    begins[ranking].append(min(times) / len(trace))
                    early |= {ranking} if min(times) <= searched else set()
        ordered = sorted(begins, key=lambda ranking: -fmean(begins[ranking]))
        inner = [ranking for ranking in ordered[1:] if ranking in early]
        return [ranking for ranking in ordered if ranking not in inner], inner


def _right_choices(play: Play) -> Iterator[list[int]]:
    """The traces of the choices that the program got right, where there was something to rank."""
    for before, stretch in pairwise(play.stretches):
        if any(rule.ranks for rule in play.game.deciding(stretch.move)):
            since = before.keeping[-1].time if before.keeping else 0
            yield play.recording.trace[since : stretch.making[-1].time]
