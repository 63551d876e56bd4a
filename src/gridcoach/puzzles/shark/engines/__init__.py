"""Play a game fast. It starts in the portable engine, and moves to the compiled one if that will pay."""

import sys

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import Grid
from gridcoach.core.i18n import _
from gridcoach.puzzles.shark.engines.portable import Game

# Work is counted in cells times rounds. The portable engine does this much while numba loads.
KERNEL_LOAD_WORK = 8_000_000
WORK_WORTH_A_HINT = 40_000_000
SMALLEST_FOR_LOADED_KERNEL = 7


def score(rows: Grid, deadline: Deadline) -> int:
    game = Game(rows)
    blocks, total = game.blocks, 0
    # Once numba is loaded, as in a long hunt, all but the smallest boards are worth handing over.
    if sys.modules.get(f"{__name__}.kernel") and len(rows) >= SMALLEST_FOR_LOADED_KERNEL:
        return _finish_compiled(game, blocks, deadline)
    worthwhile: float = KERNEL_LOAD_WORK
    while size := game.play_round():
        total += size * size
        deadline.check(1 - game.blocks / blocks)
        work_left = game.blocks // size * len(rows) ** 2
        if work_left > worthwhile:
            if _load_kernel():
                return total + _finish_compiled(game, blocks, deadline)
            if work_left > WORK_WORTH_A_HINT:
                deadline.hint(
                    _("This board is large. The `fast` extra (pip install numba) solves it far sooner.")
                )
                worthwhile = float("inf")
            else:
                worthwhile = WORK_WORTH_A_HINT
    return total


def warm_up() -> None:
    """Load and compile the kernel now, if there is one, so that every later game can use it."""
    if _load_kernel():
        _finish_compiled(Game(((1,),)), 1, Deadline())


def _load_kernel() -> bool:
    try:
        import gridcoach.puzzles.shark.engines.kernel  # noqa: F401
    except ImportError:
        return False
    return True


def _finish_compiled(game: Game, blocks: int, deadline: Deadline) -> int:
    from gridcoach.puzzles.shark.engines import kernel

    total, left = 0, game.blocks
    for points, removed in kernel.finish(game):
        total, left = total + points, left - removed
        if removed:
            deadline.check(1 - left / blocks)
    return total
