"""What a learner has for a problem of their own, whether flags name it or a folder's file does."""

import os
import re
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from gridcoach.core.errors import InputError
from gridcoach.core.files import read_bytes, same_file, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_source
from gridcoach.own.neighbours import with_neighbours
from gridcoach.own.saved_tests import Tests, files_of, read_tests
from gridcoach.run.adapt.c import code_of
from gridcoach.run.submission import Submission

DEFAULT_LIMITS = Limits(seconds=3, megabytes=512)
"""For C and C++. The other languages get their usual bonus."""
FILE_NAME = "gridcoach.toml"
_STARTS = re.compile(r"\b(?:int|void|signed)\s+main\s*\(|(?<![\w.])input\(|\bstdin\b.*\bread|\bopen\(0")


def inside(folder: Path, file: Path) -> Path:
    """Raises `InputError` if the file is outside the folder, once every link is followed."""
    if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder)):
        raise InputError(_("This leads outside the problem's folder."), source=shown_name(str(file)))
    return file


def own_files(folder: Path) -> list[str]:
    """What a problem folder has without naming it: its settings and its statements."""
    return [str(file) for file in (folder / FILE_NAME, *folder.glob("problem*.md"))]


@dataclass(frozen=True)
class Materials:
    """Paths, none of which has been read yet."""

    tests: str | None = None
    reference: Submission | None = None
    format: str | None = None
    generator: str | None = None
    sample: str | None = None
    inputs: tuple[str, ...] = ()
    limits: Limits = DEFAULT_LIMITS
    title: str = ""
    folder: Path | None = None
    """For a problem folder, outside of which no test may lie."""
    cases: bool = False
    """Whether programs are judged in the exam's form."""
    checker: str | None = None
    tolerance: float | None = None
    companions: tuple[str, ...] = ()
    """Sources such as the exam's driver. Each program is built with those of its language."""
    is_guess: bool = False
    """Whether nobody has vouched for the format."""
    states_time: bool = False
    """Whether the time limit is the user's, and not our default."""
    source: str = ""
    """The program that is judged, where it is the only one. It picks its tests from among other programs'."""

    def read_tests(self) -> Tests:
        if not self.tests:
            return Tests()
        admit = partial(inside, self.folder) if self.folder else lambda file: file
        known = [*self.programs, *filter(None, (self.format, self.sample)), *self.inputs]
        return read_tests(self.tests, admit, self.source, known)

    def companions_of(self, submission: Submission) -> tuple[str, ...]:
        return tuple(filter(submission.takes, self.companions))

    @property
    def whole_reference(self) -> Submission | None:
        """With the files beside it, and with the driver unless it starts by itself."""
        if not (reference := self.reference):
            return None
        companions = self.companions_of(reference)
        text = decode_source(read_bytes(reference.name)) if companions else ""
        is_whole = _STARTS.search(
            re.sub("#.*", "", text) if reference.name.endswith(".py") else code_of(text)
        )
        return replace(reference, is_helper=True, companions=() if is_whole else companions)

    @cached_property
    def programs(self) -> list[str]:
        """The sources that are part of the problem, and so are not judged."""
        helpers = (self.reference.source if self.reference else None, self.generator, self.checker)
        return [*with_neighbours(filter(None, helpers)), *self.companions]

    def has_program(self, source: str) -> bool:
        return any(same_file(source, program) for program in self.programs)

    @property
    def files(self) -> list[str]:
        """All that the problem may read."""
        tests = map(str, files_of(self.tests)) if self.tests else ()
        return [path for path in (*self.programs, self.format, self.sample, *self.inputs, *tests) if path]

    @property
    def lack(self) -> str | None:
        """Why these make no problem, if they do not."""
        has_inputs = self.format or self.generator or self.sample or self.inputs
        if self.format and self.generator:
            return _("Give a format or a generator, but not both.")
        may_be_illegal = self.sample or self.is_guess
        if not self.reference and (may_be_illegal or self.inputs or not (has_inputs or self.tests)):
            return _("Only tests come with their answers. Any other input needs a reference program.")
        if not self.tests and not has_inputs:
            return _("A reference program needs inputs: give tests, a sample, a format or a generator.")
        return None
