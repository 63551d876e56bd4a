DIRECTIONS = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]
DIAGONALS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

n, m = map(int, input().split())
water = [list(map(int, input().split())) for _ in range(n)]


# Plays one command, and returns the new clouds.
# 명령 하나를 진행하고 새 구름을 돌려줍니다.
def play(clouds, direction, distance):
    dr, dc = DIRECTIONS[direction - 1]
    # In Python, % n gives 0 to n - 1 for a negative number too.
    # Python에서는 음수도 % n을 하면 0부터 n - 1까지의 값이 됩니다.
    moved = [((r + dr * distance) % n, (c + dc * distance) % n) for r, c in clouds]

    wet = [[False] * n for _ in range(n)]
    for r, c in moved:
        water[r][c] += 1
        wet[r][c] = True

    # All the rain has fallen before any cell looks at its diagonals.
    # 비가 모두 내린 뒤에야 대각선을 살핍니다.
    for r, c in moved:
        for dr, dc in DIAGONALS:
            if 0 <= r + dr < n and 0 <= c + dc < n and water[r + dr][c + dc] > 0:
                water[r][c] += 1

    new_clouds = []
    for r in range(n):
        for c in range(n):
            if water[r][c] >= 2 and not wet[r][c]:
                water[r][c] -= 2
                new_clouds.append((r, c))
    return new_clouds


clouds = [(n - 2, 0), (n - 2, 1), (n - 1, 0), (n - 1, 1)]
for _ in range(m):
    direction, distance = map(int, input().split())
    clouds = play(clouds, direction, distance)
print(sum(sum(row) for row in water))
