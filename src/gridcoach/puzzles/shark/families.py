"""The boards of `gen`. A seed's board is a promise, so no draw here may ever change."""

from collections.abc import Callable

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.knobs import Knobs, count, share
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.shark.board import (
    BLACK,
    CONTEST_COLOURS,
    MAX_COLOURS,
    MAX_SIZE,
    RAINBOW,
    Grid,
    SharkBoard,
)

FAMILIES = {
    "random": ("colours", "black", "rainbow"),
    "patches": ("colours", "black", "rainbow"),
    "checkerboard": ("colours",),
}
DEFAULT_SIZE, DEFAULT_SHARE = 6, 0.1


def generate(size: int | None, seed: int, knobs: Knobs) -> SharkBoard:
    family, random = knobs.family_among(FAMILIES), SeededRandom(seed)
    n = count("size", size, DEFAULT_SIZE, MAX_SIZE)
    colours = count("colours", knobs.colours, 2 if family == "checkerboard" else CONTEST_COLOURS, MAX_COLOURS)
    if family == "checkerboard":
        return SharkBoard(grid_of(n, lambda r, c: 1 + (r + c) % colours), colours)
    black = share("black", knobs.black, min(DEFAULT_SHARE, 1 - (knobs.rainbow or 0)))
    rainbow = share("rainbow", knobs.rainbow, min(DEFAULT_SHARE, 1 - black))
    if black + rainbow > 1 + 1e-9:
        raise InputError(_("The shares of black and rainbow blocks add up to more than 1."))
    grid = scattered(random, n, colours, black, rainbow)
    return SharkBoard(smeared(random, grid, 0.6) if family == "patches" else grid, colours)


def grid_of(n: int, block_at: Callable[[int, int], int]) -> Grid:
    return tuple([tuple([block_at(r, c) for c in range(n)]) for r in range(n)])


def scattered(random: SeededRandom, n: int, colours: int, black: float, rainbow: float) -> Grid:
    fraction, special = random.fraction, black + rainbow
    cells = [
        BLACK
        if (roll := fraction()) < black
        else RAINBOW
        if roll < special
        else 1 + int(fraction() * colours)
        for _cell in range(n * n)
    ]
    return tuple([tuple(cells[at : at + n]) for at in range(0, n * n, n)])


def smeared(random: SeededRandom, grid: Grid, strength: float) -> Grid:
    """Some cells copy the one above or to the left, which makes larger groups and walls."""
    rows = [list(row) for row in grid]
    for r, row in enumerate(rows):
        for c in range(len(row)):
            roll = random.fraction()
            if roll < strength / 2 and r:
                row[c] = rows[r - 1][c]
            elif roll < strength and c:
                row[c] = row[c - 1]
    return tuple(map(tuple, rows))
