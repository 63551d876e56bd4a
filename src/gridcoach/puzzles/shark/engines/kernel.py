"""The compiled engine, which takes over a long game from the portable one. It needs numba.

Each block is a small number, spread over bit planes (see `planes.py`). Its low three bits say: empty or
black, one of six buckets (see `peeling.py`), or rainbow. Further planes tell apart the colours of a bucket.
The board lies in a square of black blocks, and turns with it. A cell is the index of its bit in a plane.
"""

from collections.abc import Iterator

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from gridcoach.puzzles.shark.engines import peeling, portable
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED
from gridcoach.puzzles.shark.engines.planes import U, Words, compiled, fall, inlined, pack, peel, turn

BUCKETS, BUCKET_PLANES, RAINBOW = 6, 3, 7
PATCH, GROUP, BEST = range(3)
# Compiled code cannot see Ctrl-C or the clock, so it returns after about this many cell visits.
CELLS_PER_SLICE = 100_000_000

Rank = tuple[int, int, int, int]
"""A group's size, its rainbows, and its anchor's row and cell. In one row, cells are in column order."""

depth_for = compiled(peeling.depth_for)


def finish(game: portable.Game) -> Iterator[tuple[int, int]]:
    """Play the game out. Yields the points and the number of blocks removed, slice by slice."""
    side = -(-(game.size + 2) // 64) * 64
    columns = np.frombuffer(game.cells.encode("utf-32-le", "surrogatepass"), "<u4").reshape(-1, game.height)
    codes = [
        0,
        0,
        RAINBOW,
        *(1 + index % BUCKETS | index // BUCKETS << BUCKET_PLANES for index in range(game.colours)),
    ]
    masks = 1 << np.arange(max(codes).bit_length()).reshape(-1, 1, 1)
    bits = np.zeros((1 + len(masks), side, side), np.bool_)
    inside = bits[:, 1 : game.height + 1, : len(columns)]
    inside[0], inside[1:] = ord(portable.BLACK) != columns.T, np.array(codes)[columns.T] & masks
    planes = pack(bits)
    free, blocks = planes[0], planes[1:]
    work, lists = np.zeros((4, len(free)), np.uint64), np.empty((3, side * side), np.int32)
    buckets, rounds = min(game.colours, BUCKETS), CELLS_PER_SLICE // side**2
    over = False
    while not over:
        points, removed, over = _play(blocks, free, side, buckets, rounds, work, lists)
        yield points, removed


@compiled
def _play(
    blocks: Words, free: Words, side: int, buckets: int, rounds: int, work: Words, lists: Words
) -> tuple[int, int, bool]:
    """Play up to `rounds` rounds. `work` is spare planes, and `lists` is room for lists of cells."""
    points = removed = 0
    size = side * side
    for _round in range(rounds):
        for depth in range(depth_for(size), -1, -1):
            size = _best_group(blocks, side, buckets, depth, work, lists)
            if size > LARGEST_ERASED[depth]:
                break
        if size < 2:
            return points, removed, True
        _remove(blocks, free, side, lists[BEST, :size], work)
        turn(free, side, work[0])
        for plane in range(len(blocks)):
            turn(blocks[plane], side, work[0])
        for start in range(side, len(free) - side, side):
            fall(blocks, free, start, side, work)
        points += size * size
        removed += size
    return points, removed, False


@compiled
def _best_group(blocks: Words, side: int, buckets: int, depth: int, work: Words, lists: Words) -> int:
    """The size of the best group that survives `depth` peelings. Its cells go in `lists[BEST]`."""
    bucket, core, other, patch = work[0], work[1], work[2], lists[PATCH]
    best = (0, 0, 0, 0)
    for number in range(1, buckets + 1):
        _select_bucket(blocks, number, bucket)
        peel(bucket, core, side, depth == 0)
        for _peeling in range(1, depth):
            peel(core, other, side, False)
            core, other = other, core
        for at in range(side, len(core) - side):
            while core[U(at)] & bucket[U(at)]:
                seed = 64 * at + np.int64(trailing_zeros(core[U(at)] & bucket[U(at)]))
                size = _flood(bucket, side, seed, patch)
                if size >= best[0]:
                    best = _best_in_patch(blocks, side, patch[:size], best, work[3], lists)
    return best[0]


@compiled
def _best_in_patch(blocks: Words, side: int, patch: Words, best: Rank, plane: Words, lists: Words) -> Rank:
    """A patch of one bucket may hold several colours, or none. Flood it again, one colour at a time."""
    group = lists[GROUP]
    left = len(patch)
    while left >= best[0]:
        colour = RAINBOW
        for cell in patch[:left]:
            colour = _block(blocks, cell) if colour == RAINBOW else colour
        if colour == RAINBOW:
            break
        for cell in patch[:left]:
            if _block(blocks, cell) in (colour, RAINBOW):
                plane[_word(cell)] |= _bit(cell)
        kept = 0
        for cell in patch[:left]:
            if _block(blocks, cell) != colour:
                patch[kept] = cell
                kept += 1
            elif plane[_word(cell)] & _bit(cell):
                size = _flood(plane, side, np.int64(cell), group)
                rank = _rank(blocks, side, group[:size])
                if rank > best:
                    best = rank
                    for index in range(size):
                        lists[BEST, index] = group[index]
        for cell in patch[:kept]:
            plane[_word(cell)] = 0
        left = kept
    return best


@compiled
def _rank(blocks: Words, side: int, group: Words) -> Rank:
    rainbows, anchor_row, anchor = 0, side, 0
    for cell in group:
        row = (cell >> 6) % side
        if _block(blocks, cell) == RAINBOW:
            rainbows += 1
        elif (row, cell) < (anchor_row, anchor):
            anchor_row, anchor = row, cell
    return len(group), rainbows, anchor_row, anchor


@compiled
def _flood(plane: Words, side: int, start: np.int64, cells: Words) -> int:
    """Move the bits that connect to `start` out of the plane, into `cells`, and count them."""
    cells[0] = start
    plane[_word(start)] ^= _bit(start)
    next_strip = 64 * side - 63
    size, index = 1, 0
    while index < size:
        cell = cells[U(index)]
        index += 1
        left = cell - (next_strip if cell & 63 == 0 else 1)
        right = cell + (next_strip if cell & 63 == 63 else 1)
        # No branch depends on a neighbour: the processor could not predict it.
        for near in (cell - 64, cell + 64, left, right):
            joins = plane[_word(near)] & _bit(near)
            plane[_word(near)] ^= joins
            cells[U(size)] = near
            size += joins != 0
    return size


@compiled
def _select_bucket(blocks: Words, number: int, bucket: Words) -> None:
    flip0, flip1, flip2 = U(number & 1) - U(1), U(number >> 1 & 1) - U(1), U(number >> 2) - U(1)
    for at in range(len(bucket)):
        bit0, bit1, bit2 = blocks[0, U(at)], blocks[1, U(at)], blocks[2, U(at)]
        bucket[U(at)] = (bit0 ^ flip0) & (bit1 ^ flip1) & (bit2 ^ flip2) | bit0 & bit1 & bit2


@compiled
def _remove(blocks: Words, free: Words, side: int, group: Words, scratch: Words) -> None:
    """The rest of the board has already fallen, so only the strips of the group can move."""
    strips = 0
    for cell in group:
        strips |= 1 << (cell >> 6) // side
        for plane in range(len(blocks)):
            blocks[plane, _word(cell)] &= ~_bit(cell)
    for strip in range(len(free) // side):
        if strips >> strip & 1:
            fall(blocks, free, strip * side, side, scratch)


@compiled
def _block(blocks: Words, cell: int) -> int:
    number = 0
    for plane in range(len(blocks)):
        number |= (blocks[plane, _word(cell)] & _bit(cell) != 0) << plane
    return number


@inlined
def _word(cell: int | np.int64) -> np.uint64:
    return U(cell >> 6)


@inlined
def _bit(cell: int | np.int64) -> np.uint64:
    return U(1) << U(cell & 63)
