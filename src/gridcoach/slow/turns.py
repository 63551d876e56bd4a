"""Count how often each loop goes round before it is left.

A copy adds a line to `gridcoach.turns` whenever a loop first goes round 1, 2, 4, ... times on end, so the
counts survive any ending. `gridcoach.most` names a loop, and the count at which the copy then stops itself.
A loop over a range or a collection is not counted, since it ends with that.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.values import Board
from gridcoach.follow.source import nodes
from gridcoach.follow.source.outline import Outline, Statement
from gridcoach.follow.source.rewriting import Wrap, at_start_of, rewritten, with_statements
from gridcoach.follow.source.subject import Subject
from gridcoach.run.worker import Worker
from gridcoach.slow.copies import copy_of

# The runtimes have room for so many.
_MOST_LOOPS = 4096
_CALLS = {"Python": "_gridcoach_{}({})", "Java": "GridcoachTurns.{}({});"}


@dataclass(frozen=True)
class Count:
    board: Board
    ended: bool
    seconds: float
    turns: dict[Statement, int]
    """For each loop that ran, the most turns on end, rounded down to a power of two. The last grew last."""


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
        log, job = (
            worker.folder / "gridcoach.turns",
            f"{self.loops.index(stop[0])} {stop[1]}" if stop else "-1 0",
        )
        for path, text in {worker.folder / "gridcoach.most": job, log: ""}.items():
            # Emptying a file makes some file systems write it out, which takes longer than the run.
            path.unlink(missing_ok=True)
            path.write_bytes(text.encode())
        run = worker.run(str(board).encode(), Limits(seconds, self.megabytes), cancelled, warm=True)
        turns: dict[Statement, int] = {}
        for line in log.read_bytes().split(b"\n")[:-1]:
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
    text = rewritten(outline, list(_counters(outline, loops)))
    with copy_of(subject, text, "turns", megabytes, deadline) as program:
        yield CountingCopy(program.workers, loops, megabytes) if program else None


def _may_not_end(outline: Outline, statement: Statement) -> bool:
    bounded = {"for_statement"} if outline.is_python else nodes.FOR_EACH
    return statement.kind == "loop" and statement.node.type not in bounded and outline.runs_code(statement)


def _counters(outline: Outline, loops: Sequence[Statement]) -> Iterator[Wrap]:
    call = _CALLS.get(outline.language, "gridcoach_{}({});")
    for number, loop in enumerate(loops):
        node = loop.node
        while node.parent and node.parent.type == "labeled_statement":
            node = node.parent
        yield with_statements(outline, call.format("enter", number), node)
        if body := nodes.field(loop.node, "body"):
            yield at_start_of(outline, body, call.format("turn", number))
