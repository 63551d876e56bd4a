DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
POINTS = [0, 1, 10, 100, 1000]
FREE = 0

n = int(input())
room = [[FREE] * n for _ in range(n)]
likes = {}


# Counts the liked pupils and the free seats beside a seat.
# 한 자리에 이웃한 칸에서 좋아하는 학생의 수와 빈자리의 수를 셉니다.
def look_around(row, col, liked):
    friends = free = 0
    for dr, dc in DIRECTIONS:
        r, c = row + dr, col + dc
        if 0 <= r < n and 0 <= c < n:
            if room[r][c] == FREE:
                free += 1
            elif room[r][c] in liked:
                friends += 1
    return friends, free


for _ in range(n * n):
    pupil, *liked = map(int, input().split())
    likes[pupil] = liked
    # Start below (0, 0), so that even a seat with both counts at 0 can win.
    # 두 값이 모두 0인 자리도 뽑힐 수 있도록 (0, 0)보다 작은 값에서 시작합니다.
    best_counts = (-1, -1)
    for row in range(n):
        for col in range(n):
            if room[row][col] == FREE:
                counts = look_around(row, col, liked)
                # A tie keeps the earlier seat, which has the smaller row, or else the smaller column.
                # 값이 같으면 먼저 본 자리, 곧 행이 작거나 같은 행에서 열이 작은 자리가 남습니다.
                if counts > best_counts:
                    best_counts, best_row, best_col = counts, row, col
    room[best_row][best_col] = pupil

score = 0
for row in range(n):
    for col in range(n):
        friends, free = look_around(row, col, likes[room[row][col]])
        score += POINTS[friends]
print(score)
