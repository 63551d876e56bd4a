"""The puzzles by name, and which puzzle a text is. Only this file knows them all."""

from __future__ import annotations

from itertools import chain, islice

from gridcoach.core.errors import InputError
from gridcoach.core.files import refuse_oversized
from gridcoach.core.i18n import _
from gridcoach.core.reading import board_lines
from gridcoach.core.text import quoted
from gridcoach.puzzles.border import Border
from gridcoach.puzzles.shark import Shark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridcoach.core.puzzle import Puzzle
    from gridcoach.core.values import Board

PUZZLES: tuple[Puzzle[Any], ...] = (Shark(), Border())


def find(name: str | int) -> Puzzle[Any] | None:
    return next(
        (puzzle for puzzle in PUZZLES if str(name).lower() in (puzzle.name, str(puzzle.number))), None
    )


def by_name(name: str | int) -> Puzzle[Any]:
    if found := find(name):
        return found
    names = ", ".join(f"{puzzle.name} ({puzzle.number})" for puzzle in PUZZLES)
    message = _("Expected a puzzle, one of {names}, but found {found}.")
    raise InputError(message.format(names=names, found=quoted(str(name))))


def parse(data: str | bytes, puzzle: Puzzle[Any] | None = None) -> Board:
    refuse_oversized(len(data))
    lines = board_lines(data)
    opening = list(islice(lines, 2))
    second_word = [*opening[0][1][:2], *opening[-1][1][:1]][1]
    likely = next(each for each in PUZZLES if each.recognises(second_word))
    try:
        board: Board = (puzzle or likely).parse(chain(opening, lines))
    except InputError as error:
        if puzzle in (None, likely):
            raise
        hint = _("This looks like a board of {name}.").format(name=likely.name)
        raise InputError(f"{error.message} {hint}", error.line) from None
    return board
