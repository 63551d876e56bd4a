# expect: WA rainbow-visited
# One visited table serves the whole scan, and rainbows are never released from it.
EMPTY = -2
n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def search(row, col, visited):
    visited[row][col] = True
    stack, cells, rainbows = [(row, col)], [], 0
    while stack:
        r, c = stack.pop()
        cells.append((r, c))
        rainbows += board[r][c] == 0
        for y, x in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            if 0 <= y < n and 0 <= x < n and not visited[y][x] and board[y][x] in (0, board[row][col]):
                visited[y][x] = True
                stack.append((y, x))
    return len(cells), rainbows, row, col, cells


def gravity():
    for c in range(n):
        holes = []
        for r in reversed(range(n)):
            if board[r][c] == -1:
                holes.clear()
            elif board[r][c] == EMPTY:
                holes.append(r)
            elif holes:
                board[holes.pop(0)][c] = board[r][c]
                board[r][c] = EMPTY
                holes.append(r)


score = 0
while True:
    visited = [[False] * n for _ in range(n)]
    groups = [
        search(r, c, visited) for r in range(n) for c in range(n) if board[r][c] > 0 and not visited[r][c]
    ]
    groups.sort(reverse=True)
    if not groups or groups[0][0] < 2:
        break
    score += groups[0][0] ** 2
    for r, c in groups[0][4]:
        board[r][c] = EMPTY
    gravity()
    board = [[row[c] for row in board] for c in reversed(range(n))]
    gravity()
print(score)
