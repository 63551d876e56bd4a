"""The boards of `gen`. A seed's board is a promise, so no draw here may ever change."""

from collections.abc import Callable
from functools import partial

from gridcoach.core.errors import InputError
from gridcoach.core.grid import Grid, grid_of
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.shark.board import BLACK, CONTEST_COLOURS, MAX_COLOURS, MAX_SIZE, RAINBOW, SharkBoard

DEFAULT_SIZE, DEFAULT_SHARE = 6, 0.1
OPTIONS = (
    Option("size", 1, MAX_SIZE, N_("the size N")),
    Option("colours", 1, MAX_COLOURS, N_("the number of colours"), aliases=("colors",)),
    Option("black", 0, 1.0, N_("the share of black blocks (0.1)")),
    Option("rainbow", 0, 1.0, N_("the share of rainbows (0.1)")),
)


def _random(
    random: SeededRandom,
    size: int = DEFAULT_SIZE,
    colours: int = CONTEST_COLOURS,
    black: float | None = None,
    rainbow: float | None = None,
    smear: float = 0,
) -> SharkBoard:
    black = min(DEFAULT_SHARE, 1 - (rainbow or 0)) if black is None else black
    rainbow = min(DEFAULT_SHARE, 1 - black) if rainbow is None else rainbow
    if black + rainbow > 1 + 1e-9:
        raise InputError(_("The shares of black and rainbow blocks add up to more than 1."))
    grid = scattered(random, size, colours, black, rainbow)
    return SharkBoard(smeared(random, grid, smear) if smear else grid, colours)


def _checkerboard(random: SeededRandom, size: int = DEFAULT_SIZE, colours: int = 2) -> SharkBoard:
    return SharkBoard(grid_of(size, lambda r, c: 1 + (r + c) % colours), colours)


FAMILIES: dict[str, Callable[..., SharkBoard]] = {
    "random": _random,
    "patches": partial(_random, smear=0.6),
    "checkerboard": _checkerboard,
}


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
