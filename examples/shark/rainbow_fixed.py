# expect: WA rainbow-fixed
# Its gravity moves only coloured blocks.
from collections import deque

EMPTY = -2
n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def bfs(row, col):
    cells = {(row, col)}
    queue = deque(cells)
    while queue:
        r, c = queue.popleft()
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < n and 0 <= x < n and (y, x) not in cells and board[y][x] in (0, board[row][col]):
                cells.add((y, x))
                queue.append((y, x))
    return cells


def find_groups():
    groups = []
    grouped = set()
    for r in range(n):
        for c in range(n):
            if board[r][c] > 0 and (r, c) not in grouped:
                cells = bfs(r, c)
                grouped |= cells
                rainbows = sum(board[y][x] == 0 for y, x in cells)
                if len(cells) >= 2:
                    groups.append((len(cells), rainbows, r, c, cells))
    return groups


def gravity():
    for c in range(n):
        for r in range(n - 2, -1, -1):
            y = r
            while y + 1 < n and board[y][c] > 0 and board[y + 1][c] == EMPTY:
                board[y + 1][c] = board[y][c]
                board[y][c] = EMPTY
                y += 1


score = 0
while groups := find_groups():
    cells = max(groups)[-1]
    score += len(cells) ** 2
    for r, c in cells:
        board[r][c] = EMPTY
    gravity()
    board = [[board[c][n - 1 - r] for c in range(n)] for r in range(n)]
    gravity()
print(score)
