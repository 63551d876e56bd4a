"""Both puzzles, solved as plainly as possible and with nothing of the product."""

from functools import cache
from itertools import pairwise


def shark_groups(blocks):
    """`blocks` maps (row, column) to a value. Each group is (size, rainbows, anchor, cells)."""
    groups = {}
    for start, colour in blocks.items():
        if colour > 0:
            cells = connected(start, lambda here, near, colour=colour: blocks.get(near) in (0, colour))
            coloured = [cell for cell in cells if blocks[cell] > 0]
            if len(cells) > 1:
                groups[min(coloured)] = (len(cells), len(cells) - len(coloured), min(coloured), cells)
    return sorted(groups.values(), reverse=True)


def shark_fall(blocks, n):
    blocks = dict(blocks)
    while loose := [
        (r, c) for (r, c), b in blocks.items() if b >= 0 and r + 1 < n and (r + 1, c) not in blocks
    ]:
        for r, c in loose:
            blocks[r + 1, c] = blocks.pop((r, c))
    return blocks


def shark_turn(blocks, n):
    return {(n - 1 - c, r): block for (r, c), block in blocks.items()}


def blocks_of(rows):
    return {(r, c): block for r, row in enumerate(rows) for c, block in enumerate(row) if block is not None}


def shark_score(rows):
    n, blocks, score = len(rows), blocks_of(rows), 0
    while groups := shark_groups(blocks):
        size, _rainbows, _anchor, cells = groups[0]
        score += size * size
        blocks = {cell: block for cell, block in blocks.items() if cell not in cells}
        blocks = shark_fall(shark_turn(shark_fall(blocks, n), n), n)
    return score


def around(r, c):
    return (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)


def connected(start, joins):
    found, todo = {start}, [start]
    while todo:
        here = todo.pop()
        for near in around(*here):
            if near not in found and joins(here, near):
                found.add(near)
                todo.append(near)
    return found


@cache
def all_fences(n):
    def extend(path):
        if path[-1] == (n, n):
            yield path
            return
        for r, c in around(*path[-1]):
            if 0 <= r <= n and 0 <= c <= n and (r, c) not in path:
                yield from extend((*path, (r, c)))

    return list(extend(((0, 0),)))


@cache
def regions(n, fence):
    # In doubled coordinates, a side's midpoint is the sum of its corners, and of its cells' centres.
    walls = {(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(fence)}

    def joins(here, near):
        return 0 <= min(near) <= max(near) < n and (here[0] + near[0] + 1, here[1] + near[1] + 1) not in walls

    return {frozenset(connected((r, c), joins)) for r in range(n) for c in range(n)}


def separates(rows, fence):
    return all(len({rows[r][c] for r, c in region} - {"."}) < 2 for region in regions(len(rows), fence))


def valid_fences(rows):
    return [fence for fence in all_fences(len(rows)) if separates(rows, fence)]
