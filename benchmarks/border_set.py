"""CPU time of the border engine, clingo and CP-SAT on a set of boards."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.peers import border_clingo, border_cpsat
from benchmarks.timing import SOLVE
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import UndecidedError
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


def measure(paths: Iterable[str | Path], timeout: float = 20.0) -> list[Measurement]:
    """Run every engine on every board, one at a time. A time-out counts as `timeout` seconds.

    Raises `RuntimeError` if two answers disagree, counting one in a file name such as `maze.yes.txt`.
    """
    engines = (_our_engine, border_clingo.find_fence, border_cpsat.find_fence)
    for engine in engines:
        # The first call finishes any lazy imports.
        engine(["AB", ".."], timeout)
    measurements = []
    for path in map(Path, paths):
        rows = path.read_text(encoding="utf-8").split()[1:]
        outcomes = [_run_engine(engine, rows, timeout) for engine in engines]
        outcomes.append(_run_command(path, timeout))
        seconds = (outcome.seconds for outcome in outcomes)
        measurements.append(Measurement(path.stem, _agreed_answer(path, outcomes), *seconds))
    return measurements


def _our_engine(rows: Sequence[str], seconds: float) -> object:
    return sat.find_fence(rows, Deadline(seconds))


def _run_engine(engine: Engine, rows: Sequence[str], timeout: float) -> Outcome:
    start = time.process_time()
    try:
        fence = engine(rows, timeout)
    except (TimeoutError, UndecidedError):
        return Outcome(UNDECIDED, timeout)
    return Outcome("no" if fence is None else "yes", min(timeout, time.process_time() - start))


def _run_command(path: Path, timeout: float) -> Outcome:
    command = [*SOLVE, str(path)]
    start = _children_seconds()
    try:
        finished = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=timeout, check=True)
    except subprocess.TimeoutExpired:
        return Outcome(UNDECIDED, timeout)
    return Outcome(finished.stdout.split()[0], _children_seconds() - start)


def _children_seconds() -> float:
    """The CPU time of finished child processes. Windows keeps no such count, so there it is the clock."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _agreed_answer(path: Path, outcomes: Sequence[Outcome]) -> str:
    named = {"yes", "no"} & set(path.name.split("."))
    answers = named | {outcome.answer for outcome in outcomes} - {UNDECIDED}
    if len(answers) > 1:
        raise RuntimeError(f"The answers for {path} disagree: {outcomes}")
    return answers.pop() if answers else UNDECIDED
