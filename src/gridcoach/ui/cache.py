"""What is remembered between starts, in the user's cache folder. Whatever is missing is found out again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from gridcoach import __version__, catalog
from gridcoach.core.errors import InputError
from gridcoach.core.files import write_atomically
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board

_VERDICTS = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE")


class Cache:
    """A small file for each fact, so that two servers never lose each other's. Each is checked when read."""

    def __init__(self) -> None:
        self._folder = platformdirs.user_cache_path("gridcoach", appauthor=False) / "practice"
        self._known: dict[str, str] = {}

    def verdict(self, puzzle: Puzzle[Any], path: Path, source: bytes) -> str | None:
        verdict = self._read(_verdict_key(puzzle, path, source))
        return verdict if verdict in _VERDICTS else None

    def keep_verdict(self, puzzle: Puzzle[Any], path: Path, source: bytes, verdict: str) -> None:
        self._write(_verdict_key(puzzle, path, source), verdict)

    def assigned(self, path: Path) -> Puzzle[Any] | None:
        name = self._read(_key("puzzle", os.fsencode(path)))
        return catalog.find(name) if name else None

    def assign(self, path: Path, puzzle: Puzzle[Any]) -> None:
        self._write(_key("puzzle", os.fsencode(path)), puzzle.name)

    def failing_board(self, puzzle: Puzzle[Any], path: Path) -> Board | None:
        with suppress(ValueError):
            board: Board = puzzle.written(self._read(_key(f"board-{puzzle.name}", os.fsencode(path))))
            return board
        return None

    def keep_failing_board(self, puzzle: Puzzle[Any], path: Path, board: Board | None) -> None:
        self._write(_key(f"board-{puzzle.name}", os.fsencode(path)), str(board or ""))

    def _read(self, key: str) -> str:
        if key not in self._known:
            with suppress(OSError):
                self._known[key] = (self._folder / key).read_text(encoding="utf-8", errors="replace")
        return self._known.get(key, "")

    def _write(self, key: str, text: str) -> None:
        self._known[key] = text
        with suppress(OSError, InputError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(str(self._folder / key), text, force=True)


def _verdict_key(puzzle: Puzzle[Any], path: Path, source: bytes) -> str:
    return _key(f"verdict-{__version__}-{puzzle.name}{path.suffix.lower()}", source)


def _key(kind: str, subject: bytes) -> str:
    return f"{kind}-{hashlib.sha256(subject).hexdigest()[:32]}"
