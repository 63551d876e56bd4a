"""Small boards that the program fails on, and others that it passes, in an order that never varies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, takewhile, zip_longest
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.values import Board
from gridcoach.locate.edits.copies import EditedCopy, Outcome
from gridcoach.locate.findings import Failure
from gridcoach.run.pool import on_every_core
from gridcoach.run.worker import Worker

# An edit that is right on all of these nearly always passes the whole judge.
FAILING, PASSING = 20, 40
# The plainest search of border's 3 × 3 takes about a tenth of this, and other small boards far less.
MOST_TICKS = 200_000
# A board that takes this many times the usual work is tried last.
_HEAVY = 3
# So many boards of each kind are drawn at most, a batch at a time, within a budget like that of the edits.
_BATCH, _SMALL, _MIDDLE, _NEIGHBOURS, _BUDGET = 16, 240, 32, 32, 1.5e6
_NEIGHBOURS_SECONDS = 10.0


@dataclass(eq=False)
class Sample:
    puzzle: Puzzle[Any]
    board: Board
    expected: str
    outcome: Outcome
    """That of the program as it was written."""
    answer_in: Callable[[Board, str], str]
    _checked: dict[str, bool] = field(default_factory=dict)

    def accepts(self, output: str | None) -> bool:
        if output is None:
            return False
        answer = self.answer_in(self.board, output)
        if answer not in self._checked:
            if isinstance(self.puzzle, Simulation):
                self._checked[answer] = answer.split() == self.expected.split()
            else:
                self._checked[answer] = self.puzzle.accepts(self.board, answer)
        return self._checked[answer]

    @cached_property
    def data(self) -> bytes:
        return str(self.board).encode()

    @property
    def passes(self) -> bool:
        return self.accepts(self.outcome.output)


@dataclass(frozen=True)
class Samples:
    failing: Sequence[Sample]
    """The report's own board is the first."""
    passing: Sequence[Sample]
    """Those with answers that differ come first."""


def gather(puzzle: Puzzle[Any], copy: EditedCopy, failure: Failure, deadline: Deadline) -> Samples | None:
    """None if the copy does not fail on the report's board as the program did."""
    found: dict[Board, Sample] = {}

    def sample(worker: Worker, board: Board, allowed: int = MOST_TICKS) -> Sample:
        outcome = copy.runner(worker, None)(str(board).encode(), allowed)
        return Sample(puzzle, board, str(puzzle.solve(board, Deadline())), outcome, failure.answer_in)

    first = found[failure.board] = sample(
        copy.workers[0], failure.board, MOST_TICKS * (1 if failure.never_ended else 10)
    )
    if first.passes:
        return None
    failing, passing, cost = [first], list[Sample](), 0.0

    def draw(boards: Iterable[Board], is_enough: Callable[[], bool]) -> None:
        nonlocal cost
        unseen = (board for board in boards if board not in found and puzzle.has_answer(board))
        while not is_enough() and cost < _BUDGET and (batch := list(dict.fromkeys(islice(unseen, _BATCH)))):
            for new in on_every_core(copy.workers, sample, batch, deadline):
                found[new.board], cost = new, cost + new.outcome.cost
                # A run that was only cut short proves nothing, unless the report's own was too.
                if new.passes or not new.outcome.was_stopped or first.outcome.was_stopped:
                    (passing if new.passes else failing).append(new)

    random = SeededRandom("samples")
    small = (puzzle.small_board(random) for _draw in range(_SMALL))
    draw(
        chain(puzzle.witnesses, small),
        lambda: len(failing) >= FAILING and (len(passing) >= PASSING or len(found) > 2 * PASSING),
    )
    rare = chain(failure.others, (puzzle.middle_board(random) for _draw in range(_MIDDLE)))
    draw(rare, lambda: len(failing) >= FAILING // 2)
    draw(_neighbours(puzzle, failing), lambda: len(failing) >= FAILING // 2)
    # Where a sound run can come near the limit, one that was stopped may only be slow.
    if any(sample.outcome.ticks > MOST_TICKS / 10 for sample in passing):
        failing[1:] = [sample for sample in failing[1:] if not sample.outcome.was_stopped]
    heavy = _HEAVY * max(sorted(sample.outcome.ticks for sample in found.values())[len(found) // 2], 100)

    def light_first(samples: list[Sample]) -> list[Sample]:
        return sorted(samples, key=lambda sample: sample is not first and sample.outcome.ticks > heavy)

    return Samples(light_first(failing)[:FAILING], light_first(_varied(passing))[:PASSING])


def _neighbours(puzzle: Puzzle[Any], failing: list[Sample]) -> Iterator[Board]:
    """A fault that is rare among all boards is common among those one step from a failing one."""
    if not puzzle.has_oracle:
        return
    # A large board has thousands, and a slow reference may take seconds to tell that one is legal.
    deadline = Deadline(_NEIGHBOURS_SECONDS)
    for sample in failing:
        steps = takewhile(lambda board: deadline.left > 0, puzzle.smaller(sample.board))
        yield from islice(filter(puzzle.within_limits, steps), _NEIGHBOURS)


def _varied(samples: list[Sample]) -> list[Sample]:
    by_answer: dict[str, list[Sample]] = {}
    for sample in samples:
        by_answer.setdefault(sample.expected, []).append(sample)
    return [sample for turn in zip_longest(*by_answer.values()) for sample in turn if sample]
