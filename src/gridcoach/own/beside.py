"""The right steps of one of our puzzles, to stand beside a program's own."""

from typing import Any

from gridcoach import catalog
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.cases import as_batch
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.scene import Story
from gridcoach.core.simulation import MAX_CELLS_SHOWN, Simulation

_MOST_STAGES = 8


def story_beside(puzzle: BuiltIn[Any], text: str, rounds: range, case: int) -> Story:
    """Of as many of the rounds as a story can hold. Raises `InputError` if the input is not the puzzle's."""
    try:
        board = catalog.read(text, puzzle).board
    except InputError as error:
        try:
            board = as_batch(catalog.read_cases(text, puzzle).board).cases[max(0, case - 1)]
        except (InputError, IndexError):
            raise error from None
    deadline = Deadline(puzzle.default_seconds)
    if not isinstance(puzzle, Simulation):
        return puzzle.explain(board, None, deadline)
    rounds = rounds[: max(1, MAX_CELLS_SHOWN // (_MOST_STAGES * board.size**2))]
    try:
        return puzzle.explain(board, rounds, deadline)
    except InputError:
        # The program plays more rounds than the game has, so there is only the game's end to show.
        whole = puzzle.explain(board, None, deadline)
        return puzzle.story(whole.chapters[-1:])
