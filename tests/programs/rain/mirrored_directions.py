# expect: WA
# The directions of rain's twin, which start to the right.
n, m = map(int, input().split())
water = [list(map(int, input().split())) for _ in range(n)]
D = [None, (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)]
sky = [(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)]
for _ in range(m):
    d, s = map(int, input().split())
    wet = {((r + D[d][0] * s) % n, (c + D[d][1] * s) % n) for r, c in sky}
    for r, c in wet:
        water[r][c] += 1
    for r, c in wet:
        for p, q in D[2::2]:
            if 0 <= r + p < n and 0 <= c + q < n and water[r + p][c + q]:
                water[r][c] += 1
    sky = []
    for r in range(n):
        for c in range(n):
            if water[r][c] >= 2 and (r, c) not in wet:
                water[r][c] -= 2
                sky.append((r, c))
print(sum(map(sum, water)))
