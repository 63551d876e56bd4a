"""Find the lines that take a program's time.

A stamped copy keeps its present line, and the line that called the present function, in its log,
which it maps into memory. We map it too, and look every millisecond. That needs no signal
and no thread in the program, and it sees into the middle of a library's call.
"""

import mmap
import struct
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.values import Board
from gridcoach.locate.slow.stamps import Stamping
from gridcoach.run.process import Run
from gridcoach.run.worker import Worker
from gridcoach.trace.instrumenter import LOG_NAME, give_job, instrument
from gridcoach.trace.source.subject import Subject

_NOW = struct.Struct("=ii")
_PAUSE_SECONDS, _LOOKS_FOR_A_REPORT = 0.001, 100
_FEWEST_LOOKS = 50


@dataclass(frozen=True)
class Profile:
    looks: Counter[tuple[int, int]]
    """How often each line was seen running, with the line that had called its function, or 0."""
    seconds: float
    is_whole: bool
    """Whether the copy ran to its end."""


def profile_of(subject: Subject, board: Board, limits: Limits, deadline: Deadline) -> Profile | None:
    """None if the copy does not build, crashes, or ends too soon to be seen. `deadline` may raise."""
    with ExitStack() as cleanup:
        try:
            program = cleanup.enter_context(instrument(Stamping(subject), limits.megabytes, deadline))
        except (SyntaxError, ValueError, RecursionError):
            return None
        if program is None:
            return None
        run, looks = _watched(program.workers[0], board, limits, deadline)
    if (run.excess != "time" and (run.excess or run.code)) or looks.total() < _FEWEST_LOOKS:
        return None
    return Profile(looks, min(run.seconds, limits.seconds), run.code == 0)


def _watched(
    worker: Worker, board: Board, limits: Limits, deadline: Deadline
) -> tuple[Run, Counter[tuple[int, int]]]:
    path, seen, is_left = worker.folder / LOG_NAME, list[tuple[int, int]](), False
    give_job(worker, ())
    path.write_bytes(bytes(_NOW.size))
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as now, ThreadPoolExecutor(1) as pool:
        running = pool.submit(worker.run, str(board).encode(), limits, lambda: is_left)
        try:
            while not running.done():
                seen.append(_NOW.unpack(now[:]))
                time.sleep(_PAUSE_SECONDS)
                if len(seen) % _LOOKS_FOR_A_REPORT == 0:
                    deadline.check()
        finally:
            is_left = True
    # Until the first statement begins, the line is 0.
    return running.result(), Counter(look for look in seen if look[0])
