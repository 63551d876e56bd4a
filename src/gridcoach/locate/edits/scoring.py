"""Try the edits. One scores the share of failing inputs that it mends, less that of passing ones broken."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice, zip_longest

from gridcoach.core.deadline import Deadline
from gridcoach.locate.edits.catalogue import Edit
from gridcoach.locate.edits.copies import EditedCopy
from gridcoach.locate.samples import MOST_TICKS, Sample, Samples
from gridcoach.run.pool import on_every_core
from gridcoach.run.worker import Worker

# In the estimated microseconds of `Outcome.cost`, over all cores. It is checked after each batch of edits.
_BUDGET, _BATCH = 8e6, 64
# Nearly every wrong edit misses one of a dozen inputs, so only a few edits meet all the inputs.
_SCREEN, _FINALISTS = 12, 10
# An edit may make a program do more, as when it no longer stops early, but not this many times as much.
_ROOM = 5
# And it may always work for this many microseconds, which is little beside the start of a run.
_LEAST_WORK = 3000
# A wrong search can end long before a right one, which on a small input takes a tenth of `MOST_TICKS`.
_LEAST_FOR_A_SEARCH = MOST_TICKS // 8


@dataclass(eq=False)
class Result:
    edit: Edit
    mends: dict[Sample, bool] = field(default_factory=dict)
    breaks: dict[Sample, bool] = field(default_factory=dict)
    cost: float = 0.0

    @property
    def score(self) -> float:
        return _share(self.mends) - _share(self.breaks)

    @property
    def is_perfect(self) -> bool:
        return self.score == 1

    @property
    def inputs(self) -> int:
        return len(self.mends) + len(self.breaks)


def try_edits(copy: EditedCopy, samples: Samples, is_a_search: bool, deadline: Deadline) -> list[Result]:
    """Those that met every input, the best first. The bold edits are tried only if no mild one is perfect."""
    trial, hopeful = _Trial(copy, samples, is_a_search, deadline), list[Result]()
    for _is_bold, edits in groupby(
        sorted(copy.edits, key=lambda edit: edit.boldness), lambda edit: edit.boldness > 1
    ):
        hopeful += [each for each in trial.meet(map(Result, edits), _SCREEN, 0) if any(each.mends.values())]
        perfect = _ranked([each for each in hopeful if each.is_perfect])
        if perfect := [each for each in trial.finish(_finalists(perfect), 0) if each.is_perfect]:
            return perfect
    trial.meet(_ranked(hopeful), _SCREEN, _SCREEN // 3)
    leads = _ranked(
        [each for each in hopeful if each.score > 0 and each.inputs >= min(_SCREEN, len(trial.order))]
    )
    return _ranked(trial.finish(_finalists(leads), len(trial.order)))


def _ranked(results: Sequence[Result]) -> list[Result]:
    """A slip can often be undone in several ways on its own line, and made up for in only one elsewhere."""
    ways = Counter(each.edit.line for each in results if each.is_perfect)
    return sorted(results, key=lambda each: (-each.score, each.edit.boldness, -ways[each.edit.line]))


def _finalists(results: Sequence[Result]) -> list[Result]:
    """The best edit of each line before the second best of any, so that many lines are weighed."""
    by_line: dict[int, list[Result]] = {}
    for result in results:
        by_line.setdefault(result.edit.line, []).append(result)
    chosen = set(islice(filter(None, chain(*zip_longest(*by_line.values()))), _FINALISTS))
    return [result for result in results if result in chosen]


class _Trial:
    def __init__(self, copy: EditedCopy, samples: Samples, is_a_search: bool, deadline: Deadline) -> None:
        self._copy, self._failing, self._deadline, self._spent = copy, set(samples.failing), deadline, 0.0
        every = [*samples.failing, *samples.passing]
        ended = [sample for sample in every if sample.outcome.output is not None]

        def allowed(sample: Sample) -> int:
            ticks = sorted(each.outcome.ticks for each in ended if each.board.size == sample.board.size)
            usual = (
                ticks[len(ticks) * 3 // 4]
                if ticks
                else max((each.outcome.ticks for each in ended), default=0)
            )
            own = 0 if sample.outcome.was_stopped else sample.outcome.ticks
            return int(_LEAST_WORK / copy.tick_cost) + _ROOM * max(usual, own)

        self._allowed = {sample: allowed(sample) for sample in every}
        # Most edits meet only the first input, so that is the lightest that fails.
        first = min(samples.failing, key=lambda sample: (self._allowed[sample], sample.board.size))
        in_turn = filter(None, chain(*zip_longest(samples.failing, samples.passing)))
        self.order = list(dict.fromkeys([first, *in_turn]))
        for sample in every if is_a_search else ():
            least = _LEAST_FOR_A_SEARCH if sample is first else 10 * MOST_TICKS
            self._allowed[sample] = max(self._allowed[sample], least)

    def meet(self, results: Iterable[Result], inputs: int, misses: int) -> list[Result]:
        """As many as the budget allows meet so many inputs, until they have missed more than `misses`."""
        waiting, done = iter(results), list[Result]()
        while self._spent < _BUDGET and (batch := list(islice(waiting, _BATCH))):
            before = sum(each.cost for each in batch)
            done += on_every_core(
                self._copy.workers, partial(self._run, inputs, misses), batch, self._deadline
            )
            self._spent += sum(each.cost for each in batch) - before
        return done

    def finish(self, results: Sequence[Result], misses: int) -> list[Result]:
        return on_every_core(
            self._copy.workers, partial(self._run, len(self.order), misses), results, self._deadline
        )

    def _run(self, inputs: int, misses: int, worker: Worker, result: Result) -> Result:
        run = self._copy.runner(worker, result.edit)
        for sample in self.order[result.inputs : inputs]:
            if sum(result.breaks.values()) + len(result.mends) - sum(result.mends.values()) > misses:
                break
            outcome = run(sample.data, self._allowed[sample])
            result.cost += outcome.cost
            if sample in self._failing:
                result.mends[sample] = sample.accepts(outcome.output)
            else:
                result.breaks[sample] = not sample.accepts(outcome.output)
        return result


def _share(found: Mapping[Sample, bool]) -> float:
    return sum(found.values()) / len(found) if found else 0.0
