"""Steps from a board of seats towards a simpler one."""

from collections.abc import Iterator

from gridcoach.core.grid import Grid
from gridcoach.puzzles.seats.boards import filled_up
from gridcoach.puzzles.seats.rules import SeatsBoard

_SMALLEST = 3


def weight(board: SeatsBoard) -> tuple[int, ...]:
    """The simplest board has its pupils sit down in the order of their numbers, and like the lowest ones."""
    out_of_order = sum(row[0] != number for number, row in enumerate(board.rows, 1))
    return board.size, out_of_order, *(pupil for row in board.rows for pupil in row)


def smaller(board: SeatsBoard) -> Iterator[SeatsBoard]:
    rows, n = board.rows, board.size
    for size in sorted({_SMALLEST, max(_SMALLEST, n // 2), max(_SMALLEST, n - 1)} - {n}):
        left_out = len(rows) - size * size
        for at in range(0, size * size + 1, size):
            kept = rows[:at] + rows[at + left_out :]
            yield _renumbered(kept, sorted(row[0] for row in kept))
    yield _renumbered(rows, [row[0] for row in rows])
    yield SeatsBoard(tuple((pupil, *sorted(liked)) for pupil, *liked in rows))
    everyone = range(1, len(rows) + 1)
    span = len(rows)
    while span > 1:
        span = (span + 1) // 2
        for at in range(0, len(rows), span):
            plain = (filled_up(row[0], [], everyone) for row in rows[at : at + span])
            yield SeatsBoard((*rows[:at], *plain, *rows[at + span :]))
    for at, (pupil, *liked) in enumerate(rows):
        for dropped in liked:
            row = filled_up(pupil, [each for each in liked if each != dropped], everyone)
            yield SeatsBoard((*rows[:at], (pupil, *sorted(row[1:])), *rows[at + 1 :]))


def _renumbered(rows: Grid, pupils: list[int]) -> SeatsBoard:
    """These pupils become 1, 2, 3 and so on. Whoever liked someone who is gone likes a latecomer instead."""
    numbers = {pupil: number for number, pupil in enumerate(pupils, 1)}
    latecomers = [numbers[row[0]] for row in reversed(rows)]
    return SeatsBoard(
        tuple(
            filled_up(numbers[pupil], [numbers[each] for each in liked if each in numbers], latecomers)
            for pupil, *liked in rows
        )
    )
