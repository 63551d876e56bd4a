"""Make a failing board smaller and simpler, for as long as it fails in the same way."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from gridcoach.coach.examiner import Examiner, Trial
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board

# Single steps can get stuck, where another small board would do. Some are tried at random.
_RANDOM_TRIES = 300
_SMALL_ENOUGH = 3


def shrink(examiner: Examiner, course: Puzzle[Any], failure: Trial, deadline: Deadline) -> tuple[Trial, bool]:
    """The lightest failure found, and whether no single step is left that keeps it."""
    seconds = examiner.brief_seconds if failure.verdict == "TLE" else None
    best = failure

    def improve(candidates: Iterable[Board], start: int = 0, within: Deadline = deadline) -> int | None:
        """Take the first lighter candidate that fails alike, from `start` on, and give its position."""
        nonlocal best
        weight = course.weight(best.board)
        lighter = (
            board for board in candidates if course.weight(board) < weight and course.within_limits(board)
        )
        # A hang met on the way is no use unless it is what we keep, so do not wait long for one.
        limit = seconds or (examiner.brief_seconds if failure.answered else None)
        hit, tried = examiner.search(
            islice(lighter, start, None), lambda trial: _alike(trial, failure), within, limit
        )
        best = hit or best
        return start + tried - 1 if hit else None

    def step_down() -> None:
        # After a success, go on from the same position: what failed before it will probably fail again.
        start = 0
        while (position := improve(course.smaller(best.board), start)) is not None or start:
            start = position or 0

    improve(sorted(course.standard_boards, key=course.weight), within=deadline.part(deadline.left / 3))
    step_down()
    minimal = deadline.left > 0
    if (size := best.board.size) > _SMALL_ENOUGH:
        random = SeededRandom("shrink")
        others = (board for _try in range(_RANDOM_TRIES) if (board := course.small_board(random)).size < size)
        if improve(others, within=deadline.part(deadline.left / 3)) is not None:
            step_down()
            minimal = deadline.left > 0
    return best, minimal


def _alike(trial: Trial, failure: Trial) -> bool:
    return (trial.verdict, trial.kind) == (failure.verdict, failure.kind)
