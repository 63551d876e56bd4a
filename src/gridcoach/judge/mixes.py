"""Run the program with some of a repair's changes, to find the ones that it needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal

from gridcoach.core.cases import framed
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Origin
from gridcoach.core.values import Board
from gridcoach.judge.investigation import described, shrunk
from gridcoach.judge.progress import Tracker
from gridcoach.judge.proof import Proof, saved
from gridcoach.judge.report import Counterexample, Report
from gridcoach.judge.tester import Tester, Trial
from gridcoach.repair.changes import Change, Changes
from gridcoach.repair.cutting import Choice, needed
from gridcoach.run.pool import FirstHit
from gridcoach.run.program import built
from gridcoach.run.system import cores

# Each mix costs a build. Two needed changes among a hundred take about thirty.
_MOST_MIXES = 120
# A mix meets only so many inputs. One that passes them by luck is caught by the whole judge, and adds one.
_SCREEN, _MOST_JUDGINGS = 100, 6
# A mix can loop for ever. It gets ten times as long as the repair ever took, and at least this.
_BRIEF_SECONDS = 0.5

_Result = Trial | Literal["passes", "does not build"]


@dataclass(frozen=True)
class Cut:
    source: str
    inputs: Mapping[Origin, int]
    """Those that it passed."""
    needs: Mapping[Change, Counterexample | None]
    """For each change that is left, what fails without it. None where the rest does not build."""


class Mixes:
    def __init__(self, proof: Proof, changes: Changes, repair: Tester, report: Report) -> None:
        """`repair` has passed the whole judge, as its `report` says."""
        self._proof, self._changes, self._repair, self._report = proof, changes, repair, report
        self._seconds = min(repair.limits.seconds, max(_BRIEF_SECONDS, 10 * repair.usage.slowest_answer))
        lightest = sorted(repair.trials, key=lambda board: (len(str(board)), str(board)))
        lightest = lightest[: max(_SCREEN, len(lightest) * 3 // 4)]
        self._boards: list[Board] = [*proof.failing, *lightest[:: max(1, len(lightest) // _SCREEN)]]
        self._results: dict[Choice, _Result] = {}

    def cut(self, own: Counterexample | None) -> Cut | None:
        """None if it cannot be cut down. `own` is what the program itself fails on, if it builds."""
        every = self._changes.all
        for _judging in range(_MOST_JUDGINGS):
            kept = needed(every, self._first_passing)
            if len(self._results) >= _MOST_MIXES or self._changes.amount_to_a_rewrite(kept):
                return None
            source = self._changes.made(kept)
            if len(kept) == len(every) and self._changes.add_up:
                return self._with_needs(source, self._report.origins, kept, own)
            with self._proof.judging(source) as (report, search):
                if search and not search.failure:
                    return self._with_needs(source, report.origins, kept, own)
                if not (search and search.failure) or len(kept) == len(every):
                    return None
                self._boards.insert(len(self._proof.failing), search.failure.board)
                self._results = {each: found for each, found in self._results.items() if found != "passes"}
                self._results[frozenset(kept)] = search.failure
        return None

    def _first_passing(self, choices: Sequence[Choice]) -> Choice | None:
        def attempt(core: int, choice: Choice, cancelled: Callable[[], bool]) -> Choice:
            def stop_if_cancelled(progress: object) -> None:
                if cancelled():
                    raise CancelledError

            if choice not in self._results and len(self._results) < _MOST_MIXES:
                with suppress(CancelledError), self._built(choice, Tracker(stop_if_cancelled)) as tester:
                    self._results[choice] = self._screened(tester) if tester else "does not build"
            return choice

        search = FirstHit(choices, attempt, lambda choice: self._results.get(choice) == "passes", Deadline())
        return search.run(range(cores()), self._proof.tracker.report)[0]

    def _screened(self, tester: Tester) -> _Result:
        failure, _count = tester.search(self._boards, lambda trial: trial.failed, seconds=self._seconds)
        return failure or "passes"

    def _with_needs(
        self, source: str, inputs: Mapping[Origin, int], kept: Sequence[Change], own: Counterexample | None
    ) -> Cut:
        needs: dict[Change, Counterexample | None] = {}
        for change in kept:
            rest = frozenset(kept) - {change}
            result = self._results[rest] if rest else None
            if not isinstance(result, Trial):
                needs[change] = None if rest else own
            elif example := self._example(rest, result.board, own):
                needs[change] = example
        return Cut(source, inputs, needs)

    def _example(self, choice: Choice, board: Board, own: Counterexample | None) -> Counterexample | None:
        """Made small, and seen in a new process under the real limits. None if it passes there."""
        with self._built(choice, self._proof.tracker.as_one_phase()) as tester:
            if not (tester and (failure := tester.fresh(board)).failed):
                return None
            if own and board == self._proof.failing[0]:
                # The input that is shown may be a smaller one than that, and then it must fail as well.
                shown = tester.fresh(framed(own.board, self._report.framing)) if own.original else failure
                if shown.failed:
                    return replace(own, verdict=shown.verdict)
            small = failure if failure.verdict == "TLE" else shrunk(tester, failure)[0]
            return described(tester, small, self._report).counterexample

    @contextmanager
    def _built(self, choice: Choice, tracker: Tracker) -> Iterator[Tester | None]:
        repair, submission = self._repair, self._proof.submission
        dialect = repair.program.dialect or submission.dialect
        submission = replace(submission, dialect=dialect, framing=self._report.framing)
        with (
            saved(submission, self._changes.made(choice)) as changed,
            built(changed, repair.limits.megabytes, on_wait=tracker.report) as program,
        ):
            is_built = program.build_errors is None
            yield Tester(repair.puzzle, program, repair.limits, tracker, repair.answers) if is_built else None
