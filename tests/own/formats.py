"""Formats with the statements' real limits, each beside a plainly written test of its inputs."""

from collections import Counter

from gridcoach import catalog


def numbers(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


def is_grid(rows, height, width, allowed):
    return len(rows) == height and all(len(row) == width and all(v in allowed for v in row) for row in rows)


def turrets(text):
    (n, m, k), *grid = numbers(text)
    standing = sum(value > 0 for row in grid for value in row)
    return (
        4 <= n <= 10 and 4 <= m <= 10 and 1 <= k <= 1000 and is_grid(grid, n, m, range(5001)) and standing > 1
    )


def knights(text):
    (size, n, q), *rest = numbers(text)
    grid, pieces, orders = rest[:size], rest[size : size + n], rest[size + n :]
    cells = [(r + i, c + j) for r, c, h, w, _k in pieces for i in range(h) for j in range(w)]
    return (
        (3 <= size <= 40 and 1 <= n <= 30 and 1 <= q <= 100 and is_grid(grid, size, size, range(3)))
        and all(h >= 1 and w >= 1 and 1 <= k <= 100 for _r, _c, h, w, k in pieces)
        and all(1 <= r <= size and 1 <= c <= size and grid[r - 1][c - 1] != 2 for r, c in cells)
        and len(set(cells)) == len(cells)
        and (len(orders) == q and all(1 <= who <= n and 0 <= way <= 3 for who, way in orders))
    )


def guns(text):
    (n, m, k), *rest = numbers(text)
    grid, people = rest[:n], rest[n:]
    return (
        (2 <= n <= 20 and 1 <= m <= min(n * n, 30) and 1 <= k <= 500 and is_grid(grid, n, n, range(100_001)))
        and all(1 <= r <= n and 1 <= c <= n and grid[r - 1][c - 1] == 0 for r, c, _d, _s in people)
        and all(0 <= d <= 3 and 1 <= s <= 100 for _r, _c, d, s in people)
        and len(people) == len({(r, c) for r, c, _d, _s in people}) == len({p[3] for p in people}) == m
    )


def tag(text):
    (n, m, h, k), *rest = numbers(text)
    runners, trees = rest[:m], rest[m:]
    return (
        (n in range(5, 100, 2) and m >= 1 and h >= 1 and 1 <= k <= 100 and len(rest) == m + h)
        and all(1 <= piece[0] <= n and 1 <= piece[1] <= n for piece in rest)
        and all(d in (1, 2) and (r, c) != ((n + 1) // 2,) * 2 for r, c, d in runners)
        and (len({(r, c) for r, c, _d in runners}) == m and len({(r, c) for r, c in trees}) == h)
    )


def marbles(text):
    header, *rows = text.splitlines()
    n, m = map(int, header.split())
    counts = Counter("".join(rows))
    return (
        (3 <= n <= 10 and 3 <= m <= 10 and is_grid(rows, n, m, ".#ORB"))
        and set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}
        and counts["O"] == counts["R"] == counts["B"] == 1
    )


def robot(text):
    (n, m), (r, c, d), *grid = numbers(text)
    return (
        (3 <= n <= 50 and 3 <= m <= 50 and is_grid(grid, n, m, (0, 1)))
        and all(grid[0] + grid[-1] + [row[0] and row[-1] for row in grid])
        and (0 <= r < n and 0 <= c < m and grid[r][c] == 0 and 0 <= d <= 3)
    )


def snake(text):
    lines = [line.split() for line in text.splitlines()]
    n, k = int(lines[0][0]), int(lines[1][0])
    apples, (count,), turns = [tuple(map(int, a)) for a in lines[2 : 2 + k]], lines[2 + k], lines[3 + k :]
    times = [int(time) for time, _way in turns]
    return (
        (2 <= n <= 100 and 0 <= k <= 100 and len(set(apples) - {(1, 1)}) == k)
        and all(1 <= r <= n and 1 <= c <= n for r, c in apples)
        and (1 <= len(turns) == int(count) <= 100 and all(way in ("L", "D") for _time, way in turns))
        and (times == sorted(set(times)) and 1 <= times[0] <= times[-1] <= 10_000)
    )


def cases(text):
    (count,), *rest = numbers(text)
    for _case in range(count):
        (n, a, b), *rest = rest
        grid, rest = rest[:n], rest[n:]
        twos = sum(row.count(2) for row in grid)
        if not (2 <= n <= 10 and 1 <= a < b <= n and is_grid(grid, n, n, (-1, 0, 2)) and a <= twos <= 13):
            return False
    return 1 <= count <= 50 and not rest


def taxi(text):
    (n, m), *rest = numbers(text)
    grid, trips = rest[:n], rest[n:]
    return (
        (
            2 <= n <= 20
            and is_grid(grid, n, n, (0, 1))
            and 1 <= len({tuple(t[:2]) for t in trips}) == m == len(trips)
        )
        and all(len(trip) == 4 and all(1 <= v <= n for v in trip) for trip in trips)
        and all((a, b) != (c, d) and grid[a - 1][b - 1] == grid[c - 1][d - 1] == 0 for a, b, c, d in trips)
    )


def built_in(name):
    def allows(text):
        try:
            catalog.by_name(name).written(text)
        except ValueError:
            return False
        return True

    return allows


FORMATS = {
    "turrets": ("N = 4..10, M = 4..10, K = 1..1000\nN x M grid of 0..5000\n  at least 2 above 0", turrets),
    "knights": (
        "L=3..40 N=1..30 Q=1..100\nL x L grid of 0..2\nN lines of box on 0 or 1 apart, 1..100\n"
        "Q lines of 1..N, 0..3",
        knights,
    ),
    "guns": (
        "n = 2..20, m = 1..min(n*n, 30), k = 1..500\nn x n grid of 0..100000\n"
        "m lines of cell on 0 apart, 0..3, 1..100 distinct",
        guns,
    ),
    "tag": (
        "크기 = 5..99 odd, 도망자 = 1..크기^2-1, 나무 = 1..크기^2, 턴 = 1..100  # 첫 줄\n"
        "도망자 lines of cell in 크기 x 크기 not centre distinct, 1 or 2\n나무 lines of cell distinct",
        tag,
    ),
    "marbles": (
        'N = 3..10, M = 3..10\nN x M grid of ".#ORB"  # a "#" is a wall\n  border is "#"\n'
        '  exactly 1 of "O"\n  exactly 1 of "R"\n  exactly 1 of "B"',
        marbles,
    ),
    "robot": ("cells from 0\nN = 3..50, M = 3..50\ncell on 0, 0..3\nN x M grid of 0..1\nborder is 1", robot),
    "snake": (
        "N = 2..100\nK = 0..100\nK lines of cell in N x N distinct not (1, 1)\nL = 1..100\n"
        'L lines of 1..10000 distinct sorted, "LD"',
        snake,
    ),
    "cases": (
        "T = 1..50\nT times\n  N = 2..10, A = 1..N, B = 1..N where A < B\n  N x N grid of -1..0 or 2\n"
        "    between A and 13 of 2",
        cases,
    ),
    "taxi": (
        "N = 2..20, M = 1..N*N\nN x N grid of 0..1\n"
        "M lines of cell on 0 distinct, cell on 0 where all differ",
        taxi,
    ),
    "shark": ("N = 1..20, M = 1..5\nN x N grid of -1..M", built_in("shark")),
    "baby-shark": ("N = 2..20\nN x N grid of 0..6 or 9\nexactly 1 of 9", built_in("baby-shark")),
    "firestorm": ("N = 2..6, Q = 1..1000\n2^N x 2^N grid of 0..100\nQ values of 0..N", built_in("firestorm")),
    "rain": ("N = 2..50, M = 1..100\nN x N grid of 0..100\nM lines of 1..8, 1..50", built_in("rain")),
    "seats": (
        "N = 3..20\nN*N lines of 1..N*N distinct, 4 values of 1..N*N where all differ",
        built_in("seats"),
    ),
    "tornado": ("N = 3..499 odd\nN x N grid of 0..1000\ncentre is 0", built_in("tornado")),
}
