from collections import deque

DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]

n, q = map(int, input().split())
size = 2**n
# A border of cells without ice saves every check for the edge. The board is rows and columns 1 to size.
# 얼음이 없는 테두리를 두르면 범위 검사가 필요 없습니다. 실제 격자는 1번부터 size번까지의 행과 열입니다.
ice = [[0] * (size + 2) for _ in range(size + 2)]
inner = range(1, size + 1)
for r in inner:
    ice[r][1:-1] = map(int, input().split())
levels = list(map(int, input().split()))


def turned(ice, width):
    new = [[0] * (size + 2) for _ in range(size + 2)]
    for top in range(1, size + 1, width):
        for left in range(1, size + 1, width):
            # Within a tile, the cell at (i, j) goes to (j, width - 1 - i).
            # 조각 안에서 (i, j)에 있던 칸은 (j, width - 1 - i)로 갑니다.
            for i in range(width):
                for j in range(width):
                    new[top + j][left + width - 1 - i] = ice[top + i][left + j]
    return new


def melt(ice):
    melting = []
    for r in inner:
        above, row, below = ice[r - 1], ice[r], ice[r + 1]
        for c in inner:
            if row[c] > 0 and (above[c] > 0) + (below[c] > 0) + (row[c - 1] > 0) + (row[c + 1] > 0) < 3:
                melting.append((r, c))
    # Only when every cell has looked at its neighbours may any ice melt.
    # 모든 칸이 이웃을 다 살핀 뒤에야 얼음을 줄입니다.
    for r, c in melting:
        ice[r][c] -= 1


# Counts the cells of a lump. It clears them as it goes, so none is counted twice.
# 덩어리의 칸 수를 셉니다. 센 칸은 0으로 지우므로 두 번 세지 않습니다.
def clear_lump(ice, row, col):
    ice[row][col] = 0
    queue = deque([(row, col)])
    cells = 0
    while queue:
        r, c = queue.popleft()
        cells += 1
        for dr, dc in DIRECTIONS:
            if ice[r + dr][c + dc] > 0:
                ice[r + dr][c + dc] = 0
                queue.append((r + dr, c + dc))
    return cells


for level in levels:
    if level > 0:
        ice = turned(ice, 2**level)
    melt(ice)

print(sum(sum(row) for row in ice))
largest = 0
for r in inner:
    for c in inner:
        if ice[r][c] > 0:
            largest = max(largest, clear_lump(ice, r, c))
print(largest)
