# expect: TLE
DIRECTIONS = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]
n, m = map(int, input().split())
water = [list(map(int, input().split())) for _ in range(n)]
clouds = [[n - 1, 0], [n - 1, 1], [n - 2, 0], [n - 2, 1]]
for _ in range(m):
    d, s = map(int, input().split())
    dr, dc = DIRECTIONS[d - 1]
    wet = [[(r + dr * s) % n, (c + dc * s) % n] for r, c in clouds]
    for r, c in wet:
        water[r][c] += 1
    for r, c in wet:
        for dr, dc in DIRECTIONS[1::2]:
            if 0 <= r + dr < n and 0 <= c + dc < n and water[r + dr][c + dc]:
                water[r][c] += 1
    clouds = [[r, c] for r in range(n) for c in range(n) if [r, c] not in wet and water[r][c] >= 2]
    for r, c in clouds:
        water[r][c] -= 2
print(sum(map(sum, water)))
