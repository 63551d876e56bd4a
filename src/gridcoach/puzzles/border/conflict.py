"""Why a board has no fence: a set of its animals that is impossible by itself, with none to spare."""

from collections.abc import Collection

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import UndecidedError
from gridcoach.core.grid import Place
from gridcoach.puzzles.border.checker import NO_ANIMAL
from gridcoach.puzzles.border.solving import any_fence

# One hard question must not use up the time of all the easy ones.
_FIRST_SHARE_OF_TIME = 1 / 30


def only(rows: tuple[str, ...], kept: Collection[Place]) -> tuple[str, ...]:
    cells = [[NO_ANIMAL] * len(rows) for _row in rows]
    for r, c in kept:
        cells[r][c] = rows[r][c]
    return tuple(map("".join, cells))


def conflict(rows: tuple[str, ...], deadline: Deadline) -> tuple[list[Place], bool]:
    """The animals, and whether there was time to prove that each one is needed.

    Taking animals away never makes a fence harder to find. So one that is needed stays needed.
    """
    kept = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != NO_ANIMAL}
    needed: set[Place] = set()
    chunk, patience, by_rows = len(kept) // 2, deadline.left * _FIRST_SHARE_OF_TIME, True
    while kept != needed and deadline.left > 0:
        # Bands of rows and of columns in turn close in on a conflict, which is usually in one place.
        doubtful = sorted(kept - needed, key=lambda place: place if by_rows else place[::-1])
        before = len(kept)
        for at in range(0, len(doubtful), chunk):
            rest = kept.difference(doubtful[at : at + chunk])
            try:
                if any_fence(only(rows, rest), deadline.part(patience)) is None:
                    kept = rest
                elif chunk == 1:
                    needed.add(doubtful[at])
            except UndecidedError:
                if deadline.left <= 0:
                    break
        if chunk == 1 and len(kept) == before:
            patience *= 2
        chunk, by_rows = max(1, min(chunk, len(kept)) // 2), not by_rows
    return sorted(kept), kept == needed
