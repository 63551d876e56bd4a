"""The boards of `gen`, those that rain programs are judged on, and the steps towards smaller ones."""

from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.grid import grid_of
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.shrinking import blanked, corners, lowered, shortened, without_a_row_and_column
from gridcoach.puzzles.rain.rules import DIRECTIONS, RainBoard


def scattered(
    random: SeededRandom, size: int = 5, rounds: int = 3, density: float = 0.6, most: int = 9
) -> RainBoard:
    """A seed's board is a promise, so no draw here may ever change."""
    water = grid_of(size, lambda r, c: random.between(1, most) if random.chance(density) else 0)
    return RainBoard(water, _commands(random, rounds, 1, size))


def _commands(random: SeededRandom, count: int, least: int, most: int) -> tuple[tuple[int, int], ...]:
    return tuple((random.between(1, 8), random.between(least, most)) for _command in range(count))


def varied(random: SeededRandom, size: int, most_rounds: int) -> RainBoard:
    """Shallow water, since the sum shows where a cloud went only where some cells run out."""
    water = scattered(random, size, 0, random.pick((0.3, 0.6, 0.8, 1)), random.pick((2, 3, 5, 9, 100))).rows
    return RainBoard(water, _commands(random, random.between(1, most_rounds), 1, random.pick((size, 50))))


def chosen(random: SeededRandom) -> Iterator[RainBoard]:
    for size in (2, 3, 4, 5, 6, 7, 10):
        yield from (varied(random, size, 3 if size < 5 else 12) for _copy in range(5))
    # Each direction: one cell, exactly round the board, and the farthest, which goes round many times.
    for direction in DIRECTIONS:
        commands = ((direction, 1), (direction, 7), (direction, 50), (direction, 1))
        yield replace(scattered(random, 7, most=5), commands=commands)
    yield RainBoard(scattered(random, 3).rows, tuple((direction, 50) for direction in DIRECTIONS))
    # No water, too little for a cloud, just enough, and the most. On 2 × 2 all is wet, so the clouds end.
    for amount in (0, 1, 2, 100):
        yield from (_level(size, amount, _commands(random, 3, 1, 50)) for size in (2, 3))
    yield _level(50, 0, ((2, 1), (6, 50)))
    # The most commands, on boards that fill up, and on the largest that keep some cells without water.
    yield from (_level(size, 100, _commands(random, 100, 1, 50)) for size in (2, 4, 7))
    yield from (scattered(random, size, rounds, 0.3, 5) for size, rounds in ((20, 100), (49, 9), (50, 9)))
    # The most work: nearly every cell has a cloud in every other command, or half of them in each.
    yield _level(50, 100, _commands(random, 100, 48, 50))
    yield replace(scattered(random, 50, 0, 0.5, 100), commands=_commands(random, 100, 40, 50))


def _level(size: int, amount: int, commands: tuple[tuple[int, int], ...]) -> RainBoard:
    return RainBoard(grid_of(size, lambda r, c: amount), commands)


def smaller(board: RainBoard) -> Iterator[RainBoard]:
    water, commands, size = board.rows, board.commands, board.size
    yield from (RainBoard(water, fewer) for fewer in shortened(commands))
    yield from (RainBoard(part, commands) for part in corners(water, (2, 3, size // 2, size - 1)))
    yield RainBoard(water, tuple((direction, (distance - 1) % size + 1) for direction, distance in commands))
    yield from (RainBoard(simpler, commands) for simpler in blanked(water, 0))
    yield from (RainBoard(water, simpler) for simpler in lowered(commands, 1))
    yield from (RainBoard(simpler, commands) for simpler in lowered(water, 1))
    if size <= 6:
        yield from (RainBoard(part, commands) for part in without_a_row_and_column(water))
