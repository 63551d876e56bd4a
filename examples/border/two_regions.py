# expect: WA two-regions
# One fence is taken to make two countries, so a path that makes more is thrown away.
import sys

size, *rows = sys.stdin.read().split()
n = int(size)
width = n + 1
animals = "".join(rows)
# Each inner side: its two corners, then the two cells that it parts.
inner = [
    ((r * width + c, r * width + c + 1), (r - 1) * n + c, r * n + c) for r in range(1, n) for c in range(n)
]
inner += [
    ((r * width + c, (r + 1) * width + c), r * n + c - 1, r * n + c) for r in range(n) for c in range(1, n)
]


def fences():
    stack = [([0], [])]
    while stack:
        path, sides = stack.pop()
        here = path[-1]
        if here == width * width - 1:
            yield set(sides)
            continue
        r, c = divmod(here, width)
        for possible, step in ((r > 0, -width), (r < n, width), (c > 0, -1), (c < n, 1)):
            there = here + step
            if possible and there not in path:
                stack.append(([*path, there], [*sides, (min(here, there), max(here, there))]))


def separates(fence):
    label = list(range(n * n))
    for side, a, b in inner:
        if side not in fence:
            label = [label[a] if old == label[b] else old for old in label]
    if len(set(label)) > 2:
        return False
    homes = {(label[i], animal) for i, animal in enumerate(animals) if animal != "."}
    return len(homes) == len(dict(homes))


def draw(fence):
    lines = [list("+" + "   +" * n)]
    for row in rows:
        lines.append(list("  " + "   ".join(row) + "  "))
        lines.append(list("+" + "   +" * n))
    for a, b in fence:
        r, c = divmod(a, width)
        if b == a + 1:
            lines[2 * r][4 * c + 1 : 4 * c + 4] = "---"
        else:
            lines[2 * r + 1][4 * c] = "|"
    sea = "#" * (4 * n + 3)
    return "\n".join(["yes", sea, *("#" + "".join(line) + "#" for line in lines), sea])


print(next((draw(fence) for fence in fences() if separates(fence)), "no"))
