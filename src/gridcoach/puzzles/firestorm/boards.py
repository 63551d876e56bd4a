"""The boards of `gen`, and those that firestorm programs are judged on."""

from collections.abc import Iterator

from gridcoach.core.grid import grid_of
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.firestorm.rules import FirestormBoard


def scattered(
    random: SeededRandom, size: int = 3, rounds: int = 3, density: float = 0.8, most: int = 9
) -> FirestormBoard:
    """A seed's board is a promise, so no draw here may ever change."""
    ice = grid_of(2**size, lambda r, c: random.between(1, most) if random.chance(density) else 0)
    return FirestormBoard(ice, tuple(random.between(0, size) for _round in range(rounds)))


def varied(random: SeededRandom, size: int, most_rounds: int) -> FirestormBoard:
    """Thin ice, so that cells run out and lumps break up while the game lasts."""
    rounds = random.between(1, most_rounds)
    most = random.pick((1, 2, rounds + 1, min(100, 3 * rounds), 100))
    return scattered(random, size, rounds, random.pick((0.2, 0.5, 0.7, 0.85, 0.95, 1)), most)


def lasting(random: SeededRandom, size: int, rounds: int) -> FirestormBoard:
    """Cells run out all through the game, yet ice is left at its end, so every level tells on the answer."""
    return scattered(random, size, rounds, 0.9, min(100, rounds))


def _islands(random: SeededRandom, size: int) -> FirestormBoard:
    """Many lumps outlast the one level, a single empty cell or a corner apart."""
    return scattered(random, size, 1, 0.5, 100)


def _two_lumps(size: int) -> FirestormBoard:
    """The larger lump has less ice, comes last, and is one step across the edge from the other."""
    ice = grid_of(2**size, lambda r, c: 100 if r == 0 and c > 0 else 2 if r == 2**size - 1 else 0)
    return FirestormBoard(ice, (0,))


def chosen(random: SeededRandom) -> Iterator[FirestormBoard]:
    for size in (2, 3, 4, 5, 6):
        yield from (varied(random, size, 8 if size < 4 else 12) for _copy in range(16 if size < 5 else 3))
        yield from (FirestormBoard(scattered(random, size).rows, (level,)) for level in range(size + 1))
        yield from (lasting(random, size, rounds) for rounds in (4, 12, 10 * size))
        yield from (_islands(random, size) for _copy in range(4 if size < 5 else 1))
        yield _two_lumps(size)
    # A search that starts on the empty corner would join two lumps.
    yield FirestormBoard(grid_of(4, lambda r, c: 2 * (r + c == 1)), (0,))
    # Every pair of levels in a row, in case a program merges turns.
    pairs = tuple(level for first in range(7) for second in range(first, 7) for level in (first, second))
    yield FirestormBoard(lasting(random, 6, len(pairs)).rows, pairs)
    # No ice; the largest sum and lump; the most lumps; the longest way through one lump.
    yield from (FirestormBoard(grid_of(n, lambda r, c: 0), (1,)) for n in (4, 64))
    yield FirestormBoard(grid_of(64, lambda r, c: 100), (0,))
    yield FirestormBoard(grid_of(64, lambda r, c: 100 * ((r + c) % 2)), (1,))
    yield FirestormBoard(grid_of(64, lambda r, c: 2 * (r % 2 == 0 or c == (63 if r % 4 == 1 else 0))), (0,))
    # The most levels: where the last one still counts, where the ice is gone long before, and the most work.
    yield FirestormBoard(grid_of(16, lambda r, c: 100), (0,) * 999 + (3,))
    yield scattered(random, 2, 1000, 1, 100)
    yield scattered(random, 6, 1000, 0.99, 100)
