"""CPU time of the border engine, clingo and CP-SAT on a set of boards."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.peers import border_clingo, border_cpsat
from benchmarks.timing import SOLVE, agree, costs
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border import sat

UNDECIDED = "undecided"

Engine = Callable[[Sequence[str], float], object]


class Measurement(NamedTuple):
    """CPU seconds for one board. Only `whole_process` includes start-up and imports."""

    name: str
    answer: str
    ours: float
    clingo: float
    cpsat: float
    whole_process: float


class Outcome(NamedTuple):
    answer: str
    seconds: float


def measure(paths: Iterable[Path], timeout: float = 20.0) -> list[Measurement]:
    """Run every engine on every board, one at a time. A peer's time-out counts as `timeout` seconds.

    Every answer must agree with the one in the file's name, such as `maze.yes.txt`.
    """
    engines = (_our_engine, border_clingo.find_fence, border_cpsat.find_fence)
    for engine in engines:
        # The first call finishes any lazy imports.
        engine(["AB", ".."], timeout)
    measurements = []
    for path in paths:
        text, answer = path.read_text(encoding="utf-8"), path.name.split(".")[-2]
        outcomes = [_run_engine(engine, text.split()[1:], timeout) for engine in engines]
        (command,) = costs([SOLVE], text, 1)
        outcomes.append(Outcome(command.output.split()[0], command.seconds))
        agree(answer, *(outcome.answer for outcome in outcomes if outcome.answer != UNDECIDED))
        measurements.append(Measurement(path.stem, answer, *(outcome.seconds for outcome in outcomes)))
    return measurements


def _our_engine(rows: Sequence[str], _seconds: float) -> object:
    return sat.find_fence(rows, Deadline())


def _run_engine(engine: Engine, rows: Sequence[str], timeout: float) -> Outcome:
    start = time.process_time()
    try:
        fence = engine(rows, timeout)
    except TimeoutError:
        return Outcome(UNDECIDED, timeout)
    return Outcome("no" if fence is None else "yes", time.process_time() - start)
