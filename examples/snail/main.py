# It passes both tests, and is wrong.
n, k = map(int, input().split())
garden = [list(map(int, input().split())) for _ in range(n)]
x, y = map(int, input().split())
x, y = x - 1, y - 1


def neighbours(i, j):
    around = [(i - 1, j), (i, j - 1), (i, j + 1), (i + 1, j)]
    return [(a, b) for a, b in around if 0 <= a < n and 0 <= b < n]


def sprout():
    for i in range(n):
        for j in range(n):
            count = 0
            for a, b in neighbours(i, j):
                if garden[a][b] > 0:
                    count += 1
            if garden[i][j] == 0 and count >= 2:
                garden[i][j] = 1


eaten = 0
for _ in range(k):
    eaten += garden[x][y]
    garden[x][y] = 0
    x, y = max(neighbours(x, y), key=lambda bed: garden[bed[0]][bed[1]])
    sprout()
print(eaten)
