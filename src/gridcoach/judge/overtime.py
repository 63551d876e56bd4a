"""After a run past the time limit: does the program end on smaller boards, and how soon?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board
from gridcoach.judge.boards import is_tiny, takes_no_time
from gridcoach.judge.endless import LoopSearch, Runaway
from gridcoach.judge.tester import Tester, Trial
from gridcoach.locate.slow.turns import counting_copy
from gridcoach.run.guard import GuardError
from gridcoach.trace.source.subject import Subject

TOO_SLOW = "too slow"
"""The kind of a TLE in which the program was stopped, as its times on smaller boards foretold."""
# For one smaller board, and in CPU time for them all.
_STEP_SECONDS, _CLIMB_SECONDS = 0.5, 2.0
# A time below this is mostly noise.
MEASURABLE_SECONDS = 0.01
# Where a run that ends takes this long, one that goes round many times as often cannot be waited for.
_COUNTABLE_SECONDS = 0.2
# The learner's own inputs may leave a gap below the largest, which so many halvings of it fill.
_HALVINGS = 4


@dataclass(frozen=True)
class Overtime:
    board: Board
    right: Sequence[Trial]
    """The smaller boards that it answered rightly, the smallest first."""
    other: Trial | None
    """The first on which it did not."""
    runaway: Runaway | None

    def explains(self, board: Board, limit: float) -> bool:
        """Whether the times on smaller boards lead to the limit, if they grow as the input's square."""
        return not self.runaway and any(
            trial.run.seconds * (length(board) / length(trial.board)) ** 2 >= limit / 4
            for trial in self.right
            if trial.run.seconds >= MEASURABLE_SECONDS
        )


def length(board: Board) -> int:
    return len("".join(str(board).split()))


def look_into(tester: Tester, board: Board, subject: Subject | None, may_change_board: bool) -> Overtime:
    right, other = ([], None) if takes_no_time(tester.puzzle, board) else _climb(tester, board)
    is_wrong = other and other.verdict != "TLE" and may_change_board
    if not subject or is_wrong or any(trial.run.seconds > _COUNTABLE_SECONDS for trial in right):
        return Overtime(board, right, other, None)
    deadline = Deadline(on_progress=lambda done: tester.tracker.report())
    runaway = None
    # Whatever follows or times the program meets the same refusal, and tells of it.
    with suppress(GuardError), counting_copy(subject, tester.limits.megabytes, deadline) as copy:
        stopped = other.board if other and other.verdict == "TLE" and may_change_board else board
        ending = [trial.board for trial in right] or [
            trial.board for trial in tester.trials.values() if is_tiny(tester.puzzle, trial.board)
        ]
        runaway = LoopSearch(tester, copy).runaway(stopped, ending, may_change_board) if copy else None
    return Overtime(board, right, other, runaway)


def _climb(tester: Tester, board: Board) -> tuple[list[Trial], Trial | None]:
    """Through the boards that are no larger, from the smallest, until one fails or the time is spent."""
    puzzle, right = tester.puzzle, dict[Board, Trial]()
    lower = [each for each in puzzle.standard_boards if each.size <= board.size and each != board]
    if not puzzle.built_in:
        lower = sorted({*lower, *(puzzle.scaled_down(board) or _halvings(puzzle, board))}, key=puzzle.weight)

    def is_last(trial: Trial) -> bool:
        right[trial.board] = trial
        return trial.failed or sum(each.run.seconds for each in right.values()) > _CLIMB_SECONDS

    last, count = tester.search(lower, is_last, seconds=min(_STEP_SECONDS, tester.limits.seconds))
    trials = [right[each] for each in lower[:count]]
    return [trial for trial in trials if not trial.failed], last if last and last.failed else None


def _halvings(puzzle: Puzzle[Any], board: Board) -> Iterator[Board]:
    for _halving in range(_HALVINGS):
        steps = (step for step in puzzle.smaller(board) if 0.2 < length(step) / length(board) < 0.7)
        if (step := next(steps, None)) is None or not puzzle.within_limits(step):
            return
        yield (board := step)
