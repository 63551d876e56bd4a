"""The compiled engine, which takes over a long game from the portable one. It needs numba.

The board lies in a square of black blocks, and turns with it. `planes.py` says how it is stored.
"""

from collections.abc import Iterator

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from gridcoach.puzzles.shark.engines import flooding, peeling, planes, portable
from gridcoach.puzzles.shark.engines.compiling import Int, U, Words, cached, compiled
from gridcoach.puzzles.shark.engines.lakes import Forest, best_in_patch, new_forest
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED
from gridcoach.puzzles.shark.engines.planes import BUCKET_PLANES, BUCKETS, RAINBOW, Rank

# Compiled code cannot see Ctrl-C or the clock, so it returns after this many cells times rounds.
CELLS_PER_SLICE = 2_000_000

depth_for = compiled(peeling.depth_for)


def finish(game: portable.Game) -> Iterator[tuple[int, int]]:
    """Play the game out. Yields the points and the number of blocks removed, slice by slice."""
    side = -(-(game.size + 2) // 64) * 64
    codes = np.frombuffer(game.cells.encode("utf-32-le", "surrogatepass"), "<u4").reshape(-1, game.height)
    square = np.full((side, side), ord(flooding.BLACK), np.uint32)
    square[1 : game.height + 1, : len(codes)] = codes.T
    colours = np.arange(game.colours)
    numbers = np.r_[0, 0, RAINBOW, 1 + colours % BUCKETS | colours // BUCKETS << BUCKET_PLANES]
    largest, numbered = int(numbers.max()), numbers.astype(np.int32)[square]
    blocks = np.stack([planes.pack(numbered & 1 << place != 0) for place in range(largest.bit_length())])
    free = planes.pack(square != ord(flooding.BLACK))
    work, cells = np.zeros((4, len(free)), np.uint64), np.empty(side * side, np.int32)
    forest = new_forest(64 * len(free), largest)
    buckets, rounds = min(game.colours, BUCKETS), max(1, CELLS_PER_SLICE // side**2)
    size = game.blocks
    while True:
        points, removed, size = _play(blocks, free, side, buckets, rounds, size, work, cells, forest)
        yield points, removed
        if size < 2:
            return


@cached
def _play(
    blocks: Words,
    free: Words,
    side: int,
    buckets: int,
    rounds: int,
    size: int,
    work: Words,
    cells: Words,
    forest: Forest,
) -> tuple[int, int, int]:
    """Play up to `rounds` rounds. `size` is that of the last group, both before and after."""
    points = removed = 0
    for _round in range(rounds):
        for depth in range(depth_for(size), -1, -1):
            size, _rainbows, _row, anchor = _best_group(blocks, side, buckets, depth, work, cells, forest)
            if size > LARGEST_ERASED[depth]:
                break
        if size < 2:
            break
        planes.select(blocks, planes.block_at(blocks, anchor), work[0])
        _flood(work[0], side, anchor, cells)
        _remove(blocks, free, side, cells[:size], work)
        planes.turn(free, side, work[0])
        for plane in range(len(blocks)):
            planes.turn(blocks[plane], side, work[0])
        for start in range(side, len(free) - side, side):
            planes.fall(blocks, free, start, side, work)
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
        for at in range(side, len(core) - side):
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
