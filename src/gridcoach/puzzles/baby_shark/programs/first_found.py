# expect: WA first-found
n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]


def next_meal(row, column, size):
    queue, seen = [(row, column, 0)], {(row, column)}
    for r, c, distance in queue:
        if 0 < sea[r][c] < size:
            return r, c, distance
        for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if 0 <= y < n and 0 <= x < n and (y, x) not in seen and sea[y][x] <= size:
                seen.add((y, x))
                queue.append((y, x, distance + 1))
    return None


row, column = next((r, c) for r in range(n) for c in range(n) if sea[r][c] == 9)
sea[row][column] = 0
size, meals, time = 2, 0, 0
while meal := next_meal(row, column, size):
    row, column, distance = meal
    sea[row][column] = 0
    time += distance
    meals += 1
    if meals == size:
        size, meals = size + 1, 0
print(time)
