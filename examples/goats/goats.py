dr = [-1, 0, 1, 0]
dc = [0, 1, 0, -1]

n, m, rounds = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
goats = [list(map(int, input().split())) for _ in range(m)]
score = 0


def move():
    for goat in goats:
        r, c, d = goat
        if not (0 <= r + dr[d] < n and 0 <= c + dc[d] < n):
            d = (d + 2) % 4
        goat[:] = r + dr[d], c + dc[d], d


def eat():
    global score
    for r, c, _ in goats:
        score += board[r][c]
        board[r][c] = 0


def grow(field, turn):
    for c in range(n):
        row = field[turn % n]
        row[c] += 1


for turn in range(rounds):
    move()
    eat()
    grow(board, turn)
print(score)
