"""The state of the practice: the folder's files, and what is to be done about each change."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.errors import InputError
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board
from gridcoach.ui.cache import Cache
from gridcoach.ui.files import File, Running, file_id
from gridcoach.ui.folder import Folder, Scan, Stamp
from gridcoach.ui.jobs import Job, Jobs

# More files than this at once are a checkout or a copy, which nobody has asked to run.
_MOST_IN_A_SAVE = 5
# Wide enough for a busy machine, a coarse file system, and a file server's own clock.
_JUST_NOW_SECONDS = 120


class Practice:
    """The watcher, the server and the judge share it. They hold `lock` to read, and `changing` to write."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.cache, self.jobs, self.lock = folder, Cache(), Jobs(), RLock()
        self.files: dict[str, File] = {}
        self.gone: dict[str, tuple[File, str | None]] = {}
        """The files that have left, each with the id of its new name, if it has one."""
        self.running: Running | None = None
        self.last_save: tuple[int, str] | None = None
        """The revision that it made, and the file's id."""
        self.revision = 0
        self.scan = folder.scan()
        for path, stamp in self.scan.sources.items():
            # What was saved while the server started is left for the first look.
            if not folder.opened < stamp.modified <= time.time():
                self._admit(File(path, stamp))

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.revision += 1

    def files_of(self, puzzle: Puzzle[Any] | None) -> list[File]:
        """The latest first."""
        files = [file for file in self.files.values() if file.puzzle is puzzle]
        return sorted(files, key=lambda file: file.stamp.modified, reverse=True)

    def is_solved(self, puzzle: Puzzle[Any]) -> bool:
        return any(file.verdict == "AC" for file in self.files_of(puzzle))

    def look(self) -> Scan:
        """Take in what has changed in the folder, and judge what was saved."""
        with self.lock:
            earlier, self.scan = {file.path: file.stamp for file in self.files.values()}, self.folder.scan()
            if self.scan.sources != earlier:
                with self.changing():
                    self._take_in(earlier, self.scan.sources)
            return self.scan

    def judge(self, file: File) -> None:
        if file.puzzle:
            self.jobs.add(Job(file.id))

    def try_board(self, file: File, board: Board) -> None:
        file.tried = None
        self.jobs.add(Job(file.id, is_trial=True, board=board))

    def assign(self, file: File, puzzle: Puzzle[Any]) -> None:
        self.cache.assign(self.folder.root / file.path, puzzle)
        self.jobs.drop(file.id)
        self.judge(self._admit(File(file.path, file.stamp)))

    def start(self, puzzle: Puzzle[Any], language: str) -> File:
        """The starter file, which is made unless it is there already."""
        path = Path(f"{puzzle.number}-{puzzle.name}", material.STARTER_FILES[language])
        if file_id(path) in self.files:
            return self.files[file_id(path)]
        self.folder.create(path, material.starter(puzzle, language))
        return self._admit(File(path, self.folder.stamp(path)))

    def _take_in(self, earlier: dict[Path, Stamp], now: dict[Path, Stamp]) -> None:
        left = {earlier[path]: self._dismiss(path) for path in earlier.keys() - now.keys()}
        saved = []
        for path, stamp in now.items():
            known = self.files.get(file_id(path))
            if known and known.stamp == stamp:
                continue
            if not known and stamp in left:
                self._rename(left[stamp], path)
                continue
            self.jobs.drop(file_id(path))
            file = self._admit(replace(known, stamp=stamp, tried=None) if known else File(path, stamp))
            # A file that was moved here keeps its old time.
            if known or abs(time.time() - stamp.modified) < _JUST_NOW_SECONDS:
                saved.append(file)
        if len(saved) <= _MOST_IN_A_SAVE:
            for file in sorted(saved, key=lambda file: file.stamp.modified):
                self.judge(file)
                self.last_save = self.revision + 1, file.id
        else:
            for file in saved:
                file.judged = None

    def _admit(self, file: File) -> File:
        whole = self.folder.root / file.path
        file.puzzle, file.verdict = self.cache.assigned(whole) or catalog.puzzle_in_path(whole), None
        if file.puzzle:
            with suppress(InputError):
                file.verdict = self.cache.verdict(file.puzzle, file.path, self.folder.read(file.path))
        self.files[file.id] = file
        self.gone.pop(file.id, None)
        return file

    def _dismiss(self, path: Path) -> File:
        file = self.files.pop(file_id(path))
        self.jobs.drop(file.id)
        self.gone[file.id] = file, None
        return file

    def _rename(self, old: File, path: Path) -> None:
        whole = self.folder.root / path
        if old.puzzle and not catalog.puzzle_in_path(whole):
            self.cache.assign(whole, old.puzzle)
        self.gone[old.id] = old, self._admit(File(path, old.stamp)).id
