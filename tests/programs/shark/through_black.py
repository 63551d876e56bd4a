# expect: WA through-black
# Gravity packs a column's loose blocks into its lowest cells that are not black, so they pass black blocks.
n, m = map(int, input().split())
board = [int(word) for _ in range(n) for word in input().split()]
around = [
    [j for j in (i - n, i + n, i - 1, i + 1) if 0 <= j < n * n and (j // n == i // n or j % n == i % n)]
    for i in range(n * n)
]


def best_group():
    best = (0, 0, 0, [])
    for colour in range(1, m + 1):
        seen = set()
        for start in range(n * n):
            if board[start] != colour or start in seen:
                continue
            seen.add(start)
            cells = [start]
            for i in cells:
                fresh = [j for j in around[i] if j not in seen and board[j] in (0, colour)]
                seen.update(fresh)
                cells.extend(fresh)
            best = max(best, (len(cells), [board[i] for i in cells].count(0), start, cells))
    return best[3]


def gravity():
    for c in range(n):
        places = [i for i in range(c, n * n, n) if board[i] != -1]
        loose = [board[i] for i in places if board[i] is not None]
        for i in reversed(places):
            board[i] = loose.pop() if loose else None


score = 0
while len(group := best_group()) >= 2:
    score += len(group) ** 2
    for i in group:
        board[i] = None
    gravity()
    board = [block for c in reversed(range(n)) for block in board[c::n]]
    gravity()
print(score)
