"""The state of the practice: the folder's files, and what is to be done about each change."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import RLock
from typing import Any

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.values import Board
from gridcoach.run.other_languages import advice_on_language
from gridcoach.ui.cache import Cache, Choice, Form
from gridcoach.ui.files import File, Running, file_id
from gridcoach.ui.folder import Folder, Scan, Stamp
from gridcoach.ui.jobs import Job, Jobs, Tracing
from gridcoach.ui.language import Language
from gridcoach.ui.problems import ProblemFolder

# More files than this at once are a checkout or a copy, which nobody has asked to run.
_MOST_IN_A_SAVE = 5
# Wide enough for a busy machine, a coarse file system, and a file server's own clock.
_JUST_NOW_SECONDS = 120
# Many editors save by removing a file and writing another. Only one that stays away has left.
_ABSENCE_SECONDS = 0.2


@dataclass
class Gone:
    """A file that has left its path. Its stamp tells it again, there or under another name."""

    file: File
    unfinished: list[Job]
    new_id: str | None = None


class Practice:
    """The watcher, the server and the judge share it. They hold `lock` to read, and `changing` to write."""

    def __init__(self, folder: Folder, language: str | None = None) -> None:
        self.folder, self.cache, self.jobs, self.lock = folder, Cache(), Jobs(), RLock()
        # A report is worded as it is made, so one that is under way would be in both languages.
        self.language = Language(self.cache, language, on_change=self.jobs.restart)
        self.files: dict[str, File] = {}
        self.gone: dict[str, Gone] = {}
        self.running: Running | None = None
        self.last_save: tuple[int, str] | None = None
        """The revision that it made, and the file's id."""
        self.revision = 0
        self.scan = folder.scan()
        for path, stamp in self.scan.sources.items():
            choice = self.cache.choice(stamp) or self.cache.choice(folder.root / path)
            self._admit(File(path, stamp, choice))
        # These were saved while the server started.
        self._judge_saved(
            [each for each in self.files.values() if folder.opened < each.stamp.modified <= time.time()]
        )

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            try:
                yield
            finally:
                self.revision += 1

    def files_of(self, puzzle: BuiltIn[Any] | ProblemFolder | None) -> list[File]:
        """The latest first."""
        files = [file for file in self.files.values() if (file.problem or file.puzzle) == puzzle]
        return sorted(files, key=lambda file: file.stamp.modified, reverse=True)

    def is_solved(self, puzzle: BuiltIn[Any] | ProblemFolder) -> bool:
        return any(file.verdict == "AC" for file in self.files_of(puzzle))

    def look(self) -> Scan:
        """Take in what has changed in the folder, and judge what was saved."""
        with self.lock:
            scan = self.folder.scan()
            if self._missing_from(scan):
                time.sleep(_ABSENCE_SECONDS)
                scan = self.folder.scan()
            changed = {path: stamp for path, stamp in scan.sources.items() if self._is_news(path, stamp)}
            if changed or scan != self.scan or self._missing_from(scan):
                with self.changing():
                    self.scan = scan
                    self._take_in(self._missing_from(scan), changed)
                    self._follow_problems()
            return scan

    def judge(self, file: File, repair: str | None = None, asks: bool = False) -> None:
        if file.subject:
            self.jobs.add(Job(file.id, repair=repair, asks=asks))

    def try_board(self, file: File, board: Board) -> None:
        self.jobs.add(Job(file.id, is_trial=True, board=board))

    def trace(self, file: File, tracing: Tracing) -> None:
        self.jobs.add(Job(file.id, is_trial=True, tracing=tracing))

    def forget_trial(self, file: File) -> None:
        self.jobs.drop(file.id, trial_only=True)
        file.tried = None

    def assign(self, file: File, puzzle: BuiltIn[Any]) -> None:
        self.jobs.drop(file.id)
        self.judge(self._admit(File(file.path, file.stamp, Choice(puzzle))))

    def switch_cases(self, file: File, has_cases: bool) -> None:
        self.jobs.drop(file.id)
        self.cache.keep_form(self.folder.root / file.path, Form(has_cases, is_chosen=True))
        if file.puzzle:
            # It failed in the other form, so passing it would be no news of a fix.
            self.cache.keep_failing_board(file.puzzle, self.folder.root / file.path, None)
        self.judge(self._admit(File(file.path, file.stamp, file.choice)))

    def start(self, puzzle: BuiltIn[Any], language: str) -> File:
        """The starter file, which is made unless it is there already."""
        path = Path(f"{puzzle.number}-{puzzle.name}", material.STARTER_FILES[language])
        if (known := self.files.get(file_id(path))) and not (self.folder.root / path).exists():
            self._dismiss(known)
        elif known:
            return known
        self.folder.create(path, material.starter(puzzle, language))
        file = self._admit(File(path, self.folder.stamp(path)))
        # An earlier starter may have been judged, but this one is a fresh beginning.
        file.verdict = None
        return file

    def _missing_from(self, scan: Scan) -> list[File]:
        return [file for file in self.files.values() if file.path not in scan.sources]

    def _is_news(self, path: Path, stamp: Stamp) -> bool:
        """A shared drive's coarse clock can give two texts one stamp, so the text itself is compared too."""
        known = self.files.get(file_id(path))
        return not known or known.stamp != stamp or known.source != self._source(known)

    def _source(self, file: File) -> bytes | None:
        with suppress(InputError):
            return self.folder.read(file.path) if file.subject else None
        return None

    def _take_in(self, missing: list[File], changed: dict[Path, Stamp]) -> None:
        for file in missing:
            self._dismiss(file)
        away = {each.file.stamp: each for each in self.gone.values() if not each.new_id}
        saved = []
        for path, stamp in changed.items():
            known = self.files.get(file_id(path))
            self.jobs.drop(file_id(path))
            gone = None if known and known.stamp == stamp else away.pop(stamp, None)
            if gone:
                file = self._take_back(gone, path)
                is_saved = known is not None or Job(gone.file.id) in gone.unfinished
            elif known:
                file, is_saved = self._admit(replace(known, stamp=stamp, tried=None)), True
            else:
                file = self._admit(File(path, stamp, self.cache.choice(stamp)))
                # A file that was moved here keeps its old time.
                is_saved = abs(time.time() - stamp.modified) < _JUST_NOW_SECONDS
            if is_saved:
                saved.append(file)
        self._judge_saved(saved)

    def _follow_problems(self) -> None:
        """Saving a part of a problem voids its verdicts, and judges again the file that was in hand."""
        outdated = [file for file in self.files.values() if file.problem != self._problem_of(file)]
        in_hand = [file for file in outdated if file.problem and (file.judged or Job(file.id) in self.jobs)]
        for file in outdated:
            self.jobs.drop(file.id)
            self._admit(file)
        latest = sorted(in_hand, key=lambda file: file.stamp.modified)[-1:]
        self._judge_saved([file for file in latest if file.problem])

    def _problem_of(self, file: File) -> ProblemFolder | None:
        return None if advice_on_language(file.path) else self.scan.problem_of(file.path)

    def _judge_saved(self, saved: list[File]) -> None:
        if len(saved) <= _MOST_IN_A_SAVE:
            for file in sorted(saved, key=lambda file: file.stamp.modified):
                self.judge(file)
                self.last_save = self.revision + 1, file.id

    def _admit(self, file: File) -> File:
        """Only here does a file get its text, and it loses whatever was found for another."""
        whole, choice, earlier = self.folder.root / file.path, file.choice, file.source
        self.cache.keep_choice(whole, choice)
        self.cache.keep_choice(file.stamp, choice)
        file.form = self.cache.form(whole)
        named = catalog.puzzle_in_path(whole)
        file.puzzle = choice.puzzle if choice and not (named and choice.is_inherited) else named
        if (problem := self._problem_of(file)) != file.problem:
            file.problem, file.judged, file.tried, file.last_failure = problem, None, None, None
        if problem or advice_on_language(whole):
            file.puzzle = None
        file.source, file.verdict = self._source(file), None
        if file.subject and file.source is not None:
            file.verdict = self.cache.verdict(file.subject, file.path, file.source)
        if file.source != earlier:
            file.judged = file.tried = None
        self.files[file.id] = file
        self.gone.pop(file.id, None)
        return file

    def _dismiss(self, file: File) -> None:
        del self.files[file.id]
        self.cache.keep_choice(self.folder.root / file.path, None)
        self.cache.keep_form(self.folder.root / file.path, Form())
        self.gone[file.id] = Gone(file, self.jobs.drop(file.id))

    def _take_back(self, gone: Gone, path: Path) -> File:
        old = file = gone.file
        if path != old.path:
            choice = old.choice
            if old.puzzle and (not choice or choice.is_inherited):
                choice = Choice(old.puzzle, is_inherited=True)
            file = File(path, old.stamp, choice)
        self.cache.keep_form(self.folder.root / path, old.form)
        gone.new_id = self._admit(file).id
        for job in gone.unfinished:
            if job.board and file.puzzle is old.puzzle:
                self.try_board(file, job.board)
        return file
