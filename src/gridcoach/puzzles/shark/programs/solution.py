from collections import deque

BLACK, RAINBOW, EMPTY = -1, 0, -2
DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def find_group(board, row, col):
    colour = board[row][col]
    # Each search has a set of its own, so that other groups can use the same rainbows.
    # 다른 그룹도 같은 무지개 블록을 쓸 수 있도록, 탐색마다 새 집합을 만듭니다.
    group = {(row, col)}
    queue = deque([(row, col)])
    while queue:
        r, c = queue.popleft()
        for dr, dc in DIRECTIONS:
            nr, nc = r + dr, c + dc
            inside = 0 <= nr < n and 0 <= nc < n
            if inside and (nr, nc) not in group and board[nr][nc] in (colour, RAINBOW):
                group.add((nr, nc))
                queue.append((nr, nc))
    return group


def choose_group(board):
    best_group, best_key = None, (0, 0, 0, 0)
    grouped = set()
    # In reading order, the first coloured block that we meet of a group is its anchor.
    # 위에서 아래로, 왼쪽에서 오른쪽으로 훑으면 그룹에서 처음 만나는 일반 블록이 기준 블록입니다.
    for row in range(n):
        for col in range(n):
            if board[row][col] > 0 and (row, col) not in grouped:
                group = find_group(board, row, col)
                grouped.update(group)
                rainbows = sum(board[r][c] == RAINBOW for r, c in group)
                # Tuples compare item by item, which is just how ties are broken.
                # 튜플은 앞에서부터 차례로 비교하므로, 우선순위를 그대로 적으면 됩니다.
                key = (len(group), rainbows, row, col)
                if len(group) >= 2 and key > best_key:
                    best_group, best_key = group, key
    return best_group


def fall(board):
    for col in range(n):
        # The row in which the next block will land.
        # 다음 블록이 떨어져 멈출 행입니다.
        landing = n - 1
        for row in range(n - 1, -1, -1):
            block = board[row][col]
            if block == BLACK:
                landing = row - 1
            elif block != EMPTY:
                # Empty the old cell first, since the block may stay where it is.
                # 블록이 제자리에 남을 수도 있으므로, 원래 칸을 먼저 비웁니다.
                board[row][col] = EMPTY
                board[landing][col] = block
                landing -= 1


def turned_left(board):
    # The rightmost column becomes the top row.
    # 맨 오른쪽 열이 맨 위 행이 됩니다.
    return [[board[c][n - 1 - r] for c in range(n)] for r in range(n)]


n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]

score = 0
while True:
    group = choose_group(board)
    if group is None:
        break
    score += len(group) ** 2
    for r, c in group:
        board[r][c] = EMPTY
    fall(board)
    board = turned_left(board)
    fall(board)
print(score)
