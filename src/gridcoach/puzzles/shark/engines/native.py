"""Hand a game over to the compiled kernel."""

import ctypes
from collections.abc import Callable, Iterator

from gridcoach.puzzles.shark.engines import machine_code
from gridcoach.puzzles.shark.engines.blocks import BUCKET_PLANES, number_of
from gridcoach.puzzles.shark.engines.portable import Game

# Compiled code cannot see Ctrl-C or the clock, so it returns after this many cells times rounds.
CELLS_PER_SLICE = 4_000_000
# A wide load that spans two lines of the processor's cache takes twice as long.
_LINE_BYTES = 64


class Kernel:
    def __init__(self, code: bytes) -> None:
        self._play: Callable[..., int] = machine_code.loaded(code)

    def finish(self, game: Game) -> Iterator[tuple[int, int]]:
        """Play the game out. Yields the points and the number of blocks removed, slice by slice."""
        side = -(-(game.size + 2) // 64) * 64
        words = (side // 64 + 2) * side
        planes = max(BUCKET_PLANES, number_of(max(0, game.colours - 1)).bit_length())
        codes = game.cells.encode("utf-32-le", "surrogatepass")
        room = (ctypes.c_uint64 * ((planes + 8) * words + _LINE_BYTES))()
        bits = ctypes.byref(room, -ctypes.addressof(room) % _LINE_BYTES)
        lists = (ctypes.c_int32 * (6 * 64 * words + (1 << planes)))()
        rounds, size, uncoded = 4 * max(1, CELLS_PER_SLICE // side**2 // 4), game.blocks, len(game.cells)
        # numba's functions give a status, and are first told where to put their result and their exception.
        result, exception = (ctypes.c_int64 * 3)(), (ctypes.c_void_p * 1)()
        while size >= 2:
            numbers = uncoded, game.height, game.colours, planes, side, rounds, size
            if self._play(result, exception, codes, bits, lists, *map(ctypes.c_int64, numbers)):
                raise AssertionError("the kernel raised an exception")
            (points, removed, size), uncoded = result, 0
            yield points, removed


def stored_kernel() -> Kernel | None:
    return Kernel(code) if (code := machine_code.stored()) else None


def compiled_kernel() -> Kernel:
    """This takes some seconds, and needs numba."""
    from gridcoach.puzzles.shark.engines import compiling, kernel

    return Kernel(machine_code.made(*compiling.assembly_of(kernel.play, kernel.SIGNATURE)))
