"""What is remembered between starts, in the user's cache folder. Whatever is missing is found out again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from gridcoach import __version__, catalog
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.files import write_atomically
from gridcoach.core.i18n import LANGUAGES
from gridcoach.core.values import Board
from gridcoach.ui.folder import Stamp

_VERDICTS = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "UNSURE")


class Choice(NamedTuple):
    """A file's puzzle, as the learner chose it, or as an earlier name of the file gave it."""

    puzzle: BuiltIn[Any]
    is_inherited: bool = False


class Form(NamedTuple):
    """Whether a file is judged with many cases in one run: by the learner's choice, or as it last seemed."""

    has_cases: bool = False
    is_chosen: bool = False


class Cache:
    """A small file for each fact, so that two servers never lose each other's. Each is checked when read."""

    def __init__(self) -> None:
        self._folder = platformdirs.user_cache_path("gridcoach", appauthor=False) / "practice"
        self._known: dict[str, str] = {}

    def verdict(self, subject: str, path: Path, source: bytes) -> str | None:
        verdict = self._read(_verdict_key(subject, path, source))
        return verdict if verdict in _VERDICTS else None

    def keep_verdict(self, subject: str, path: Path, source: bytes, verdict: str) -> None:
        self._write(_verdict_key(subject, path, source), verdict)

    def choice(self, owner: Path | Stamp) -> Choice | None:
        name, _space, origin = self._read(_choice_key(owner)).partition(" ")
        puzzle = catalog.find(name) if name else None
        return Choice(puzzle, is_inherited=bool(origin)) if puzzle else None

    def keep_choice(self, owner: Path | Stamp, choice: Choice | None) -> None:
        """A path finds it again after a save, and a stamp after a renaming."""
        if choice != self.choice(owner):
            name = choice.puzzle.name if choice else ""
            self._write(_choice_key(owner), f"{name} inherited" if choice and choice.is_inherited else name)

    def form(self, path: Path) -> Form:
        kept = self._read(_key("form", os.fsencode(path))).split()
        return Form("many" in kept, "chosen" in kept)

    def keep_form(self, path: Path, form: Form) -> None:
        if form != self.form(path):
            words = ("many" if form.has_cases else "one", "chosen" if form.is_chosen else "told")
            self._write(_key("form", os.fsencode(path)), " ".join(words))

    def language(self) -> str | None:
        language = self._read("language")
        return language if language in LANGUAGES else None

    def keep_language(self, language: str) -> None:
        self._write("language", language)

    def failing_board(self, puzzle: BuiltIn[Any], path: Path) -> Board | None:
        with suppress(ValueError):
            board: Board = puzzle.written(self._read(_key(f"board-{puzzle.name}", os.fsencode(path))))
            return board
        return None

    def keep_failing_board(self, puzzle: BuiltIn[Any], path: Path, board: Board | None) -> None:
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


def _verdict_key(subject: str, path: Path, source: bytes) -> str:
    return _key(f"verdict-{__version__}-{subject}{path.suffix.lower()}", source)


def _choice_key(owner: Path | Stamp) -> str:
    return _key("puzzle", os.fsencode(owner if isinstance(owner, Path) else repr(owner)))


def _key(kind: str, subject: bytes) -> str:
    return f"{kind}-{hashlib.sha256(subject).hexdigest()[:32]}"
