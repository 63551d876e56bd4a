# expect: WA down-right-only neighbours-only
# The fence steps only down or right, and it has only to part animals that stand side by side.
STEPS = ((0, 1), (1, 0))
n = int(input())
rows = [input().strip() for _ in range(n)]
fence = set()


def valid():
    for r in range(n):
        for c in range(n):
            for y, x in ((r, c + 1), (r + 1, c)):
                if y < n and x < n and (r + y + 1, c + x + 1) not in fence:
                    pair = {rows[r][c], rows[y][x]} - {"."}
                    if len(pair) == 2:
                        return False
    return True


def walk(r, c):
    if r == n and c == n:
        return valid()
    for dr, dc in STEPS:
        y, x = r + dr, c + dc
        if y <= n and x <= n:
            fence.add((r + y, c + x))
            if walk(y, x):
                return True
            fence.remove((r + y, c + x))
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
