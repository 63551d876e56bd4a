"""Tell an endless loop by its turns, and shrink the board by them.

A slow loop goes round somewhat more often on a slightly heavier board. An endless one leaves a gap: on one
board it goes round without end, and on all those just below, a few times.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.values import Board
from gridcoach.judge.boards import is_tiny
from gridcoach.judge.shrink import lightest
from gridcoach.judge.tester import GRACE_SECONDS, Tester, Trial
from gridcoach.locate.slow.turns import Count, CountingCopy
from gridcoach.run.pool import FirstHit
from gridcoach.run.worker import Worker
from gridcoach.trace.source.outline import Statement

ENDLESS = "endless"
"""The kind of a TLE in which a loop was counted, and found not to end."""
# So many times the most turns of a run that ended make a loop a suspect, and then an endless one.
_SUSPECT, _GAP = 4, 64
# A loop that was never seen to end is taken to need so many turns.
_USUAL_TURNS = 64
# CPU time stops a run that no count does: the first, which shows the loop to count, and any later one.
_FIRST_SECONDS, _COUNT_SECONDS = 0.5, 2.0
# Shrinking goes by CPU time too, of which any run costs a little. The clock is for a starved machine.
_SHRINK_CPU_SECONDS, _LEAST_SECONDS, _SHRINK_CLOCK_SECONDS = 2.5, 0.002, 30.0
# The program itself must not end within this either.
_BRIEF_SECONDS = 0.4


@dataclass(frozen=True)
class Runaway:
    """A loop that went round far more often than in any run that ended."""

    failure: Trial | None = None
    """None if the gap could not be shown."""
    is_minimal: bool = False
    line: int | None = None


class LoopSearch:
    def __init__(self, tester: Tester, copy: CountingCopy) -> None:
        self._tester, self._copy = tester, copy
        self._ended: dict[Board, Count] = {}
        self._spent = 0.0

    def runaway(self, board: Board, ending: Sequence[Board], may_change_board: bool) -> Runaway | None:
        """On `board` the program was stopped, and on those of `ending` it soon ends."""
        self._first(ending, None, _FIRST_SECONDS)
        first = self._first([board], None, _FIRST_SECONDS)[0]
        if first is None or (loop := first.running) is None:
            return None
        if first.turns[loop] < (suspect := _SUSPECT * self._usual(loop)):
            return None

        small, is_minimal = self._shrunk(board, (loop, suspect)) if may_change_board else (board, False)
        last = self._first([small], (loop, _GAP * self._usual(loop)), _COUNT_SECONDS)[0]
        if small in self._ended:
            return None
        if not last or not self._has_peers(small, is_minimal):
            return Runaway()
        # A loop that was never seen to end shows no gap. Under a short limit, it may only be a long one.
        limit = self._tester.limits.seconds
        is_doubtful = not self._bound(loop) and limit <= GRACE_SECONDS
        trial = self._tester.fresh(small, limit + GRACE_SECONDS if is_doubtful else _BRIEF_SECONDS)
        if trial.kind != "time":
            return None
        failure = replace(trial, kind=ENDLESS, reason=self._reason(loop, last.turns[loop]))
        return Runaway(failure, is_minimal or not may_change_board, loop.line)

    def _shrunk(self, board: Board, stop: tuple[Statement, int]) -> tuple[Board, bool]:
        allowed = self._spent + _SHRINK_CPU_SECONDS

        def first_failing(boards: Iterable[Board], within: Deadline) -> tuple[Board | None, int]:
            affordable = takewhile(lambda board: self._spent < allowed, boards)
            hit, tried = self._first(affordable, stop, _COUNT_SECONDS, within)
            return hit.board if hit else None, tried

        deadline = Deadline(_SHRINK_CLOCK_SECONDS)
        small, is_minimal = lightest(self._tester.puzzle, board, first_failing, deadline)
        return small, is_minimal and self._spent < allowed

    def _first(
        self,
        boards: Iterable[Board],
        stop: tuple[Statement, int] | None,
        seconds: float,
        deadline: Deadline | None = None,
    ) -> tuple[Count | None, int]:
        """The first run that reaches `stop`, or without one, the first that does not end."""

        def is_hit(count: Count) -> bool:
            if count.ended:
                self._ended[count.board] = count
                return False
            return stop is None or count.turns.get(stop[0], 0) >= stop[1]

        def attempt(worker: Worker, board: Board, cancelled: Callable[[], bool]) -> Count:
            count = self._copy.count(worker, board, seconds, cancelled, stop)
            self._spent += max(count.seconds, _LEAST_SECONDS)
            return count

        search = FirstHit(boards, attempt, is_hit, deadline or Deadline())
        return search.run(self._copy.workers, self._tester.tracker.report)

    def _bound(self, loop: Statement) -> int:
        """In every run that ended, the loop went round fewer times than this."""
        return 2 * max((count.turns.get(loop, 0) for count in self._ended.values()), default=0)

    def _usual(self, loop: Statement) -> int:
        return max(self._bound(loop), _USUAL_TURNS)

    def _has_peers(self, board: Board, is_minimal: bool) -> bool:
        """Whether the gap cannot come from the board's being much heavier than those that ended."""
        puzzle = self._tester.puzzle
        if puzzle.built_in:
            return is_tiny(puzzle, board) or any(other.size >= board.size for other in self._ended)
        # In a problem that we do not know, one number can ask for much work. Shrinking lowers that too.
        has_steps = any(True for _step in puzzle.smaller(board))
        return is_minimal and (has_steps or puzzle.origin(board) == "format")

    def _reason(self, loop: Statement, turns: int) -> str:
        message = _(
            "The program seems never to end on this board: the loop at line {line} was still going after "
            "{turns:,} turns."
        )
        sentences = [message.format(line=loop.line, turns=turns)]
        if bound := self._bound(loop):
            message = _("On {count} boards where the program ended, it took fewer than {bound:,}.")
            sentences.append(message.format(count=len(self._ended), bound=bound))
        return " ".join(sentences)
