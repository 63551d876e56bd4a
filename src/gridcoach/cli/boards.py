"""Read a board from the file that the user names."""

import os
import sys
from typing import Any

from gridcoach import catalog
from gridcoach.cli.status import tell
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.files import STANDARD_INPUT, read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.values import Board


def read_board(path: str, puzzle_name: str | None, cases: bool = False) -> tuple[BuiltIn[Any], Board]:
    named = catalog.by_name(puzzle_name) if puzzle_name else None
    if path == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
        tell(_("Paste a board, then press {keys}.").format(keys=keys))
    data, name = read_bytes(path), shown_name(path)
    try:
        reading = (catalog.read_cases if cases else catalog.read)(data, named)
    except catalog.AmbiguousBoardError as error:
        raise InputError(f"{error} " + _("Name one with --puzzle."), source=name) from None
    except InputError as error:
        raise InputError(error.message, error.line, name) from None
    for line, warning in reading.warnings:
        tell(f"{name}:{line}: {warning}" if line else f"{name}: {warning}")
    return reading.puzzle, reading.board
