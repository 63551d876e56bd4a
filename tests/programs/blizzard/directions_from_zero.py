# expect: WA
# The rules of blizzard's twin: directions count from 0, and struck marbles score.
from itertools import groupby

n, m = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
track, r, c = [], n // 2, n // 2
for leg in range(2 * n):
    for _ in range(leg // 2 + 1):
        r, c = r + WAYS[(2 - leg) % 4][0], c + WAYS[(2 - leg) % 4][1]
        track.append((r, c))
track = track[: n * n - 1]
line, score = [grid[r][c] for r, c in track], 0
for _ in range(m):
    d, s = map(int, input().split())
    for k in range(1, s + 1):
        at = track.index((n // 2 + WAYS[d][0] * k, n // 2 + WAYS[d][1] * k))
        if at < len(line):
            score += line[at]
            line[at] = 0
    while True:
        runs = [list(run) for _, run in groupby(filter(None, line))]
        if all(len(run) < 4 for run in runs):
            break
        score += sum(sum(run) for run in runs if len(run) >= 4)
        line = [marble for run in runs if len(run) < 4 for marble in run]
    line = [number for run in runs for number in (len(run), run[0])][: len(track)]
print(score)
