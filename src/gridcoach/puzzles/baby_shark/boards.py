"""The boards of `gen`, and those that baby-shark programs are judged on."""

from collections.abc import Iterator, Sequence

from gridcoach.core.grid import Grid, Place, changed, flood, frozen, grid_of
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.baby_shark.rules import FIRST_SIZE, LARGEST_FISH, SHARK, WATER, BabySharkBoard

_WALL = LARGEST_FISH

WRITTEN = (
    # No fish, none small enough, none in reach, one meal, and a board eaten bare.
    "2/9 0/0 0",
    "2/2 2/2 9",
    "2/1 3/3 9",
    "2/0 0/1 9",
    "2/1 9/2 1",
    # The only way back leads through the start cell.
    "3/1 9 1/6 6 6/1 1 1",
)

# The fish is 249 steps away: staircases pack a longer route into the board than straight lanes do.
_MAZE = """
90000060000006000000
66606060066006066660
00060060060060060000
06000600600600600666
00666006006006006000
60060060060060060060
00600600600600600660
06006006006006006000
00060060060060060066
60600600600600600666
66006006006006006000
00060060060060060060
06600600600600600600
06006006006006006006
00060060060060060061
66600600600600600600
00006006006006006006
06060060060060066600
00600600600660600060
00006000000660006000
"""


def _with_shark(sea: Grid, place: Place) -> BabySharkBoard:
    return BabySharkBoard(changed(sea, {place: SHARK}))


def _anywhere(random: SeededRandom, size: int) -> Place:
    return random.below(size), random.below(size)


def scattered(random: SeededRandom, size: int = 6, density: float = 0.4, most: int = 4) -> BabySharkBoard:
    """A seed's board is a promise, so no draw here may ever change."""

    def fish() -> int:
        """Small ones are commoner, or the shark would seldom grow."""
        return min(random.between(1, most), random.between(1, most))

    sea, middle = grid_of(size, lambda r, c: fish() if random.chance(density) else WATER), size // 2
    # With 0 in its very centre, the text would be a board of another puzzle too.
    is_ambiguous = size % 2 and sea[middle][middle] == WATER
    return _with_shark(sea, (middle, middle) if is_ambiguous else _anywhere(random, size))


def _mixed(random: SeededRandom, size: int, density: float, fish: Sequence[int]) -> BabySharkBoard:
    sea = grid_of(size, lambda r, c: random.pick(fish) if random.chance(density) else WATER)
    return _with_shark(sea, _anywhere(random, size))


def crowded(random: SeededRandom, size: int) -> BabySharkBoard:
    fish = random.pick(((1,), (1, 1, 2), (1, 1, 1, 2, 2, 3), (1, 1, 1, 2, 2, 3, 3, 4, 5, 6), (1, 1, 2, 6)))
    return _mixed(random, size, random.pick((0.4, 0.6, 0.8, 1)), fish)


def sparse(random: SeededRandom, size: int) -> BabySharkBoard:
    """Prey is far off and often tied, and larger fish force detours."""
    walls = random.pick((0, 0.1, 0.25))
    sea = grid_of(size, lambda r, c: random.between(2, _WALL) if random.chance(walls) else WATER)
    prey = {_anywhere(random, size): 1 for _fish in range(random.between(2, 2 * size))}
    return _with_shark(changed(sea, prey), _anywhere(random, size))


def rationed(random: SeededRandom, size: int) -> BabySharkBoard:
    """Just the fish that it takes to grow through each size, give or take one, so that every meal counts."""
    fish = [grown - 1 for grown in range(FIRST_SIZE, LARGEST_FISH + 2) for _meal in range(grown)]
    fish += [random.between(1, LARGEST_FISH)] * random.below(2)
    cells = random.shuffled((r, c) for r in range(size) for c in range(size))
    if random.chance(0.3):
        del fish[random.below(len(fish))]
    sea = changed(grid_of(size, lambda r, c: WATER), dict(zip(cells[1:], fish, strict=False)))
    return _with_shark(sea, cells[0])


def ringed(random: SeededRandom, size: int) -> BabySharkBoard:
    """A few fish at one distance from the shark, so that the tie-breaks decide where it ends up."""
    row, column = _anywhere(random, size)
    radius, share = random.between(2, size), random.pick((0.3, 0.6, 1))
    sea = grid_of(size, lambda r, c: int(abs(r - row) + abs(c - column) == radius and random.chance(share)))
    return _with_shark(changed(sea, {_anywhere(random, size): 1}), (row, column))


def varied(random: SeededRandom, size: int) -> BabySharkBoard:
    return random.pick((crowded, crowded, sparse, sparse, rationed, ringed))(random, size)


def _shuttle() -> BabySharkBoard:
    """One winding lane, with each size of fish at the other end from the last, so that the time runs high."""
    sea = grid_of(20, lambda r, c: WATER if r % 2 == 0 or c == (19 if r % 4 == 1 else 0) else _WALL)
    lane = flood(sea, (0, 0), lambda place, value: value == WATER)
    for end, sizes in ((lane[::-1], (5, 3, 1)), (lane, (4, 2))):
        fish = [size for size in sizes for _meal in range(size + 1)]
        sea = changed(sea, dict(zip(end, fish, strict=False)))
    return _with_shark(sea, lane[8])


def built(random: SeededRandom) -> Iterator[BabySharkBoard]:
    for size, copies in ((2, 1), (3, 3), (4, 3), (5, 2), (6, 2), (7, 1), (9, 1), (12, 1), (19, 1), (20, 2)):
        kinds = (crowded, sparse, rationed, ringed)
        yield from (kind(random, size) for kind in kinds for _copy in range(copies))
    water, ones = grid_of(20, lambda r, c: WATER), grid_of(20, lambda r, c: 1)
    # The shark outgrows the 9 that marked it, and then every fish. 399 meals are also the most work.
    yield from (_mixed(random, size, 1, (1, 1, 1, 2, 2, 3, 4, 5, 6)) for size in (7, 8, 10, 14, 20))
    yield from (_with_shark(ones, place) for place in ((0, 0), (10, 10), (19, 19)))
    # Open water has billions of shortest routes, which stalls a search that marks its cells too late.
    for r, c in ((0, 0), (0, 19), (19, 0), (19, 19)):
        yield _with_shark(changed(water, {(19 - r, 19 - c): 1}), (r, c))
    yield _with_shark(water, (19, 19))
    # The most fish in one tie, and the most prey with none of it in reach.
    yield _with_shark(grid_of(20, lambda r, c: int(abs(r - 10) + abs(c - 10) == 10)), (10, 10))
    yield _with_shark(changed(ones, {(0, 1): 3, (1, 0): 3}), (0, 0))
    # A fish that is one step nearer wins from the far corner, however a program packs its keys.
    yield _with_shark(changed(water, {(0, 0): 1, (19, 18): 1, (19, 19): 2}), (9, 10))
    yield _with_shark(changed(water, {(0, 19): 1, (1, 0): 1, (19, 0): 1}), (1, 10))
    maze = frozen([[int(cell) for cell in row] for row in _MAZE.split()])
    yield from (BabySharkBoard(maze), BabySharkBoard(frozen(list(zip(*maze, strict=True))[::-1])), _shuttle())
