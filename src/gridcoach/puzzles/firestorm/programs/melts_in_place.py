# expect: WA melts-in-place
power, count = map(int, input().split())
n = 2**power
ice = [list(map(int, input().split())) for _ in range(n)]


def icy_neighbours(r, c):
    around = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    return [(y, x) for y, x in around if 0 <= y < n and 0 <= x < n and ice[y][x] > 0]


for level in map(int, input().split()):
    w = 2**level
    ice = [[ice[r // w * w + w - 1 - c % w][c // w * w + r % w] for c in range(n)] for r in range(n)]
    for r in range(n):
        for c in range(n):
            if ice[r][c] > 0 and len(icy_neighbours(r, c)) < 3:
                ice[r][c] -= 1

print(sum(map(sum, ice)))
largest = 0
for r in range(n):
    for c in range(n):
        lump = [(r, c)] if ice[r][c] else []
        ice[r][c] = 0
        for cell in lump:
            for y, x in icy_neighbours(*cell):
                ice[y][x] = 0
                lump.append((y, x))
        largest = max(largest, len(lump))
print(largest)
