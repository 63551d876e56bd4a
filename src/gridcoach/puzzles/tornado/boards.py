"""The boards of `gen`, those that tornado programs are judged on, and the steps towards smaller ones."""

from collections.abc import Iterator

from gridcoach.core.errors import InputError
from gridcoach.core.grid import Grid, changed, grid_of, spiral
from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.shrinking import blanked, corners, lowered
from gridcoach.puzzles.tornado.rules import TornadoBoard


def with_empty_centre(sand: Grid) -> TornadoBoard:
    return TornadoBoard(changed(sand, {(len(sand) // 2, len(sand) // 2): 0}))


def scattered(random: SeededRandom, size: int = 5, density: float = 0.6, most: int = 200) -> TornadoBoard:
    """A seed's board is a promise, so no draw here may ever change."""
    if size % 2 == 0:
        raise InputError(_("Expected an odd size N, but found {found}.").format(found=size))
    return with_empty_centre(
        grid_of(size, lambda r, c: random.between(1, most) if random.chance(density) else 0)
    )


def varied(random: SeededRandom, size: int) -> TornadoBoard:
    """Mostly deep sand, since the smallest share of less than 100 is nothing."""
    return scattered(random, size, random.pick((0.15, 0.5, 1, 1)), random.pick((12, 120, 1000, 1000, 1000)))


def chosen(random: SeededRandom) -> Iterator[TornadoBoard]:
    for size in (3, 5, 7, 9):
        yield from (varied(random, size) for _copy in range(6))
    yield from (scattered(random, size, 1, 1000) for size in (11, 13, 21, 51, 101))
    # One heap, so that each way of moving meets each edge and corner by itself.
    bare = grid_of(5, lambda r, c: 0)
    yield from (TornadoBoard(changed(bare, {place: 1000})) for place in spiral(5)[1:])
    # Heaps just short of a grain for some share, and just enough, where nothing can make up for it.
    for amount in (9, 10, 14, 15, 19, 20, 49, 50, 99, 100):
        yield TornadoBoard(((0, amount, 0), (0, 0, 0), (0, 0, 0)))
    # No sand, and grains too few to share.
    yield from (scattered(random, size, density, 1) for size, density in ((3, 0), (9, 0), (3, 1), (31, 1)))
    # The most sand. Python needs seconds for the largest size, so one board holds all its extremes.
    yield from (with_empty_centre(grid_of(size, lambda r, c: 1000)) for size in (3, 5, 499))


def smaller(board: TornadoBoard) -> Iterator[TornadoBoard]:
    sand, rings = board.rows, board.size // 2
    # Without all rings but one, then without half of them, a quarter, and at last a single one.
    for cut in dict.fromkeys(max(1, (rings - 1) >> k) for k in range(rings.bit_length()) if rings > 1):
        yield TornadoBoard(tuple(row[cut:-cut] for row in sand[cut:-cut]))
    yield from map(with_empty_centre, corners(sand, (3, rings | 1, board.size - 2) if rings > 1 else ()))
    yield from map(TornadoBoard, blanked(sand, 0))
    yield from map(TornadoBoard, lowered(sand, 1))
