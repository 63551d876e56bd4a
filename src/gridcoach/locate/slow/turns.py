"""Count how often each loop goes round before it is left.

A copy logs a line whenever a loop first goes round 1, 2, 4, ... times on end, so the counts survive any
ending. The job names a loop, and the count at which the copy then stops itself.
A loop over a range or a collection is not counted, since it ends with that.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.values import Board
from gridcoach.run.worker import Worker
from gridcoach.trace.instrumenter import Hook, give_job, instrument, logged_run
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import at_start_of, rewritten, with_statements
from gridcoach.trace.source.subject import Subject

# The runtimes have room for so many.
_MOST_LOOPS = 4096


@dataclass(frozen=True)
class Count:
    board: Board
    ended: bool
    seconds: float
    turns: dict[Statement, int]
    """For each loop that ran, the most turns on end, rounded down to a power of two. The last grew last."""

    @property
    def running(self) -> Statement | None:
        """In a run that was stopped, the loop that kept it going."""
        return next(reversed(self.turns), None)


@dataclass(frozen=True)
class CountingCopy:
    workers: Sequence[Worker]
    loops: Sequence[Statement]
    megabytes: int

    def count(
        self,
        worker: Worker,
        board: Board,
        seconds: float,
        cancelled: Callable[[], bool],
        stop: tuple[Statement, int] | None = None,
    ) -> Count:
        give_job(worker, (self.loops.index(stop[0]), stop[1]) if stop else (-1, 0))
        run, log = logged_run(worker, str(board).encode(), Limits(seconds, self.megabytes), cancelled)
        turns: dict[Statement, int] = {}
        for line in log.split("\n")[:-1]:
            number, count = map(int, line.split())
            turns.pop(self.loops[number], None)
            turns[self.loops[number]] = count
        return Count(board, not run.code and not run.excess, run.seconds, turns)


@contextmanager
def counting_copy(subject: Subject, megabytes: int, deadline: Deadline) -> Iterator[CountingCopy | None]:
    """None if it does not build, or if there is no loop to count."""
    outline = subject.outline
    loops = [each for each in outline.statements if _may_not_end(outline, each)][:_MOST_LOOPS]
    if not loops:
        yield None
        return
    with instrument(_Counting(subject, loops), megabytes, deadline) as program:
        yield CountingCopy(program.workers, loops, megabytes) if program else None


def _may_not_end(outline: Outline, statement: Statement) -> bool:
    bounded = {"for_statement"} if outline.is_python else nodes.FOR_EACH
    return statement.kind == "loop" and statement.node.type not in bounded and outline.runs_code(statement)


class _Counting(Hook):
    name = "turns"

    def __init__(self, subject: Subject, loops: Sequence[Statement]) -> None:
        super().__init__(subject)
        self._loops = loops

    def text(self) -> str:
        wraps = []
        for number, loop in enumerate(self._loops):
            wraps.append(with_statements(self.outline, self.statement("enter", number), loop.labelled))
            if body := nodes.field(loop.node, "body"):
                wraps.append(at_start_of(self.outline, body, self.statement("turn", number)))
        return rewritten(self.outline, wraps)
