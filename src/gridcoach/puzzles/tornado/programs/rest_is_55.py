# expect: WA rest-is-55
n = int(input())
sand = [list(map(int, input().split())) for _ in range(n)]
pattern = [(0, -2, 5), (0, -1, 55)]
for side in (-1, 1):
    pattern += [(side, 1, 1), (side, 0, 7), (2 * side, 0, 2), (side, -1, 10)]

r = c = n // 2
dr, dc = 0, -1
lost = 0
for leg in range(2 * n - 1):
    for _ in range(min(leg // 2 + 1, n - 1)):
        r, c = r + dr, c + dc
        for down, right, percent in pattern:
            share = sand[r][c] * percent // 100
            if 0 <= r + down < n and 0 <= c + right < n:
                sand[r + down][c + right] += share
            else:
                lost += share
        sand[r][c] = 0
    dr, dc = -dc, dr
    pattern = [(-right, down, percent) for down, right, percent in pattern]
print(lost)
