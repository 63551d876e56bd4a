# expect: WA one-run-at-a-time
import re

n, m = map(int, input().split())
board = [input().split() for _ in range(n)]
track = [(n // 2, n // 2)]
dr, dc = 0, -1
for leg in range(2 * n - 1):
    for _ in range(min(leg // 2 + 1, n - 1)):
        track.append((track[-1][0] + dr, track[-1][1] + dc))
    dr, dc = -dc, dr
del track[0]

marbles = "".join(board[r][c] for r, c in track).rstrip("0")
score = 0
for _ in range(m):
    d, s = map(int, input().split())
    dr, dc = [(-1, 0), (1, 0), (0, -1), (0, 1)][d - 1]
    struck = {(n // 2 + dr * k, n // 2 + dc * k) for k in range(1, s + 1)}
    marbles = "".join(value for at, value in enumerate(marbles) if track[at] not in struck)
    while run := re.search("1111+|2222+|3333+", marbles):
        score += sum(map(int, run[0]))
        marbles = marbles[: run.start()] + marbles[run.end() :]
    marbles = "".join(f"{len(run)}{run[0]}" for run in re.findall("1+|2+|3+", marbles))[: len(track)]
print(score)
