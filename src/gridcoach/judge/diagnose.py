"""Name the misreading by behaviour alone. A false diagnosis is worse than none."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.misreading import Variant
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board
from gridcoach.judge.tester import Tester, Trial

# A variant must foresee the program's wrong answer on this many small boards,
WANTED_WRONG, FEWEST_WRONG = 14, 4
# and its answer on this many fresh boards of middle size, where any further mistake has room to show.
MIDDLE_BOARDS = 60
_POOL, _POOL_FOR_RIVALS, _EARLIER_TRIALS = 2500, 500, 150


def diagnose(tester: Tester, failure: Trial, deadline: Deadline) -> tuple[Variant[Any] | None, bool]:
    """The simplest variant that fits every try, unless its like fits too; and whether any is left."""
    assert tester.puzzle.built_in
    truth, *alive = tester.puzzle.built_in.variants
    evidence = _Evidence(tester.puzzle, truth, deadline)
    boards: list[Board] = tester.puzzle.witnesses
    seen: dict[Board, Trial] = {}
    suspect: Variant[Any] | None = None

    def refutes(trial: Trial) -> bool:
        seen[trial.board] = trial
        return not trial.answered or (suspect is not None and not _fits(suspect, [trial]))

    while True:
        hit, tried = tester.search(boards, refutes, deadline)
        if (hit and not hit.answered) or (not hit and tried < len(boards)):
            return None, bool(alive)
        if suspect and not hit:
            return suspect, True
        decisive = [hit] if hit else [seen[board] for board in boards]
        alive = [variant for variant in alive if deadline.left > 0 and _fits(variant, decisive)]
        # Only the leader faces all the evidence. Most variants never come to lead.
        earlier = [trial for trial in tester.trials.values() if trial.board.size <= evidence.middle_size]
        while alive and deadline.left > 0 and not _fits(alive[0], [failure, *earlier[-_EARLIER_TRIALS:]]):
            del alive[0]
        if not alive or deadline.left <= 0:
            return None, bool(alive)
        suspect = alive[0]
        if not (boards := evidence.boards_for(suspect, alive[1:])) or deadline.left <= 0:
            return None, bool(alive)


def _fits(variant: Variant[Any], trials: Iterable[Trial]) -> bool:
    return all(variant.allows(trial.board, trial.output) for trial in trials)


class _Evidence:
    def __init__(self, puzzle: Puzzle[Any], truth: Variant[Any], deadline: Deadline) -> None:
        self._puzzle, self._truth, self._deadline = puzzle, truth, deadline
        self._random = SeededRandom("probes")
        self._small: list[Board] = list(puzzle.witnesses)
        self._middle: list[Board] = [puzzle.middle_board(self._random) for _board in range(3 * MIDDLE_BOARDS)]
        self.middle_size = max(board.size for board in self._middle)
        self._predict = cache(lambda variant, board: variant.predict(board))

    def boards_for(self, suspect: Variant[Any], rivals: list[Variant[Any]]) -> list[Board]:
        """Boards that tell the suspect from the truth and from each rival; none if that cannot be done."""
        boards = list(islice(self._separating(suspect, self._truth, _POOL), WANTED_WRONG))
        if len(boards) < FEWEST_WRONG:
            return []
        named = set(suspect.misreadings)
        for rival in rivals:
            # A rival that only adds a misreading is left to the boards of middle size.
            if named <= set(rival.misreadings) or any(
                self._separates(suspect, rival, each) for each in boards
            ):
                continue
            board = next(self._separating(suspect, rival, _POOL_FOR_RIVALS), None)
            # A rival that behaves the same is a doubt, unless it needs more misreadings.
            if board is None and len(rival.misreadings) <= len(named):
                return []
            boards += [board] if board else []
        foreseen = (board for board in self._middle if self._predict(suspect, board) is not None)
        return [*boards, *islice(foreseen, MIDDLE_BOARDS)]

    def _separating(self, one: Variant[Any], other: Variant[Any], most: int) -> Iterator[Board]:
        for index in range(most):
            if self._deadline.left <= 0:
                return
            if index == len(self._small):
                self._small.append(self._puzzle.small_board(self._random))
            if self._separates(one, other, self._small[index]):
                yield self._small[index]

    def _separates(self, one: Variant[Any], other: Variant[Any], board: Board) -> bool:
        first, second = self._predict(one, board), self._predict(other, board)
        return first is not None and second is not None and first != second
