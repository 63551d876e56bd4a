# expect: WA quarters-only
# Codetree's twin of firestorm: the four quarters of a block move clockwise, and are not turned themselves.
k, q = map(int, input().split())
n = 1 << k
a = [list(map(int, input().split())) for _ in range(n)]


def near(r, c):
    return [
        (p, s)
        for p, s in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        if 0 <= p < n and 0 <= s < n and a[p][s]
    ]


for level in map(int, input().split()):
    if level:
        w = 1 << level
        h = w // 2
        b = [row[:] for row in a]
        for r in range(n):
            for c in range(n):
                dr, dc = {(0, 0): (0, h), (0, 1): (h, 0), (1, 1): (0, -h), (1, 0): (-h, 0)}[
                    r % w // h, c % w // h
                ]
                b[r + dr][c + dc] = a[r][c]
        a = b
    melt = [(r, c) for r in range(n) for c in range(n) if a[r][c] and len(near(r, c)) < 3]
    for r, c in melt:
        a[r][c] -= 1
print(sum(map(sum, a)))
seen, best = set(), 0
for r in range(n):
    for c in range(n):
        if a[r][c] and (r, c) not in seen:
            seen.add((r, c))
            todo = [(r, c)]
            for cell in todo:
                for p in near(*cell):
                    if p not in seen:
                        seen.add(p)
                        todo.append(p)
            best = max(best, len(todo))
print(best)
