# expect: AC
# Depth-first search over corners, with the fence kept as a set of side midpoints in doubled coordinates.
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
n = int(input())
rows = [input().strip() for _ in range(n)]
corners = set()
fence = set()


def valid():
    seen = set()
    for row in range(n):
        for col in range(n):
            if rows[row][col] == "." or (row, col) in seen:
                continue
            stack = [(row, col)]
            while stack:
                r, c = stack.pop()
                if rows[r][c] not in (".", rows[row][col]):
                    return False
                seen.add((r, c))
                for dr, dc in STEPS:
                    y, x = r + dr, c + dc
                    if (
                        0 <= y < n
                        and 0 <= x < n
                        and (y, x) not in seen
                        and (r + y + 1, c + x + 1) not in fence
                    ):
                        stack.append((y, x))
    return True


def walk(r, c):
    if r == n and c == n:
        return valid()
    corners.add((r, c))
    for dr, dc in STEPS:
        y, x = r + dr, c + dc
        if 0 <= y <= n and 0 <= x <= n and (y, x) not in corners:
            fence.add((r + y, c + x))
            if walk(y, x):
                return True
            fence.remove((r + y, c + x))
    corners.remove((r, c))
    return False


def piece(y, x):
    if y % 2 == 0 and x % 2 == 0:
        return "+"
    if y % 2 == 0:
        return "---" if (y, x) in fence else "   "
    if x % 2 == 0:
        return "|" if (y, x) in fence else " "
    return " " + rows[y // 2][x // 2] + " "


if walk(0, 0):
    print("yes")
    print("#" * (4 * n + 3))
    for y in range(2 * n + 1):
        print("#" + "".join(piece(y, x) for x in range(2 * n + 1)) + "#")
    print("#" * (4 * n + 3))
else:
    print("no")
