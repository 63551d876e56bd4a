# expect: WA one-loop
DIRECTIONS = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]
n, m = map(int, input().split())
water = [list(map(int, input().split())) for _ in range(n)]
clouds = [(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)]
for _ in range(m):
    d, s = map(int, input().split())
    dr, dc = DIRECTIONS[d - 1]
    wet = set()
    for row, column in clouds:
        r, c = (row + dr * s) % n, (column + dc * s) % n
        wet.add((r, c))
        water[r][c] += 1
        for y, x in ((r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1)):
            if 0 <= y < n and 0 <= x < n and water[y][x]:
                water[r][c] += 1
    clouds = [(r, c) for r in range(n) for c in range(n) if water[r][c] >= 2 and (r, c) not in wet]
    for r, c in clouds:
        water[r][c] -= 2
print(sum(map(sum, water)))
