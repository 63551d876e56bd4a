"""Try the edits. One scores the share of failing boards that it mends, less that of passing ones broken."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from gridcoach.core.deadline import Deadline
from gridcoach.follow.edits.catalogue import Edit
from gridcoach.follow.edits.copies import EditedCopy
from gridcoach.follow.samples import Sample, Samples
from gridcoach.locate.workers import on_every_core
from gridcoach.run.worker import Worker
from gridcoach.trace.source.outline import Statement

# In the estimated microseconds of `Outcome.cost`, over all cores.
_BUDGET = 12e6
_BATCH = 64
NOISE = 0.125
"""Among a thousand edits, some mend one board in eight by luck."""
# An edit must mend one of the first few failing boards, and is then tried on more. The best meet them all.
_SCREEN, _FAILING, _PASSING, _FINALISTS = 4, 8, 12, 16
# An edit may make a program do more, as when it no longer stops early, but not this many times as much.
_ROOM = 5
# And it may always work for this many microseconds, since a wrong search can end long before a right one.
_LEAST_WORK = 5000
# Most edits leave a hang as it is, and so use up every tick that they get.
_LEAST_FOR_A_HANG = 8000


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


def try_edits(
    copy: EditedCopy,
    samples: Samples,
    ran: Mapping[Sample, Collection[Statement]],
    suspects: Collection[Statement],
    deadline: Deadline,
) -> list[Result]:
    """Those that do clearly more good than harm, the best first.

    `ran` gives the statements that ran on a board, where that is known. The edits of `suspects` go before the
    others, and the mild before the bold. Once one is perfect, the later groups are not tried.
    """
    trial, results, cost = _Trial(copy, samples, ran), list[Result](), 0.0
    enough = min(_FAILING, len(samples.failing))

    def order(edit: Edit) -> tuple[bool, int]:
        return edit.statement not in suspects, edit.boldness

    def group_of(edit: Edit) -> tuple[bool, bool]:
        return edit.statement not in suspects, edit.boldness > 1

    for _key, group in groupby(sorted(copy.edits, key=order), key=group_of):
        while cost < _BUDGET and (edits := list(islice(group, _BATCH))):
            batch = on_every_core(copy.workers, trial.screen, edits, deadline)
            cost += sum(result.cost for result in batch)
            results += [result for result in batch if result.score > NOISE and len(result.mends) >= enough]
        results.sort(key=lambda result: (-result.score, order(result.edit)))
        on_every_core(copy.workers, trial.finish, _finalists(results), deadline)
        if any(result.is_perfect for result in results):
            break
    finished = [result for result in results if result.score > NOISE and trial.is_finished(result)]
    # A slip can often be undone in several ways on its own line, and made up for in only one way elsewhere.
    ways = Counter(result.edit.line for result in results if result.is_perfect)
    return sorted(finished, key=lambda result: (-result.score, order(result.edit), -ways[result.edit.line]))


def _finalists(results: Sequence[Result]) -> list[Result]:
    """The best edit of each line before the second best of any, so that many lines are weighed."""
    places = {
        result: sum(other.edit.line == result.edit.line for other in results[:at])
        for at, result in enumerate(results[: 8 * _FINALISTS])
    }
    return sorted(places, key=lambda result: places[result] * 0.1 - result.score)[:_FINALISTS]


class _Trial:
    def __init__(
        self, copy: EditedCopy, samples: Samples, ran: Mapping[Sample, Collection[Statement]]
    ) -> None:
        self._copy, self._samples, self._ran = copy, samples, ran
        every = [*samples.failing, *samples.passing]
        ended = [sample for sample in every if sample.outcome.output is not None]

        def usual(size: int) -> int:
            ticks = sorted(sample.outcome.ticks for sample in ended if sample.board.size == size)
            most = max((sample.outcome.ticks for sample in ended), default=0)
            return ticks[len(ticks) * 3 // 4] if ticks else most

        self._inputs = {sample: str(sample.board).encode() for sample in every}
        self._allowed = {
            sample: (_LEAST_FOR_A_HANG if sample.outcome.was_stopped else int(_LEAST_WORK / copy.tick_cost))
            + _ROOM * max(usual(sample.board.size), 0 if sample.outcome.was_stopped else sample.outcome.ticks)
            for sample in every
        }

    def screen(self, worker: Worker, edit: Edit) -> Result:
        result, failing = Result(edit), self._samples.failing[:_FAILING]
        reached = [sample for sample in failing if self._reaches(edit, sample)]
        if not reached:
            return result
        run, breakdowns = self._runner(worker, result), 0
        for sample in sorted(reached, key=self._allowed.__getitem__)[:_SCREEN]:
            output = run(sample)
            result.mends[sample] = sample.accepts(output)
            breakdowns += output is None and sample.outcome.output is not None
            if result.mends[sample] or breakdowns == 2:
                break
        passing = self._samples.passing
        if any(result.mends.values()):
            self._measure(run, result, (), passing[:_SCREEN])
            if _share(result.breaks) <= 0.5 or len(passing) < _SCREEN:
                self._measure(run, result, failing, ())
                self._measure(run, result, (), passing[:_PASSING] if result.score > NOISE else ())
        return result

    def finish(self, worker: Worker, result: Result) -> None:
        self._measure(self._runner(worker, result), result, self._samples.failing, self._samples.passing)

    def is_finished(self, result: Result) -> bool:
        return len(result.mends) + len(result.breaks) == len(self._inputs)

    def _measure(
        self,
        run: Callable[[Sample], str | None],
        result: Result,
        failing: Sequence[Sample],
        passing: Sequence[Sample],
    ) -> None:
        for sample in failing:
            if sample not in result.mends:
                result.mends[sample] = self._reaches(result.edit, sample) and sample.accepts(run(sample))
        for sample in passing:
            if sample not in result.breaks:
                result.breaks[sample] = self._reaches(result.edit, sample) and not sample.accepts(run(sample))

    def _reaches(self, edit: Edit, sample: Sample) -> bool:
        """An edit of a statement that never ran changes nothing, unless it moves it to where it does."""
        is_moved = edit.patches[-1].where != "instead"
        return is_moved or sample not in self._ran or edit.statement in self._ran[sample]

    def _runner(self, worker: Worker, result: Result) -> Callable[[Sample], str | None]:
        run = self._copy.runner(worker, result.edit)

        def output_on(sample: Sample) -> str | None:
            outcome = run(self._inputs[sample], self._allowed[sample])
            result.cost += outcome.cost
            return outcome.output

        return output_on


def _share(found: Mapping[Sample, bool]) -> float:
    return sum(found.values()) / len(found) if found else 0.0
