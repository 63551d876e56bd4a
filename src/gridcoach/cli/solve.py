"""`gridcoach solve`."""

from __future__ import annotations

import gc
import sys

from gridcoach.cli.streams import Progress, Status, complain, read_board
from gridcoach.core.errors import GridcoachError, UndecidedError
from gridcoach.core.files import STANDARD_INPUT, shown_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace


def run(options: Namespace) -> int:
    return solve_files(options.files, options.puzzle, options.time_limit)


def solve_files(paths: list[str], puzzle_name: str | None = None, seconds: float | None = None) -> int:
    """A bad file does not stop the others. The first failure gives the exit status."""
    # Loading numba or building clauses makes many objects and no cycles: collecting often is wasted time.
    gc.set_threshold(1_000_000)
    status = Status.DONE
    for path in paths or [STANDARD_INPUT]:
        try:
            _solve_file(path, puzzle_name, seconds)
        except GridcoachError as error:
            failure = complain(error)
            status = status or failure
    gc.freeze()  # Spares the last collection, at exit.
    return status


def _solve_file(path: str, puzzle_name: str | None, seconds: float | None) -> None:
    puzzle, board = read_board(path, puzzle_name)
    try:
        with Progress() as progress:
            answer = puzzle.solve(board, progress.deadline(puzzle, seconds))
    except UndecidedError as error:
        raise UndecidedError(f"{shown_name(path)}: {error}") from None
    sys.stdout.write(str(answer))
    sys.stdout.flush()
