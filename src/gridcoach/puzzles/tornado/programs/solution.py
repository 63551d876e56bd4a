# Left, down, right, up: the order in which the spiral turns.
# 나선이 도는 순서인 왼쪽, 아래, 오른쪽, 위입니다.
DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
# Each share: cells ahead, cells to the side, and percent.
# 몫마다 앞으로 몇 칸, 옆으로 몇 칸, 몇 퍼센트인지를 적습니다.
PATTERN = [(-1, 1, 1), (0, 1, 7), (0, 2, 2), (1, 1, 10), (2, 0, 5)]
PATTERN += [(-1, -1, 1), (0, -1, 7), (0, -2, 2), (1, -1, 10)]

n = int(input())
sand = [list(map(int, input().split())) for _ in range(n)]


# Scatters the sand of one cell, and returns how much of it left the board.
# 한 칸의 모래를 흩날리고, 그중 격자 밖으로 나간 양을 돌려줍니다.
def scatter(row, col, dr, dc, targets):
    amount = sand[row][col]
    sand[row][col] = 0
    rest = amount
    lost = 0
    for down, right, percent in targets:
        share = amount * percent // 100
        rest -= share
        r, c = row + down, col + right
        if 0 <= r < n and 0 <= c < n:
            sand[r][c] += share
        else:
            lost += share
    r, c = row + dr, col + dc
    if 0 <= r < n and 0 <= c < n:
        sand[r][c] += rest
    else:
        lost += rest
    return lost


row = col = n // 2
answer = 0
leg = 0
while (row, col) != (0, 0):
    dr, dc = DIRECTIONS[leg % 4]
    # Ahead is (dr, dc), and the side is (dc, -dr).
    # 앞은 (dr, dc) 방향이고, 옆은 (dc, -dr) 방향입니다.
    targets = [(ahead * dr + side * dc, ahead * dc - side * dr, percent) for ahead, side, percent in PATTERN]
    # The legs are 1, 1, 2, 2, 3, 3, ... cells long, but none is longer than n - 1.
    # 구간의 길이는 1, 1, 2, 2, 3, 3, ...이지만 n - 1을 넘지는 않습니다.
    for _ in range(min(leg // 2 + 1, n - 1)):
        row += dr
        col += dc
        answer += scatter(row, col, dr, dc, targets)
    leg += 1
print(answer)
