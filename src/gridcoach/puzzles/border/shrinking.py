"""Which of two border boards is the simpler, and the steps that lead to a simpler one."""

from collections.abc import Iterator

from gridcoach.puzzles.border.board import CAPITALS, BorderBoard, species_of
from gridcoach.puzzles.border.checker import NO_ANIMAL


def weight(board: BorderBoard) -> tuple[int, ...]:
    cells = "".join(board.rows)
    return board.size, len(cells) - cells.count(NO_ANIMAL), len(set(cells)), *cells.encode()


def smaller(board: BorderBoard) -> Iterator[BorderBoard]:
    n, rows, species = board.size, board.rows, species_of(board)
    cells = [(r, c) for r in range(n) for c in range(n)]
    for r, c in cells:
        yield BorderBoard(tuple(row[:c] + row[c + 1 :] for row in rows[:r] + rows[r + 1 :]))
    letters = NO_ANIMAL + CAPITALS[: len(species)]
    for old in species:
        for new in letters:
            yield BorderBoard(tuple(row.replace(old, new) for row in rows))
            yield BorderBoard(tuple(row.translate({ord(old): new, ord(new): old}) for row in rows))
    for new in letters:
        for r, c in cells:
            yield BorderBoard((*rows[:r], rows[r][:c] + new + rows[r][c + 1 :], *rows[r + 1 :]))
