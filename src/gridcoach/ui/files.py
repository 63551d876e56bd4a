"""What the page knows of one source file."""

import hashlib
import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import current_language
from gridcoach.core.values import Board
from gridcoach.judge.progress import Progress
from gridcoach.render.markup import Content
from gridcoach.render.trace.page import Opening
from gridcoach.ui.cache import Choice, Form
from gridcoach.ui.folder import Stamp
from gridcoach.ui.jobs import Tracing
from gridcoach.ui.problems import ProblemFolder

Retry = Literal["fixed", "unfixed"]
"""How the board that failed last has fared."""


@dataclass(frozen=True)
class Result:
    """A finished run, drawn once. Where the program could not be run at all, there is only a `problem`."""

    summary: Content = None
    evidence: Content = None
    verdict: str | None = None
    retry: Retry | None = None
    problem: str = ""
    board: Board | None = None
    """The learner's own."""
    input: str | None = None
    """The failing one, if it can be traced. Its trace then begins at `opening`."""
    opening: Opening | None = None
    language: str = field(default_factory=current_language)
    finished: float = field(default_factory=time.time)


@dataclass(frozen=True)
class Traced:
    """It outlives a save, so that the page does not flicker while the next is made."""

    tracing: Tracing
    stamp: Stamp
    result: Result


@dataclass(frozen=True)
class Running:
    file_id: str
    progress: Progress
    retry: Retry | None = None


@dataclass
class File:
    path: Path
    """From the folder's root."""
    stamp: Stamp
    choice: Choice | None = None
    puzzle: BuiltIn[Any] | None = None
    source: bytes | None = None
    """The text to which the verdict and both results belong. A file without a subject is not read."""
    verdict: str | None = None
    judged: Result | None = None
    tried: Result | None = None
    """On a board of the learner's own."""
    traced: Traced | None = None
    problem: ProblemFolder | None = None
    """The learner's own, which it solves in place of a puzzle."""
    last_failure: Board | None = None
    """On that problem as it now is, or on many cases."""
    form: Form = field(default_factory=Form)

    @property
    def subject(self) -> str | None:
        """A name for all that its verdict rests on besides its text, if it can be judged."""
        name = f"own{self.problem.edition}" if self.problem else self.puzzle.name if self.puzzle else None
        chosen = ("-many" if self.form.has_cases else "-one") if self.form.is_chosen else ""
        return name and name + chosen

    @property
    def id(self) -> str:
        return file_id(self.path)


def file_id(path: Path) -> str:
    """Requests name a file by this, so no path ever comes from the browser."""
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
