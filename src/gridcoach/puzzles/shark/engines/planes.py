"""Whole-board steps on bit planes, 64 cells to a word. Compiled by numba, like `kernel.py`.

A plane holds one bit of every cell of a square whose `side` is a multiple of 64. It is cut into strips of
64 columns, and a strip is its rows from top to bottom. So a cell's neighbours above and below are in the
adjacent words. A blank strip at either end saves tests for the edge.

The loops are plain, so the compiler vectorises them for whatever processor it finds.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Words = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# With an unsigned index numba leaves out its test for a negative one, which would stop vectorising.
U = np.uint64


def compiled(function: F) -> F:
    # No compiled function allocates, so numba need not count references to the arrays at every call.
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # No folder for the cache can be written, so compile in every run.
        return cast(F, numba.njit(**options)(function))


def inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


def pack(bits: NDArray[np.bool_]) -> Words:
    """A stack of squares of booleans, as a stack of planes."""
    count, side, _side = bits.shape
    planes = np.zeros((count, side // 64 + 2, side), np.uint64)
    planes[:, 1:-1] = np.packbits(bits, axis=2, bitorder="little").view("<u8").transpose(0, 2, 1)
    return planes.reshape(count, -1)


@compiled
def peel(source: Words, target: Words, side: int, keep_ends: bool) -> None:
    """Keep the bits with two neighbours or more; with `keep_ends`, one is enough."""
    ends = ~U(0) if keep_ends else U(0)
    for at in range(side, len(source) - side):
        here, above, below = source[U(at)], source[U(at - 1)], source[U(at + 1)]
        left = here << U(1) | source[U(at - side)] >> U(63)
        right = here >> U(1) | source[U(at + side)] << U(63)
        upright, level = above | below, left | right
        target[U(at)] = here & (above & below | left & right | upright & level | ends & (upright | level))


@compiled
def fall(blocks: Words, free: Words, start: int, side: int, scratch: Words) -> None:
    """Gravity in the strip at `start`. `free` marks the cells that are not black.

    A block drops by the number of holes between it and the black block below. It does so one binary digit
    at a time, as in the `compress` of Hacker's Delight: by 1 if that number is odd; then, with every second
    hole struck off, by 2 if the number is odd; and so on. No block overtakes another.
    """
    holes, odd, moving = scratch[0], scratch[1], scratch[2]
    for row in range(side):
        at = U(start + row)
        holes[U(row)] = free[at] & ~(blocks[0, at] | blocks[1, at] | blocks[2, at])
    distance = 1
    while True:
        parity = holes_left = U(0)
        for row in range(side - 1, -1, -1):
            parity = (parity ^ holes[U(row)]) & free[U(start + row)]
            odd[U(row)] = parity
        for row in range(side):
            holes[U(row)] &= ~odd[U(row)]
            holes_left |= holes[U(row)]
        for plane in range(len(blocks)):
            for row in range(side):
                moving[U(row)] = blocks[plane, U(start + row)] & odd[U(row)]
                blocks[plane, U(start + row)] &= ~odd[U(row)]
            for row in range(side - distance):
                blocks[plane, U(start + row + distance)] |= moving[U(row)]
        if not holes_left:
            return
        distance *= 2


@inlined
def _swap_quarters(plane: Words, width: int, low_bits: int) -> None:
    """In every tile of 2·width cells square, swap the top right quarter with the bottom left one."""
    for tile in range(len(plane) // (2 * width)):
        for row in range(width):
            top, bottom = U(2 * width * tile + row), U(2 * width * tile + row + width)
            upper, lower = plane[top], plane[bottom]
            change = (upper >> U(width) ^ lower) & U(low_bits)
            plane[top], plane[bottom] = upper ^ change << U(width), lower ^ change


@compiled
def turn(plane: Words, side: int, spare: Words) -> None:
    """90° counter-clockwise: transpose each tile of 64 × 64, then copy the tiles over, upside down."""
    for at in range(len(plane)):
        spare[U(at)] = plane[U(at)]
    tiles = spare[side:-side]
    # Written out, because the compiler vectorises these only for constant widths.
    _swap_quarters(tiles, 32, 0x00000000FFFFFFFF)
    _swap_quarters(tiles, 16, 0x0000FFFF0000FFFF)
    _swap_quarters(tiles, 8, 0x00FF00FF00FF00FF)
    _swap_quarters(tiles, 4, 0x0F0F0F0F0F0F0F0F)
    _swap_quarters(tiles, 2, 0x3333333333333333)
    _swap_quarters(tiles, 1, 0x5555555555555555)
    for strip in range(side // 64):
        for band in range(side // 64):
            source, target = strip * side + band * 64, (band + 2) * side - 1 - strip * 64
            for row in range(64):
                plane[U(target - row)] = tiles[U(source + row)]
