"""Name the misread rule by behaviour alone. A false diagnosis is worse than none."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from gridcoach.coach.examiner import Examiner, Trial
from gridcoach.core.deadline import Deadline
from gridcoach.core.misreading import Variant
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board

# A theory must foresee the program's wrong answer on this many boards, and its answer on some ordinary ones.
WANTED_WRONG, FEWEST_WRONG, ORDINARY = 14, 4, 10
_POOL, _POOL_FOR_RIVALS = 2500, 500
# Theories are played by the plain rules, which are too slow to try on every large board.
_LARGEST_EVIDENCE = 8


def diagnose(
    examiner: Examiner, course: Puzzle[Any], failure: Trial, deadline: Deadline
) -> Variant[Any] | None:
    """The theory with the fewest misreadings that fits every try, if no other like it fits too."""
    truth, *alive = course.variants
    probes = _Probes(course, truth, deadline)
    boards = course.witnesses
    seen: dict[Board, Trial] = {}
    suspect: Variant[Any] | None = None

    def refutes(trial: Trial) -> bool:
        seen[trial.board] = trial
        return not trial.answered or (suspect is not None and not suspect.allows(trial.board, trial.output))

    while True:
        hit, tried = examiner.search(boards, refutes, deadline)
        if (hit and not hit.answered) or (not hit and tried < len(boards)):
            return None
        if suspect and not hit:
            return suspect
        earlier = [trial for trial in examiner.trials.values() if trial.board.size <= _LARGEST_EVIDENCE]
        decisive = [hit] if hit else [seen[board] for board in boards]
        alive = [theory for theory in alive if _fits(theory, decisive)]
        # Only the leader faces all the evidence. Most theories never come to lead.
        while alive and deadline.left > 0 and not _fits(alive[0], [failure, *earlier[-150:]]):
            del alive[0]
        if not alive or deadline.left <= 0:
            return None
        suspect = alive[0]
        if not (boards := probes.for_theory(suspect, alive[1:])):
            return None


def _fits(theory: Variant[Any], trials: list[Trial]) -> bool:
    return all(theory.allows(trial.board, trial.output) for trial in trials)


class _Probes:
    def __init__(self, course: Puzzle[Any], truth: Variant[Any], deadline: Deadline) -> None:
        self._course, self._truth, self._deadline = course, truth, deadline
        self._random = SeededRandom("probes")
        self._pool: list[Board] = list(course.witnesses)
        self._predictions: dict[tuple[Variant[Any], Board], object] = {}

    def for_theory(self, suspect: Variant[Any], rivals: list[Variant[Any]]) -> list[Board]:
        """Boards that tell the suspect from the truth and from each rival; none if that cannot be done."""
        boards = list(islice(self._telling(suspect, self._truth, _POOL), WANTED_WRONG))
        if len(boards) < FEWEST_WRONG:
            return []
        named = set(suspect.misreadings)
        for rival in rivals:
            if set(rival.misreadings) != named and not any(
                self._tells(suspect, rival, board) for board in boards
            ):
                telling = next(self._telling(suspect, rival, _POOL_FOR_RIVALS), None)
                # A rival that behaves the same is a doubt, unless it needs more misreadings.
                if telling is None and len(rival.misreadings) <= len(named):
                    return []
                boards += [telling] if telling else []
        random = SeededRandom("ordinary")
        return boards + [self._course.small_board(random) for _board in range(ORDINARY)]

    def _telling(self, one: Variant[Any], other: Variant[Any], most: int) -> Iterator[Board]:
        for index in range(most):
            if self._deadline.left <= 0:
                return
            if index == len(self._pool):
                self._pool.append(self._course.small_board(self._random))
            if self._tells(one, other, self._pool[index]):
                yield self._pool[index]

    def _tells(self, one: Variant[Any], other: Variant[Any], board: Board) -> bool:
        for theory in (one, other):
            if (theory, board) not in self._predictions:
                self._predictions[theory, board] = theory.predict(board)
        first, second = self._predictions[one, board], self._predictions[other, board]
        return first is not None and second is not None and first != second
