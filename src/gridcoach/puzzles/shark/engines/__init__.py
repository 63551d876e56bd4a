"""Play a game fast. It starts in the portable engine, and moves to the compiled one if that will pay."""

import sys

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import Grid
from gridcoach.core.i18n import _
from gridcoach.puzzles.shark.engines.portable import WORK_TO_FLOOD_A_CELL, Game

# The portable engine does this much work, as it counts it, while numba loads.
KERNEL_LOAD_WORK = 8_000_000
WORK_WORTH_A_HINT = 60_000_000
SMALLEST_FOR_LOADED_KERNEL = 7


def score(rows: Grid, deadline: Deadline) -> int:
    def check() -> None:
        deadline.check(1 - game.blocks / blocks)

    game = Game(rows, check)
    blocks, total = max(1, game.blocks), 0
    check()
    if _is_for_the_kernel_at_once(game) and _load_kernel():
        return _finish_compiled(game, blocks, deadline)
    worthwhile: float = KERNEL_LOAD_WORK
    while size := game.play_round():
        total += size * size
        check()
        work_left = game.blocks // size * game.round_work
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


def _is_for_the_kernel_at_once(game: Game) -> bool:
    # Once numba is loaded, as in a long hunt, all but the smallest boards are worth handing over.
    if sys.modules.get(f"{__name__}.kernel"):
        return game.size >= SMALLEST_FOR_LOADED_KERNEL
    # A long first round would be wasted if the kernel had to be loaded after it all the same.
    affordable = KERNEL_LOAD_WORK // 3
    return game.blocks * WORK_TO_FLOOD_A_CELL > affordable and game.most_flooding_work() > affordable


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
