"""The compiled engine, which takes over a long game from the portable one. It needs numba.

The board lies in a square of black blocks, and turns with it. `planes.py` says how it is stored.
"""

from typing import Any

from numba import carray
from numba.cpython.unsafe.numbers import trailing_zeros

from gridcoach.puzzles.shark.engines import blocks as numbering
from gridcoach.puzzles.shark.engines import flooding, peeling, planes
from gridcoach.puzzles.shark.engines.blocks import BUCKET_PLANES, BUCKETS, RAINBOW
from gridcoach.puzzles.shark.engines.compiling import Int, U, Words, compiled
from gridcoach.puzzles.shark.engines.lakes import Forest, best_in_patch
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED
from gridcoach.puzzles.shark.engines.planes import Rank
from gridcoach.puzzles.shark.engines.portable import FIRST_COLOUR

SIGNATURE = "(CPointer(uint32), CPointer(uint64), CPointer(int32)" + ", int64" * 7 + ")"
_BLACK_CODE, _RAINBOW_CODE = ord(flooding.BLACK), ord(flooding.RAINBOW)

depth_for, number_of = compiled(peeling.depth_for), compiled(numbering.number_of)


def play(
    codes: Any,
    bits: Any,
    lists: Any,
    uncoded: int,
    height: int,
    colours: int,
    count: int,
    side: int,
    rounds: int,
    size: int,
) -> tuple[int, int, int]:
    """`native.py` gives it room for `count` planes and the rest. It first takes in `uncoded` cells."""
    words = (side // 64 + 2) * side
    every, cells = carray(bits, (count + 8, words)), carray(lists, (6, 64 * words))
    blocks, frees, work = every[:count], every[count : count + 4], every[count + 4 :]
    landing = carray(lists, cells.size + (1 << count))[cells.size :]
    forest = Forest(cells[1], cells[2], cells[3], cells[4], cells[5], landing)
    _take_in(carray(codes, uncoded), height, blocks, frees[0], side)
    for turns in range(1, 4):
        planes.turn(frees[turns - 1], frees[turns], side, work[0])
    return _play(blocks, frees, side, min(colours, BUCKETS), rounds, size, work, cells[0], forest)


@compiled
def _take_in(codes: Words, height: int, blocks: Words, free: Words, side: int) -> None:
    """From the portable engine's cells."""
    for at, code in enumerate(codes):
        if code != _BLACK_CODE:
            cell = planes.cell_at(at % height + 1, at // height, side)
            number = number_of(code - FIRST_COLOUR) if code >= FIRST_COLOUR else 0
            number = RAINBOW if code == _RAINBOW_CODE else number
            free[planes.word(cell)] |= planes.bit(cell)
            for plane in range(len(blocks)):
                blocks[plane, planes.word(cell)] |= planes.bit(cell) * U(number >> plane & 1)


@compiled
def _play(
    blocks: Words,
    frees: Words,
    side: int,
    buckets: int,
    rounds: int,
    size: int,
    work: Words,
    cells: Words,
    forest: Forest,
) -> tuple[int, int, int]:
    """Play up to `rounds` rounds. `size` is that of the last group, both before and after.

    `frees` marks the cells that are not black, after none to three turns. `rounds` is a multiple of four.
    """
    points = removed = 0
    for played in range(rounds):
        for depth in range(depth_for(size), -1, -1):
            size, _rainbows, _row, anchor = _best_group(blocks, side, buckets, depth, work, cells, forest)
            if size > LARGEST_ERASED[depth]:
                break
        if size < 2:
            break
        planes.select(blocks, planes.block_at(blocks, anchor), work[0])
        _flood(work[0], side, anchor, cells)
        _remove(blocks, frees[played % 4], side, cells[:size], work)
        for plane in range(len(blocks)):
            planes.turn(blocks[plane], blocks[plane], side, work[0])
        for start in range(side, len(work[0]) - side, side):
            planes.fall(blocks, frees[(played + 1) % 4], start, side, work)
        points += size * size
        removed += size
    return points, removed, size


@compiled
def _best_group(
    blocks: Words, side: int, buckets: int, depth: int, work: Words, patch: Words, forest: Forest
) -> Rank:
    """The best of the groups that survive `depth` peelings."""
    bucket, core, other, sociable = work[0], work[1], work[2], work[3]
    is_shared, keep_ends = len(blocks) > BUCKET_PLANES, depth == 0
    if is_shared:
        planes.select_sociable(blocks, side, sociable, work)
    best = (0, 0, 0, 0)
    for number in range(1, buckets + 1):
        planes.select(blocks[:BUCKET_PLANES], number, bucket)
        if is_shared:
            for at in range(len(bucket)):
                bucket[U(at)] &= sociable[U(at)]
        planes.peel(bucket, core, side, keep_ends)
        for _peeling in range(1, depth):
            planes.peel(core, other, side, keep_ends)
            core, other = other, core
        for start in range(side, len(core) - side, 64):
            left = planes.words_with_a_bit(core, start)
            while left:
                at, left = start + Int(trailing_zeros(left)), left & left - U(1)
                while core[U(at)] & bucket[U(at)]:
                    seed = 64 * at + Int(trailing_zeros(core[U(at)] & bucket[U(at)]))
                    size = _flood(bucket, side, seed, patch)
                    if size >= best[0]:
                        if is_shared:
                            rank = best_in_patch(blocks, side, patch[:size], forest)
                        else:
                            rank = _rank(blocks, side, patch[:size])
                        best = rank if rank > best else best
    return best


@compiled
def _rank(blocks: Words, side: int, patch: Words) -> Rank:
    """The rank of a patch with one colour at most."""
    rainbows, anchor_row, anchor = 0, side, 0
    for cell in patch:
        row = planes.row_of(cell, side)
        if planes.block_at(blocks, Int(cell)) == RAINBOW:
            rainbows += 1
        elif (row, cell) < (anchor_row, anchor):
            anchor_row, anchor = row, cell
    return (len(patch), rainbows, anchor_row, anchor) if anchor else (0, 0, 0, 0)


@compiled
def _flood(plane: Words, side: int, start: int, cells: Words) -> int:
    """Move the bits that connect to `start` out of the plane, into `cells`, and count them."""
    cells[0] = start
    plane[planes.word(start)] ^= planes.bit(start)
    size, index = 1, 0
    while index < size:
        # No branch depends on a neighbour: the processor could not predict it.
        for near in planes.neighbours(cells[U(index)], side):
            joins = plane[planes.word(near)] & planes.bit(near)
            plane[planes.word(near)] ^= joins
            cells[U(size)] = near
            size += joins != 0
        index += 1
    return size


@compiled
def _remove(blocks: Words, free: Words, side: int, group: Words, scratch: Words) -> None:
    """The rest of the board has already fallen, so only the strips of the group can move."""
    strips = 0
    for cell in group:
        strips |= 1 << (cell >> 6) // side
        for plane in range(len(blocks)):
            blocks[plane, planes.word(cell)] &= ~planes.bit(cell)
    for strip in range(len(free) // side):
        if strips >> strip & 1:
            planes.fall(blocks, free, strip * side, side, scratch)
