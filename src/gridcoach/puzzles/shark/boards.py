"""The boards that shark programs are judged on. All are within the contest's limits.

Uniform random boards are weak. These aim at each clause, at the extremes of whatever a program might bound
or pack, and at small boards crowded with black and rainbow blocks.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations

from gridcoach.core.grid import Grid, changed, grid_of, neighbours, places
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.shark.board import BLACK, CONTEST_COLOURS, CONTEST_SIZE, RAINBOW, SharkBoard
from gridcoach.puzzles.shark.families import scattered, smeared
from gridcoach.puzzles.shark.rules import SharkRules

N, LAST = CONTEST_SIZE, CONTEST_SIZE - 1

WRITTEN = (
    "1 1/-1",  # No coloured block at all.
    "1 1/0",
    "2 1/-1 -1/1 0",  # A group whose coloured block touches only a rainbow.
    "2 1/1 1/1 1",
    "2 2/1 2/2 1",  # Corners do not connect.
    "2 5/5 5/4 0",
    "2 1/0 0/0 0",
    "3 4/-1 1 -1/2 0 3/-1 4 -1",  # Four groups share one rainbow.
    "3 1/1 0 1/-1 -1 -1/1 -1 1",  # Edges do not wrap round.
    "3 1/-1 -1 1/-1 -1 0/0 1 -1",  # The last coloured block ends in the top left cell.
    "3 2/2 2 2/-1 -1 -1/-1 0 1",  # It ends in the top right cell.
    "3 2/2 -1 2/2 1 2/-1 -1 -1",  # The first cell decides a tie, as an anchor.
    "5 2/1 1 2 2 1/-1 0 0 0 0/-1 -1 2 -1 -1/-1 -1 -1 -1 -1/-1 -1 -1 -1 -1",  # Anchors interleave in row 0.
)


def board_of(grid: Grid) -> SharkBoard:
    return SharkBoard(grid, max(1, *map(max, grid)))


def built(random: SeededRandom) -> Iterator[SharkBoard]:
    yield from map(board_of, [*_extreme_grids(), *_last_groups()])
    yield from (crowded(random, size) for size in (4, 5, 6, 7) for _copy in range(6))
    yield from (kind(random, size) for size in (8, 11, 16, 19, N, N) for kind in KINDS)


def _last_groups() -> Iterator[Grid]:
    """A last group whose one coloured block lies in each cell in turn: in round 1, and after a round."""
    black = grid_of(3, lambda r, c: BLACK)
    pairs = [(one, other) for one, _block in places(black) for other in neighbours(black, one)]
    first = {one: changed(black, {one: 1, other: RAINBOW}) for one, other in pairs}
    second = {}
    for (one, other), spare in permutations(pairs, 2):
        grid = changed(black, {one: 1, other: RAINBOW} | dict(zip(spare, (1, RAINBOW), strict=True)))
        if not {one, other} & set(spare) and one < spare[0]:
            rounds = [
                step.facts["groups"] for step in SharkRules().play_on(grid, 0) if step.stage == "choose"
            ]
            if len(rounds) == 2:
                second[rounds[1][0].anchor] = grid
    yield from (*first.values(), *second.values())


def fresh(random: SeededRandom) -> SharkBoard:
    """Half are small, where a rare arrangement is likeliest to decide the score and costs least to try."""
    if random.chance(0.5):
        return crowded(random, random.pick((2, 3, 3, 3, 4, 4, 4, 5, 5, 6)))
    if random.chance(0.1):
        return _near_extreme(random)
    return random.pick(KINDS)(random, N if random.chance(0.35) else random.between(5, N))


def crowded(random: SeededRandom, n: int) -> SharkBoard:
    colours = random.pick((2, 2, 3, 3, 3, 4, 5, 1))
    return SharkBoard(
        scattered(random, n, colours, random.pick((0, 0.1, 0.2, 0.4)), random.pick((0.1, 0.2, 0.3, 0.4))),
        colours,
    )


@cache
def _extreme_grids() -> list[Grid]:
    return list(_extremes())


def _extremes() -> Iterator[Grid]:
    # The largest group, score and rainbow count; the widest search; no group at all.
    yield from (((block,) * N,) * N for block in (1, RAINBOW, BLACK))
    yield grid_of(N, lambda r, c: 5 if r == c == N // 2 else RAINBOW)
    yield grid_of(N, lambda r, c: 1 if r == c == LAST else RAINBOW)
    # The most searches in one round, and then the most groups.
    yield grid_of(N, lambda r, c: 1 + (r + c) % 2)
    yield grid_of(N, lambda r, c: 1 if (r, c) == (LAST, LAST - 1) else 1 + (r + c) % 2)
    yield grid_of(N, lambda r, c: 1 + (r + c // 2) % 2)
    yield grid_of(N, lambda r, c: 1 + (r // 2 * 2 + c) % 5)
    yield grid_of(N, lambda r, c: RAINBOW if (r + c) % 2 else 1 + (r + c // 2) % 5)
    # The longest way through one group.
    yield grid_of(N, lambda r, c: 1 if r % 2 == 0 or c == (LAST if r % 4 == 1 else 0) else BLACK)
    # The longest fall, before the turn and after it.
    yield grid_of(N, lambda r, c: 1 if (r, c) in ((0, 0), (LAST, 1)) else 2 if c == 0 else BLACK)
    yield grid_of(N, lambda r, c: 1 if (r, c) in ((0, LAST), (1, 0)) else 2 if r == 0 else BLACK)
    yield grid_of(N, lambda r, c: 1 if (r, c) in ((LAST, LAST), (LAST - 1, 0)) else 2 if r == LAST else BLACK)
    # The most rounds that a search among such patterns found: 146.
    yield grid_of(N, lambda r, c: BLACK if (2 * r + c) % 8 < 2 else 1 + (3 * r + c // 2) % 5)
    # An odd size and an even one, since a key may be packed with `|`.
    yield from map(_outnumbered, (161, 162))


def _outnumbered(size: int) -> Grid:
    """A group of nearly all rainbows loses to one that is a block larger, unless a packed key overflows."""
    lake, bridge = [BLACK] * (8 * N + 2 - size) + [RAINBOW] * (size - 2), [BLACK] * LAST
    cells = [*lake, 1, *bridge, RAINBOW, *bridge, *[2] * size]
    return grid_of(N, lambda r, c: cells[r * N + c] if r * N + c < len(cells) else BLACK)


def _mixed(random: SeededRandom, n: int) -> SharkBoard:
    colours = random.between(1, CONTEST_COLOURS)
    black, rainbow = random.pick((0, 0.05, 0.1, 0.2, 0.35, 0.5)), random.pick((0, 0.05, 0.1, 0.2, 0.35, 0.5))
    return SharkBoard(scattered(random, n, colours, black, rainbow), colours)


def _long(random: SeededRandom, n: int) -> SharkBoard:
    """Many small groups, so that nearly every round is a tie."""
    return SharkBoard(scattered(random, n, 5, random.pick((0, 0.03, 0.1)), random.pick((0, 0.03, 0.1))), 5)


def _patchy(random: SeededRandom, n: int) -> SharkBoard:
    mixed = _mixed(random, n)
    return SharkBoard(smeared(random, mixed.rows, random.pick((0.4, 0.7, 0.9))), mixed.colours)


def _lake(random: SeededRandom, n: int) -> SharkBoard:
    """Huge groups that share their rainbows, and differ by a block or two."""
    lake, rest = random.between(n // 3, n - 1), _long(random, n).rows
    grid = grid_of(n, lambda r, c: RAINBOW if r < lake and random.chance(0.93) else rest[r][c])
    return SharkBoard(_turned(random, grid), 5)


def _dominoes(random: SeededRandom, n: int) -> SharkBoard:
    """Tiles of one size, in a pattern where none touches its own colour, with a few strays."""
    length, shift, noise = random.between(1, 3), random.between(0, 2), random.pick((0, 0.02, 0.08))
    grid = grid_of(
        n,
        lambda r, c: (
            random.between(BLACK, 5)
            if random.chance(noise)
            else 1 + (2 * r + (c + r % 2 * shift) // length) % 5
        ),
    )
    return SharkBoard(_turned(random, grid), 5)


def _avalanche(random: SeededRandom, n: int) -> SharkBoard:
    """One colour nearly everywhere. When it goes, the few others fall far."""
    others = random.pick((0.04, 0.1, 0.25))
    return SharkBoard(
        grid_of(n, lambda r, c: random.pick((BLACK, 2, 2, 3, 3, 4)) if random.chance(others) else 1), 4
    )


def _island(random: SeededRandom, n: int) -> SharkBoard:
    """A small crowded board, far from the corner (0, 0), whose rows and columns reach the edges."""
    small = crowded(random, random.between(3, min(n, 6)))
    top, left = (random.pick((0, n - small.size, random.between(0, n - small.size))) for _axis in range(2))
    span = range(small.size)
    grid = grid_of(
        n, lambda r, c: small.rows[r - top][c - left] if r - top in span and c - left in span else BLACK
    )
    return SharkBoard(grid, small.colours)


def _near_extreme(random: SeededRandom) -> SharkBoard:
    """An extreme board, turned, with a few blocks changed."""
    rows = [list(row) for row in _turned(random, random.pick(_extreme_grids()))]
    for _change in range(random.below(4)):
        rows[random.below(N)][random.below(N)] = random.between(BLACK, CONTEST_COLOURS)
    return board_of(tuple(map(tuple, rows)))


def _turned(random: SeededRandom, grid: Grid) -> Grid:
    for _turn in range(random.below(4)):
        grid = SharkRules().turn(grid)
    return grid


KINDS: tuple[Callable[[SeededRandom, int], SharkBoard], ...] = (
    _mixed,
    _long,
    _patchy,
    _lake,
    _dominoes,
    _avalanche,
    _island,
)
