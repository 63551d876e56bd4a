"""The answer without the steps, several times as fast as the plain rules on the largest board."""

from itertools import pairwise

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import Grid, bends, spiral


def lost_sand(rows: Grid, deadline: Deadline) -> int:
    # One flat list, with a margin of two cells to catch what leaves the board.
    size, width = len(rows), len(rows) + 4
    sand = [0] * width * width
    starts = range(2 * width + 2, (size + 2) * width, width)
    for start, row in zip(starts, rows, strict=True):
        sand[start : start + size] = row
    for first, last in pairwise(starts[r] + c for r, c in bends(spiral(size))):
        deadline.check()
        along, side = (1, width) if abs(last - first) < width else (width, 1)
        forward = along if last > first else -along
        for at in range(first + forward, last + forward, forward):
            amount, sand[at] = sand[at], 0
            one, two, five = amount // 100, amount // 50, amount // 20
            seven, ten = amount * 7 // 100, amount // 10
            for aside in (side, -side):
                sand[at - forward + aside] += one
                sand[at + aside] += seven
                sand[at + 2 * aside] += two
                sand[at + forward + aside] += ten
            sand[at + 2 * forward] += five
            sand[at + forward] += amount - five - 2 * (one + two + seven + ten)
    return sum(sand) - sum(sum(sand[start : start + size]) for start in starts)
