"""Play a game fast. It starts in the portable engine, and moves to the compiled one if that will pay."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import Grid
from gridcoach.core.i18n import _
from gridcoach.puzzles.shark.engines.portable import WORK_TO_FLOOD_A_CELL, Game

if TYPE_CHECKING:
    from gridcoach.puzzles.shark.engines.native import Kernel

# The portable engine does this much work, as it counts it, while a stored kernel loads.
LOAD_WORK = 1_500_000
# Compiling takes ten times as long as this, but only once.
WORK_WORTH_COMPILING = 8_000_000
WORK_WORTH_A_HINT = 60_000_000
SMALLEST_FOR_LOADED_KERNEL = 5

_loaded: "Kernel | None" = None


def score(rows: Grid, deadline: Deadline) -> int:
    def check() -> None:
        deadline.check(1 - game.blocks / blocks)

    game = Game(rows, check)
    blocks, total, work_left = max(1, game.blocks), 0, _work_at_once(game)
    steps = [LOAD_WORK, WORK_WORTH_COMPILING, WORK_WORTH_A_HINT, math.inf]
    while True:
        check()
        # Each step up in the work that is left is worth one more try for a kernel.
        if work_left > steps[0]:
            if kernel := _kernel(may_compile=work_left > WORK_WORTH_COMPILING):
                return total + _finish(kernel, game, blocks, deadline)
            if work_left > WORK_WORTH_A_HINT:
                deadline.hint(
                    _("This board is large. The `fast` extra (pip install numba) solves it far sooner.")
                )
            steps = [step for step in steps if step >= work_left]
        if not (size := game.play_round()):
            return total
        total, work_left = total + size * size, game.blocks // size * game.round_work


def warm_up() -> None:
    """Load or compile the kernel now, if there is one, so that every later game can use it."""
    _kernel(may_compile=True)


def _work_at_once(game: Game) -> int:
    """What the game is taken to need before a round has shown it."""
    # Once the kernel is loaded, as in a long hunt, all but the smallest boards are worth handing over.
    if _loaded:
        return LOAD_WORK + 1 if game.size >= SMALLEST_FOR_LOADED_KERNEL else 0
    # A long first round would be wasted if the kernel had to be loaded after it all the same.
    return 3 * game.most_flooding_work() if 3 * game.blocks * WORK_TO_FLOOD_A_CELL > LOAD_WORK else 0


def _kernel(may_compile: bool) -> "Kernel | None":
    global _loaded
    with suppress(ImportError):
        from gridcoach.puzzles.shark.engines import native

        _loaded = _loaded or native.stored_kernel() or (native.compiled_kernel() if may_compile else None)
    return _loaded


def _finish(kernel: "Kernel", game: Game, blocks: int, deadline: Deadline) -> int:
    total, left = 0, game.blocks
    for points, removed in kernel.finish(game):
        total, left = total + points, left - removed
        if removed:
            deadline.check(1 - left / blocks)
    return total
