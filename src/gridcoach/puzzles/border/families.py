"""The boards of `gen`. A seed's board is a promise, so no draw here may ever change."""

from collections.abc import Callable, Sequence

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_
from gridcoach.core.options import Option
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.border.board import CAPITALS, CONTEST_SIZE, MAX_SIZE, BorderBoard
from gridcoach.puzzles.border.checker import NO_ANIMAL, Side, regions, side_between

OPTIONS = (
    Option("size", 1, MAX_SIZE, N_("the size N")),
    Option("colours", 1, len(CAPITALS), N_("the number of species"), aliases=("species",)),
    Option("density", 0, 1.0, N_("the share of cells with an animal")),
)
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_FLIPS_PER_CELL = 12


def _family(make: Callable[[SeededRandom, int, str, float], BorderBoard]) -> Callable[..., BorderBoard]:
    return lambda random, size=CONTEST_SIZE, colours=3, density=0.4: make(
        random, size, CAPITALS[:colours], density
    )


def scattered(random: SeededRandom, n: int, letters: str, density: float) -> BorderBoard:
    return populated(random, n, [[(r, c)] for r in range(n) for c in range(n)], letters, density)


def solvable(random: SeededRandom, n: int, letters: str, density: float) -> BorderBoard:
    """Draw a fence first, then give each of its regions one species."""
    while True:
        parts = list(regions(n, _wandering_fence(random, n, min(n, len(letters)))))
        if len(parts) > 1 or n == 1:
            return populated(random, n, parts, letters, density)


def populated(
    random: SeededRandom, n: int, parts: Sequence[Sequence[Place]], letters: str, density: float
) -> BorderBoard:
    """One species for each part. The two largest always get an animal: the contest promises two species."""
    cells = [[NO_ANIMAL] * n for _row in range(n)]
    in_turn = random.shuffled(letters)
    for index, part in enumerate(sorted(random.shuffled(parts), key=len, reverse=True)):
        letter = in_turn[index] if index < len(letters) else random.pick(letters)
        sure = random.pick(part) if index < 2 else None
        for r, c in part:
            if random.chance(density) or (r, c) == sure:
                cells[r][c] = letter
    return BorderBoard(tuple(map("".join, cells)))


def _wandering_fence(random: SeededRandom, n: int, bands: int) -> set[Side]:
    """Start from a snake between level bands, and move cells across it wherever it stays one path."""
    shore = [[r == 0 or c == n + 1 for c in range(n + 2)] for r in range(n + 2)]
    for r in range(n):
        shore[r + 1][1 : n + 1] = [r * bands // n % 2 == 0] * n
    for _flip in range(_FLIPS_PER_CELL * n * n):
        r, c = random.between(1, n), random.between(1, n)
        ring = [shore[r + down][c + right] for down, right in _RING]
        if sum(ring[at] != ring[at - 1] for at in range(8)) == 2 and len(set(ring[::2])) == 2:
            shore[r][c] = not shore[r][c]
    pairs = [
        pair for i in range(n) for j in range(n - 1) for pair in (((i, j), (i, j + 1)), ((j, i), (j + 1, i)))
    ]
    return {side_between(a, b) for a, b in pairs if shore[a[0] + 1][a[1] + 1] != shore[b[0] + 1][b[1] + 1]}


FAMILIES = {"random": _family(scattered), "solvable": _family(solvable)}
