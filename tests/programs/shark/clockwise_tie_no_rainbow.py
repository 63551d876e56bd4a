# expect: WA clockwise tie-no-rainbow
# The board is turned to the right, and ties go straight to the anchor.
n, m = map(int, input().split())
board = [int(word) for _ in range(n) for word in input().split()]
around = [
    [j for j in (i - n, i + n, i - 1, i + 1) if 0 <= j < n * n and (j // n == i // n or j % n == i % n)]
    for i in range(n * n)
]


def best_group():
    best = (0, 0, [])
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
            best = max(best, (len(cells), start, cells))
    return best[2]


def gravity():
    for start in reversed(range(n * n)):
        i = start
        while board[i] not in (None, -1) and i + n < n * n and board[i + n] is None:
            board[i], board[i + n] = None, board[i]
            i += n


score = 0
while len(group := best_group()) >= 2:
    score += len(group) ** 2
    for i in group:
        board[i] = None
    gravity()
    board = [block for c in range(n) for block in reversed(board[c::n])]
    gravity()
print(score)
