"""The boards of `gen`. A seed's board is a promise, so no draw here may ever change."""

from collections.abc import Sequence

from gridcoach.core.knobs import Knobs, count, share
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Place
from gridcoach.puzzles.border.board import CAPITALS, CONTEST_SIZE, MAX_SIZE, BorderBoard
from gridcoach.puzzles.border.rules import NO_ANIMAL, Side, regions, side_between

FAMILIES = {"random": ("colours", "density"), "solvable": ("colours", "density")}
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_FLIPS_PER_CELL = 12


def generate(size: int | None, seed: int, knobs: Knobs) -> BorderBoard:
    family, random = knobs.family_among(FAMILIES), SeededRandom(seed)
    n = count("size", size, CONTEST_SIZE, MAX_SIZE)
    letters = CAPITALS[: count("species", knobs.colours, 3, len(CAPITALS))]
    density = share("density", knobs.density, 0.4)
    return (solvable if family == "solvable" else scattered)(random, n, letters, density)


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
