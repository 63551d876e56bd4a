"""The public functions. `docs/api.md` is their manual."""

from typing import cast, overload

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.knobs import Knobs
from gridcoach.core.text import decode
from gridcoach.core.values import Answer, Board, Fault
from gridcoach.puzzles.border.board import BorderAnswer, BorderBoard
from gridcoach.puzzles.shark.board import SharkAnswer, SharkBoard


def parse(text: str | bytes, puzzle: str | int | None = None) -> SharkBoard | BorderBoard:
    """Read a board, telling the puzzle from the text unless it is named. Raises `InputError`."""
    return _known(catalog.parse(text, None if puzzle is None else catalog.by_name(puzzle)))


@overload
def solve(board: SharkBoard, *, time_limit: float | None = ...) -> SharkAnswer: ...
@overload
def solve(board: BorderBoard, *, time_limit: float | None = ...) -> BorderAnswer: ...
def solve(board: Board, *, time_limit: float | None = None) -> Answer:
    """A right answer. Raises `UndecidedError` after `time_limit` seconds."""
    return catalog.by_name(board.puzzle).solve(board, _deadline(board, time_limit))


def check(board: Board, output: str | bytes | Answer, *, time_limit: float | None = None) -> Fault | None:
    """Why the output is wrong, or None if it is right. Raises `UndecidedError` as `solve` does."""
    text = decode(str(output) if isinstance(output, Answer) else output)
    return catalog.by_name(board.puzzle).check(board, text, _deadline(board, time_limit))


def generate(
    puzzle: str | int,
    size: int | None = None,
    *,
    seed: int = 0,
    family: str | None = None,
    colours: int | None = None,
    density: float | None = None,
    black: float | None = None,
    rainbow: float | None = None,
) -> SharkBoard | BorderBoard:
    """The board that `gridcoach gen` prints for the same options. Raises `InputError`."""
    return _known(
        catalog.by_name(puzzle).generate(size, seed, Knobs(family, colours, density, black, rainbow))
    )


def _deadline(board: Board, time_limit: float | None) -> Deadline:
    return Deadline(catalog.by_name(board.puzzle).default_seconds if time_limit is None else time_limit)


def _known(board: Board) -> SharkBoard | BorderBoard:
    return cast("SharkBoard | BorderBoard", board)
