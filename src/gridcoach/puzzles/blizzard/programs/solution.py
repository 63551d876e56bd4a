# The spiral turns left, down, right, up. The commands count up, down, left, right.
# 나선은 왼쪽, 아래, 오른쪽, 위 순서로 돌고, 명령의 방향은 위, 아래, 왼쪽, 오른쪽 순서입니다.
SPIRAL = [(0, -1), (1, 0), (0, 1), (-1, 0)]
DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]

# Unroll the track into a list, and note each cell's position on it.
# 길을 리스트로 펴면서, 칸마다 길에서 몇 번째인지 적어 둡니다.
marbles = []
position = {}
r = c = n // 2
for leg in range(2 * n - 1):
    dr, dc = SPIRAL[leg % 4]
    for _ in range(min(leg // 2 + 1, n - 1)):
        r += dr
        c += dc
        position[r, c] = len(position)
        if board[r][c] > 0:
            marbles.append(board[r][c])


def strike(marbles, direction, distance):
    dr, dc = DIRECTIONS[direction - 1]
    for k in range(1, distance + 1):
        at = position[n // 2 + dr * k, n // 2 + dc * k]
        if at < len(marbles):
            marbles[at] = 0
    return [value for value in marbles if value > 0]


# Returns the length and the value of each run. The 0 that is added ends the last run.
# 묶음마다 개수와 번호를 돌려줍니다. 끝에 붙인 0이 마지막 묶음을 닫아 줍니다.
def runs_of(marbles):
    runs = []
    length = current = 0
    for value in [*marbles, 0]:
        if value != current:
            if current > 0:
                runs.append((length, current))
            length, current = 0, value
        length += 1
    return runs


# Bursts all long runs at once, and returns the marbles that are left and the points.
# 4개 이상인 묶음을 한꺼번에 터뜨리고, 남은 구슬과 얻은 점수를 돌려줍니다.
def burst(marbles):
    left = []
    points = 0
    for length, value in runs_of(marbles):
        if length >= 4:
            points += length * value
        else:
            left += [value] * length
    return left, points


def replace_runs(marbles):
    new = []
    for length, value in runs_of(marbles):
        new += [length, value]
    return new[: n * n - 1]


score = 0
for _ in range(m):
    direction, distance = map(int, input().split())
    marbles = strike(marbles, direction, distance)
    while True:
        marbles, points = burst(marbles)
        if points == 0:
            break
        score += points
    marbles = replace_runs(marbles)
print(score)
