"""The public functions. `docs/api.md` is their manual."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any, overload

from gridcoach import catalog
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError as GridcoachError
from gridcoach.core.errors import InputError, UndecidedError
from gridcoach.core.text import decode
from gridcoach.core.values import Answer, Board, Fault
from gridcoach.puzzles.border.board import BorderAnswer, BorderBoard
from gridcoach.puzzles.shark.board import SharkAnswer, SharkBoard


def parse(text: str | bytes, puzzle: str | int | None = None) -> SharkBoard | BorderBoard | Any:
    """Read a board, telling the puzzle from the text unless it is named. Raises `InputError`."""
    _require("text", text, str | bytes | bytearray, "str or bytes")
    try:
        return catalog.read(text, None if puzzle is None else catalog.by_name(puzzle)).board
    except catalog.AmbiguousBoardError as error:
        raise InputError(f"{error} Name one, as in parse(text, puzzle).") from None


@overload
def solve(board: SharkBoard, *, time_limit: float | None = ...) -> SharkAnswer: ...
@overload
def solve(board: BorderBoard, *, time_limit: float | None = ...) -> BorderAnswer: ...
@overload
def solve(board: Board, *, time_limit: float | None = ...) -> Answer: ...
def solve(board: Board, *, time_limit: float | None = None) -> Answer:
    """A right answer. Raises `UndecidedError` after `time_limit` seconds."""
    with _solving(board, time_limit) as (puzzle, deadline):
        return puzzle.solve(board, deadline)


def check(board: Board, output: str | bytes | Answer, *, time_limit: float | None = None) -> Fault | None:
    """Why the output is wrong, or None if it is right. Raises `UndecidedError` as `solve` does."""
    _require("output", output, str | bytes | bytearray | Answer, "str, bytes or an Answer")
    with _solving(board, time_limit) as (puzzle, deadline):
        return puzzle.check(board, decode(str(output) if isinstance(output, Answer) else output), deadline)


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
    **options: float | None,
) -> SharkBoard | BorderBoard | Any:
    """The board that `gridcoach gen` prints for the same options. Raises `InputError`."""
    named = {"size": size, "colours": colours, "density": density, "black": black, "rainbow": rainbow}
    return catalog.by_name(puzzle).generate(seed, family, named | options)


@contextmanager
def _solving(board: Board, time_limit: float | None) -> Iterator[tuple[BuiltIn[Any], Deadline]]:
    _require("board", board, Board, "a Board, as parse() and generate() give")
    _require("time_limit", time_limit, Real | None, "a number of seconds")
    puzzle = catalog.by_name(board.puzzle)
    try:
        yield puzzle, Deadline(puzzle.default_seconds if time_limit is None else time_limit)
    except UndecidedError as error:
        raise UndecidedError(f"{error} Pass a larger time_limit.") from None


def _require(name: str, value: object, kinds: Any, expected: str) -> None:
    if not isinstance(value, kinds):
        raise InputError(f"Expected {name} to be {expected}, but found {type(value).__name__}.")
