"""Standard input, output and error, as every command uses them."""

from __future__ import annotations

import io
import os
import sys
import time

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import GridcoachError, InputError, UndecidedError
from gridcoach.core.files import STANDARD_INPUT, read_bytes, shown_name
from gridcoach.core.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridcoach.core.puzzle import Puzzle
    from gridcoach.core.values import Board


class Status:
    DONE, WRONG, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
    INTERRUPTED, PIPE_CLOSED = 130, 141


def prepare_streams() -> None:
    """The same bytes on every system, in the stream's own encoding if that can hold the language."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            sample = _("nothing")
            fits = sample.encode(stream.encoding, "replace").decode(stream.encoding) == sample
            stream.reconfigure(encoding=stream.encoding if fits else "utf-8", errors="replace", newline="\n")


def tell(sentence: str) -> None:
    print(f"gridcoach: {sentence}", file=sys.stderr)


def complain(error: GridcoachError) -> int:
    tell(str(error))
    return Status.UNDECIDED if isinstance(error, UndecidedError) else Status.BAD_INPUT


def print_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)


def read_board(path: str, puzzle_name: str | None) -> tuple[Puzzle[Any], Board]:
    named = catalog.by_name(puzzle_name) if puzzle_name else None
    if path == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        tell(
            _("Paste a board, then press {keys}.").format(
                keys="Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
            )
        )
    data = read_bytes(path)
    try:
        board = catalog.parse(data, named)
    except InputError as error:
        raise InputError(error.message, error.line, shown_name(path)) from None
    puzzle = catalog.by_name(board.puzzle)
    for warning in puzzle.warnings(board):
        tell(f"{shown_name(path)}: {warning}")
    return puzzle, board


class Progress:
    """One line on a terminal's stderr. It appears only if the work lasts, and leaves no trace."""

    _FIRST_DELAY, _INTERVAL = 0.5, 0.1

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._due = self._start + self._FIRST_DELAY if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception: object) -> None:
        self._draw("")

    def deadline(self, puzzle: Puzzle[Any], seconds: float | None) -> Deadline:
        return Deadline(seconds or puzzle.default_seconds, self._show_fraction, self._hint)

    def start(self, text: str) -> None:
        """Show at once what will be silent for a while."""
        if sys.stderr.isatty():
            self._draw(text)

    def show(self, text: str) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + self._INTERVAL
            self._draw(f"{text} ({now - self._start:.0f} s)")

    def _show_fraction(self, fraction: float | None) -> None:
        self.show(_("Solving...") + ("" if fraction is None else f" {fraction:.0%}"))

    def _hint(self, sentence: str) -> None:
        self._draw("")
        tell(sentence)

    def _draw(self, text: str) -> None:
        if text or self._width:
            # Spaces erase on every console, even one that knows no escape codes.
            print(f"\r{' ' * self._width}\r{text}", end="", file=sys.stderr, flush=True)
            self._width = sum(1 if char.isascii() else 2 for char in text)
