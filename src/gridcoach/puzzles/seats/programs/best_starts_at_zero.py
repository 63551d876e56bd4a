# expect: WA best-starts-at-zero
n = int(input())
room = [[0] * n for _ in range(n)]
likes = {0: []}


def beside(r, c):
    around = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    return [room[y][x] for y, x in around if 0 <= y < n and 0 <= x < n]


for _ in range(n * n):
    pupil, *liked = map(int, input().split())
    likes[pupil] = liked
    best, row, column = (0, 0), 0, 0
    for r in range(n):
        for c in range(n):
            if room[r][c] == 0:
                others = beside(r, c)
                counts = sum(other in likes[pupil] for other in others), others.count(0)
                if counts > best:
                    best, row, column = counts, r, c
    room[row][column] = pupil

total = 0
for r in range(n):
    for c in range(n):
        total += [0, 1, 10, 100, 1000][sum(other in likes[room[r][c]] for other in beside(r, c))]
print(total)
