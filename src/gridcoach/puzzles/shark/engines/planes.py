"""Whole-board steps on bit planes, 64 cells to a word. Compiled by numba, like `kernel.py`.

A plane holds one bit of every cell of a square whose `side` is a multiple of 64. It is cut into strips of
64 columns, and a strip is its rows from top to bottom. So a cell's neighbours above and below are in the
adjacent words. A blank strip at either end saves tests for the edge.

A cell is the index of its bit in a plane. A block is a small number, spread over several planes.

The loops are plain, so the compiler vectorises them for whatever processor it finds.
"""

import numpy as np

from gridcoach.puzzles.shark.engines.blocks import BUCKET_PLANES, RAINBOW
from gridcoach.puzzles.shark.engines.compiling import U, Words, compiled, inlined

Rank = tuple[int, int, int, int]
"""A group's size, its rainbows, and its anchor's row and cell. In one row, cells are in column order."""


@inlined
def cell_at(row: int, column: int, side: int) -> int:
    return 64 * ((column // 64 + 1) * side + row) + column % 64


@inlined
def word(cell: int) -> np.uint64:
    return U(cell >> 6)


@inlined
def bit(cell: int) -> np.uint64:
    return U(1) << U(cell & 63)


@inlined
def row_of(cell: int, side: int) -> int:
    return (cell >> 6) % side


@inlined
def neighbours(cell: int, side: int) -> tuple[int, int, int, int]:
    """Above, to the left, below and to the right."""
    next_strip = 64 * side - 63
    left = cell - (next_strip if cell & 63 == 0 else 1)
    right = cell + (next_strip if cell & 63 == 63 else 1)
    return cell - 64, left, cell + 64, right


@compiled
def block_at(blocks: Words, cell: int) -> int:
    number = 0
    for plane in range(len(blocks)):
        if plane == BUCKET_PLANES and number == RAINBOW:
            break
        number |= (blocks[plane, word(cell)] & bit(cell) != 0) << plane
    return number


@compiled
def select(blocks: Words, number: int, target: Words) -> None:
    """Mark the blocks that have this number, and the rainbows."""
    flip0, flip1, flip2 = U(number & 1) - U(1), U(number >> 1 & 1) - U(1), U(number >> 2 & 1) - U(1)
    for at in range(len(target)):
        bit0, bit1, bit2 = blocks[0, U(at)], blocks[1, U(at)], blocks[2, U(at)]
        target[U(at)] = (bit0 ^ flip0) & (bit1 ^ flip1) & (bit2 ^ flip2) | bit0 & bit1 & bit2
    for plane in range(BUCKET_PLANES, len(blocks)):
        flip = U(number >> plane & 1) - U(1)
        for at in range(len(target)):
            target[U(at)] &= blocks[plane, U(at)] ^ flip | _rainbows(blocks, at)


@compiled
def select_sociable(blocks: Words, side: int, target: Words, scratch: Words) -> None:
    """Mark the rainbows, and the cells next to a rainbow or to their equal. No other is in a group."""
    rainbows, like_below, like_right = scratch[0], scratch[1], scratch[2]
    for at in range(len(target)):
        rainbows[U(at)] = _rainbows(blocks, at)
        like_below[U(at)] = like_right[U(at)] = ~U(0)
    for plane in range(len(blocks)):
        for at in range(side, len(target) - side):
            here = blocks[plane, U(at)]
            like_below[U(at)] &= ~(here ^ blocks[plane, U(at + 1)])
            like_right[U(at)] &= ~(here ^ _from_right(blocks[plane], at, side))
    for at in range(side, len(target) - side):
        equals = (
            like_below[U(at)] | like_below[U(at - 1)] | like_right[U(at)] | _from_left(like_right, at, side)
        )
        upright = rainbows[U(at - 1)] | rainbows[U(at)] | rainbows[U(at + 1)]
        target[U(at)] = equals | upright | _from_left(rainbows, at, side) | _from_right(rainbows, at, side)


@inlined
def _rainbows(blocks: Words, at: int) -> np.uint64:
    return U(blocks[0, U(at)] & blocks[1, U(at)] & blocks[2, U(at)])


@inlined
def _from_left(plane: Words, at: int, side: int) -> np.uint64:
    """For each cell of a word, the bit of its neighbour on the left."""
    return U(plane[U(at)] << U(1) | plane[U(at - side)] >> U(63))


@inlined
def _from_right(plane: Words, at: int, side: int) -> np.uint64:
    return U(plane[U(at)] >> U(1) | plane[U(at + side)] << U(63))


@compiled
def peel(source: Words, target: Words, side: int, keep_ends: bool) -> None:
    """Keep the bits with two neighbours or more; with `keep_ends`, one is enough."""
    ends = ~U(0) if keep_ends else U(0)
    for at in range(side, len(source) - side):
        here, above, below = source[U(at)], source[U(at - 1)], source[U(at + 1)]
        left, right = _from_left(source, at, side), _from_right(source, at, side)
        upright, level = above | below, left | right
        target[U(at)] = here & (above & below | left & right | upright & level | ends & (upright | level))


@inlined
def words_with_a_bit(plane: Words, start: int) -> np.uint64:
    """Of the 64 from `start`. After peeling they are few, and to test each in turn would be slow."""
    found = U(0)
    for at in range(64):
        found |= U(plane[U(start + at)] != 0) << U(at)
    return found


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
def turn(plane: Words, turned: Words, side: int, spare: Words) -> None:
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
                turned[U(target - row)] = tiles[U(source + row)]
