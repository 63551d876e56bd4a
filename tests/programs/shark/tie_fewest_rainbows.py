# expect: WA tie-fewest-rainbows
# Among groups of one size, the one with the most coloured blocks is taken.
from itertools import groupby

n, m = map(int, input().split())
rows = [input().split() for _ in range(n)]


def grow(start, colour):
    group, edge = set(), {start}
    while edge:
        group |= edge
        near = {(r + dr, c + dc) for r, c in edge for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        edge = {(r, c) for r, c in near - group if 0 <= r < n and 0 <= c < n and rows[r][c] in ("0", colour)}
    return group


def rank(group):
    coloured = sorted((r, c) for r, c in group if rows[r][c] != "0")
    return len(group), len(coloured), coloured[0]


def gravity(grid):
    columns = []
    for c in range(n):
        runs = groupby((row[c] for row in grid), key=lambda block: block == "-1")
        columns.append([block for _, run in runs for block in sorted(run, key=bool)])
    return [[column[r] for column in columns] for r in range(n)]


score = 0
while True:
    groups, used = [], set()
    for r, row in enumerate(rows):
        for c, block in enumerate(row):
            if block not in ("", "0", "-1") and (r, c) not in used:
                groups.append(grow((r, c), block))
                used |= groups[-1]
    best = max(groups, key=rank, default=())
    if len(best) < 2:
        break
    score += len(best) ** 2
    for r, c in best:
        rows[r][c] = ""
    rows = gravity(rows)
    rows = gravity([[row[-1 - c] for row in rows] for c in range(n)])
print(score)
