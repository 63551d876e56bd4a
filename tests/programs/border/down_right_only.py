# expect: WA down-right-only
# The fence is taken for a staircase: one column for each row, never decreasing.
from itertools import combinations_with_replacement

n = int(input())
rows = [input().strip() for _ in range(n)]


def separates(cuts):
    left = {(r, c) for r in range(n) for c in range(cuts[r])}
    right = {(r, c) for r in range(n) for c in range(cuts[r], n)}
    for cells in (left, right):
        while cells:
            region = [cells.pop()]
            for r, c in region:
                near = cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
                cells -= near
                region.extend(near)
            if len({rows[r][c] for r, c in region} - {"."}) > 1:
                return False
    return True


for cuts in combinations_with_replacement(range(n + 1), n):
    if separates(cuts):
        stops = [0, *cuts, n]
        print("yes")
        print("#" * (4 * n + 3))
        for r in range(n + 1):
            print("#+" + "".join("---+" if stops[r] <= c < stops[r + 1] else "   +" for c in range(n)) + "#")
            if r < n:
                line = "  " + "   ".join(rows[r]) + "  "
                print("#" + line[: 4 * cuts[r]] + "|" + line[4 * cuts[r] + 1 :] + "#")
        print("#" * (4 * n + 3))
        break
else:
    print("no")
