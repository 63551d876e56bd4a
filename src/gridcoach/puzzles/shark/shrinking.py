"""Which of two shark boards is the simpler, and the steps that lead to a simpler one."""

from collections.abc import Iterator

from gridcoach.core.grid import Grid, changed, places
from gridcoach.core.shrinking import blanked, corners, without_a_row_and_column
from gridcoach.puzzles.shark.board import BLACK, CONTEST_COLOURS, RAINBOW, SharkBoard
from gridcoach.puzzles.shark.boards import board_of


def weight(board: SharkBoard) -> tuple[int, ...]:
    """A black block is the simplest, as it does nothing; a rainbow is the least simple."""
    blocks = [CONTEST_COLOURS + 1 if block == RAINBOW else block for row in board.rows for block in row]
    return board.size, len(blocks) - blocks.count(BLACK), board.colours, *blocks


def smaller(board: SharkBoard) -> Iterator[SharkBoard]:
    yield from (SharkBoard(grid, board.colours) for grid in _simpler_grids(board.rows, board.colours))
    yield board_of(board.rows)


def _simpler_grids(grid: Grid, colours: int) -> Iterator[Grid]:
    n = len(grid)
    yield from corners(grid, (n // 2, n * 3 // 4, n - 1))
    for old in range(colours, 0, -1):
        for new in (BLACK, *range(1, old)):
            yield changed(grid, {place: new for place, block in places(grid) if block == old})
        yield changed(grid, {place: block - 1 for place, block in places(grid) if block > old})
    yield from blanked(grid, BLACK)
    yield from without_a_row_and_column(grid)
    for place, block in places(grid):
        yield from (changed(grid, {place: new}) for new in (BLACK, *range(1, block or colours + 1)))
