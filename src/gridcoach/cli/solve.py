"""`gridcoach solve`."""

import sys
from argparse import Namespace
from typing import Any

from gridcoach.cli.boards import read_board
from gridcoach.cli.status import Status, complain
from gridcoach.cli.status_line import StatusLine
from gridcoach.core.errors import GridcoachError, UndecidedError
from gridcoach.core.files import STANDARD_INPUT, shown_name
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.puzzle import Puzzle


def run(options: Namespace) -> int:
    """A bad file does not stop the others. The first failure gives the exit status."""
    status = Status.DONE
    for path in options.files or [STANDARD_INPUT]:
        try:
            _solve_file(path, options.puzzle, options.time_limit, options.cases)
        except GridcoachError as error:
            failure = complain(error)
            status = status or failure
    return status


def _solve_file(path: str, puzzle_name: str | None, seconds: float | None, cases: bool) -> None:
    try:
        with StatusLine() as line:
            puzzle, board = read_board(path, puzzle_name, cases)
            solver: Puzzle[Any] = ManyCases(puzzle) if cases else puzzle
            answer = solver.solve(board, line.deadline(puzzle, seconds))
    except UndecidedError as error:
        raise UndecidedError(f"{shown_name(path)}: {error}") from None
    sys.stdout.write(str(answer))
    sys.stdout.flush()
