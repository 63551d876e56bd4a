from collections import deque

DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]

n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]


# Lists every fish that the shark can reach and eat, as (distance, row, column).
# 상어가 가서 먹을 수 있는 물고기를 모두 (거리, 행, 열)로 모읍니다.
def find_prey(row, col, size):
    distance = [[-1] * n for _ in range(n)]
    distance[row][col] = 0
    queue = deque([(row, col)])
    prey = []
    while queue:
        r, c = queue.popleft()
        if 0 < board[r][c] < size:
            prey.append((distance[r][c], r, c))
        for dr, dc in DIRECTIONS:
            nr, nc = r + dr, c + dc
            inside = 0 <= nr < n and 0 <= nc < n
            if inside and distance[nr][nc] == -1 and board[nr][nc] <= size:
                distance[nr][nc] = distance[r][c] + 1
                queue.append((nr, nc))
    return prey


for r in range(n):
    for c in range(n):
        if board[r][c] == 9:
            row, col = r, c
# Left on the board, the 9 would be taken for a fish.
# 9를 격자에 남겨 두면 물고기로 취급됩니다.
board[row][col] = 0

size, meals, time = 2, 0, 0
while True:
    prey = find_prey(row, col, size)
    if not prey:
        break
    # Tuples compare item by item: the distance, then the row, then the column.
    # 튜플은 앞에서부터 비교하므로 거리, 행, 열 순으로 가장 작은 것이 나옵니다.
    steps, row, col = min(prey)
    time += steps
    board[row][col] = 0
    meals += 1
    if meals == size:
        size += 1
        meals = 0
print(time)
