"""Make a failing board smaller and simpler, for as long as it fails in the same way."""

from collections.abc import Iterable
from itertools import islice

from gridcoach.core.deadline import Deadline
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board
from gridcoach.judge.tester import Tester, Trial

# Single steps can get stuck, where another small board would do. Some are tried at random.
_RANDOM_TRIES = 300


def shrink(tester: Tester, failure: Trial, deadline: Deadline) -> tuple[Trial, bool]:
    """The lightest failure found, and whether no single step is left that keeps it."""
    puzzle, best = tester.puzzle, failure

    def is_allowed(board: Board) -> bool:
        """A guessed board would make a sure failure unsure."""
        is_as_sure = puzzle.origin(board) != "guessed" or puzzle.origin(best.board) == "guessed"
        return is_as_sure and puzzle.within_limits(board)

    def improve(candidates: Iterable[Board], start: int = 0, within: Deadline = deadline) -> int | None:
        """Take the first lighter candidate that fails alike, from `start` on, and give its position."""
        nonlocal best
        weight = puzzle.weight(best.board)
        lighter = (board for board in candidates if puzzle.weight(board) < weight)
        allowed = filter(is_allowed, islice(lighter, start, None))
        # Do not wait long for a hang: either it is of no use, or it is what we keep and will be confirmed.
        seconds = tester.brief_seconds if failure.answered or failure.verdict == "TLE" else None
        hit, tried = tester.search(allowed, failure.fails_like, within, seconds)
        best = hit or best
        return start + tried - 1 if hit else None

    def step_down() -> bool:
        # After a success, go on from the same position: what failed before it will probably fail again.
        start = 0
        while (position := improve(puzzle.smaller(best.board), start)) is not None or start:
            start = position or 0
        return deadline.left > 0

    smaller = [board for board in puzzle.standard_boards if board.size <= failure.board.size]
    improve(sorted(smaller, key=puzzle.weight), within=deadline.part(deadline.left / 3))
    minimal = step_down()
    random = SeededRandom("shrink")
    others = (puzzle.small_board(random) for _try in range(_RANDOM_TRIES))
    size = best.board.size
    if (
        improve((each for each in others if each.size < size), within=deadline.part(deadline.left / 3))
        is not None
    ):
        minimal = step_down()
    return best, minimal
