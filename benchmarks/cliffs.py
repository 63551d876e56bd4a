"""The shapes of board on which a solver could fall off a cliff, and how promptly each heeds a time limit."""

import itertools
import sys
import time
from functools import partial
from unittest import mock

import gridcoach
from benchmarks.solvers import plain_shark, shark_board
from benchmarks.timing import SOLVE, agree, costs, table
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import UndecidedError
from gridcoach.puzzles.border import sat
from gridcoach.puzzles.border.sat.construction import construct
from gridcoach.puzzles.border.sat.exact import solve_exactly
from gridcoach.puzzles.border.sat.terrain import Terrain
from gridcoach.puzzles.border.sat.work import Meter, take_turns
from gridcoach.puzzles.shark import engines

MOST_TIMES_PLAIN = 2
SOLVE_AFTER_LOAD = (
    "import sys; from gridcoach.cli.main import main; from gridcoach.puzzles.shark import engines;"
    "engines.warm_up(); sys.exit(main(['solve']))"
)
SWEEP = [
    (100, {"colours": colours, "rainbow": rainbow, "black": black})
    for colours in (1, 5, 200, 1_000_000)
    for rainbow, black in ((0, 0), (0, 0.5), (0.3, 0), (0.3, 0.5), (0.5, 0.1), (0.7, 0), (0.9, 0.05))
]
SHORT_GAMES = [
    (size, shape)
    for size in (300, 1000)
    for shape in (
        {"family": "checkerboard"},
        {"colours": 1, "black": 0},
        {"colours": 1_000_000_000, "rainbow": 0, "black": 0},
    )
]
TANGLED = ((60, 5, 0.15), (100, 3, 0.15), (100, 3, 0.4), (100, 5, 0.4), (200, 3, 0.4))
TANGLED_SECONDS = 20


def shark_shapes() -> None:
    """Past start-up and the kernel's load, no shape should take more than twice the plain C++."""
    costs([SOLVE], shark_board(200), 1)  # Stores the kernel.
    start_up, loaded = costs([SOLVE, [sys.executable, "-c", SOLVE_AFTER_LOAD]], shark_board(1), 5)
    kernel_load = loaded.seconds - start_up.seconds
    print(f"Start-up takes {start_up.seconds:.2f} s, and the kernel's load {kernel_load:.2f} s.\n")
    rows = []
    with plain_shark() as plain:
        for size, shape in SWEEP + SHORT_GAMES:
            ours, theirs = costs([SOLVE, plain], shark_board(size, **shape), 1)
            agree(ours.output, theirs.output)
            past_start_up = ours.seconds - start_up.seconds
            allowed = kernel_load + MOST_TIMES_PLAIN * theirs.seconds
            figures = (f"{seconds:.2f}" for seconds in (past_start_up, theirs.seconds, allowed))
            rows.append([size, _options(shape), *figures, "met" if past_start_up <= allowed else "MISSED"])
    table(["N", "shape", "ours past start-up, s", "plain C++, s", "allowed, s", "target"], rows)


def tangled_borders(seeds: list[int]) -> None:
    """The target is that 14 of every 15 boards are decided."""
    rows = []
    for size, species, density in TANGLED:
        seconds = []
        for seed in seeds:
            shape = {"family": "solvable", "colours": species, "density": density}
            board = gridcoach.generate("border", size, seed=seed, **shape)
            clock = CpuClock(TANGLED_SECONDS)
            if fence := clock.run(sat.find_fence, board.rows):
                seconds.append(clock.elapsed())
                agree(gridcoach.check(board, str(gridcoach.BorderAnswer(board, fence))), None)
        times = ", ".join(f"{each:.1f}" for each in sorted(seconds))
        rows.append([size, species, density, f"{len(seconds)} of {len(seeds)}", times])
    table(["N", "species", "density", f"decided in {TANGLED_SECONDS} s", "s"], rows)


def time_limits() -> None:
    """A time limit is overrun by at most the longest stretch between two looks at the clock."""
    engines.warm_up()
    rows = []
    for shape in ({}, {"colours": 1}, {"colours": 1_000_000, "rainbow": 0.55, "black": 0}):
        board = shark_board(1000, **shape)
        for name, kernel in (("with", engines._kernel), ("without", lambda may_compile: None)):
            with mock.patch.object(engines, "_kernel", kernel):
                clock = CpuClock(3)
                clock.run(engines.score, board.rows)
            rows.append(
                [f"shark 1000 × 1000 {name} numba", _options(shape), f"{clock.longest_stretch():.2f}"]
            )
    # This board stays undecided. Each search runs alone, as the exact one would get its turn only much later.
    shape = {"colours": 3, "density": 0.02}
    board = gridcoach.generate("border", 500, seed=1, **shape)
    for name, search in (("construction", construct), ("exact search", solve_exactly)):
        clock = CpuClock(20)
        clock.run(partial(_run_alone, search), board.rows)
        rows.append([f"border 500 × 500, {name}", _options(shape), f"{clock.longest_stretch():.2f}"])
    table(["board", "shape", "longest stretch, s"], rows)


class CpuClock:
    """Stops an engine after some CPU time, so that a busy machine changes nothing."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._looks = seconds, [time.process_time()]

    def run(self, engine, rows):
        """The engine's answer, or None if it was stopped."""
        try:
            answer = engine(rows, Deadline(on_progress=self._look))
        except UndecidedError:
            answer = None
        self._looks.append(time.process_time())
        return answer

    def elapsed(self) -> float:
        return self._looks[-1] - self._looks[0]

    def longest_stretch(self) -> float:
        return max(later - earlier for earlier, later in itertools.pairwise(self._looks))

    def _look(self, _fraction_done: float | None) -> None:
        self._looks.append(time.process_time())
        if self.elapsed() > self._seconds:
            raise UndecidedError("stopped")


def _run_alone(search, rows, deadline: Deadline) -> object:
    meter = Meter(deadline)
    return take_turns({meter: search(Terrain(rows), meter)})


def _options(shape: dict[str, object]) -> str:
    return " ".join(f"--{name} {value}" for name, value in shape.items()) or "default"
