"""A smaller board on which the same rule fails."""

from collections.abc import Callable
from typing import Any

from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board

_MOST_TRIES = 120


def smallest(puzzle: Puzzle[Any], board: Board, fails: Callable[[Board], bool]) -> Board:
    tried = {board}
    while len(tried) < _MOST_TRIES:
        weight = puzzle.weight(board)
        for other in puzzle.smaller(board):
            if other not in tried and puzzle.weight(other) < weight and puzzle.within_limits(other):
                tried.add(other)
                if fails(other):
                    board = other
                    break
                if len(tried) >= _MOST_TRIES:
                    return board
        else:
            break
    return board
