# expect: WA rainbow-only
# Nothing checks that a group holds a coloured block.
import sys

n, m, *values = map(int, sys.stdin.read().split())
blocks = {(i // n, i % n): value for i, value in enumerate(values)}


def take(r, c, free):
    if (r, c) not in free:
        return []
    free.remove((r, c))
    return [
        (r, c),
        *take(r + 1, c, free),
        *take(r - 1, c, free),
        *take(r, c + 1, free),
        *take(r, c - 1, free),
    ]


def groups():
    for colour in range(1, m + 1):
        free = {cell for cell, value in blocks.items() if value in (0, colour)}
        while free:
            cells = take(*min(free), free)
            coloured = [cell for cell in cells if blocks[cell] != 0]
            if len(cells) > 1:
                yield len(cells), len(cells) - len(coloured), min(coloured or cells), cells


def fallen(old):
    new = {}
    floor = [n] * n
    for r, c in sorted(old, reverse=True):
        floor[c] = r if old[r, c] == -1 else floor[c] - 1
        new[floor[c], c] = old[r, c]
    return new


score = 0
while best := max(groups(), default=None):
    score += best[0] * best[0]
    for cell in best[3]:
        del blocks[cell]
    blocks = fallen({(n - 1 - c, r): value for (r, c), value in fallen(blocks).items()})
print(score)
