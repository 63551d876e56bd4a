"""What the user handed in: a source, a program that is already built, or a command."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from gridcoach.core.cases import Framing
from gridcoach.core.errors import InputError
from gridcoach.core.files import read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.run.adapt.source import Source
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.languages import CPP, LANGUAGES, PYPY, C, Language
from gridcoach.run.other_languages import advice_on_language
from gridcoach.run.retries import Retry

_NATIVE_SUFFIXES = {*C.suffixes, *CPP.suffixes, ".h", ".hpp"}


@dataclass(frozen=True)
class Submission:
    source: str | None
    command: str | None = None
    pypy: bool = False
    strict: bool = False
    dialect: tuple[Retry, ...] | None = None
    """The retries that its build is known to need. A changed copy of it then tries no others."""
    framing: Framing | None = None
    """For a program in the exam's form."""
    companions: tuple[str, ...] = ()
    """Sources that are built with it, such as the exam's driver."""
    is_helper: bool = False
    """A problem's reference, generator or checker, which may include and import the files beside it."""
    arguments: tuple[str, ...] = ()
    is_changed: bool = False
    """Whether it holds code that the learner did not write, and so may run only behind the guard."""

    @property
    def name(self) -> str:
        return self.source or self.command or ""

    @property
    def one_case(self) -> Framing | None:
        return self.framing if self.framing and self.framing.is_hidden else None

    @property
    def language(self) -> Language | None:
        """None for a command or a program that is already built."""
        if self.command or not self.source:
            return None
        suffix = Path(self.source).suffix.lower()
        for language in (PYPY, *LANGUAGES) if self.pypy else LANGUAGES:
            if suffix in language.suffixes:
                return language
        # A Windows drive under WSL calls every file executable.
        if (advice := advice_on_language(self.source)) and not read_bytes(self.source).startswith(b"#!"):
            raise InputError(advice, source=shown_name(self.source))
        if suffix == ".exe" or (os.name == "posix" and os.access(self.source, os.X_OK)):
            return None
        message = advice or _(
            "Expected a .c, .cpp, .java, .py or .js file, or an executable. Run anything else with --command."
        )
        raise InputError(message, source=shown_name(self.source))

    def as_source(self, instrumentation: Instrumentation | None = None) -> Source:
        return Source(
            read_bytes(self.name),
            Path(self.name),
            self.strict,
            instrumentation,
            is_for_exam=self.framing is not None,
            is_changed=self.is_changed,
            is_helper=self.is_helper,
            companions=[Source(read_bytes(path), Path(path), self.strict) for path in self.companions],
        )

    def takes(self, companion: str) -> bool:
        """Whether that file is of its language, so that the two can be built together."""
        suffixes = self.language.suffixes if self.language else ()
        family = (
            _NATIVE_SUFFIXES
            if _NATIVE_SUFFIXES.issuperset(suffixes) and suffixes
            else set(suffixes) - {".js"}
        )
        return Path(companion).suffix.lower() in family

    @property
    def files(self) -> list[str]:
        """The existing files that it names, none of which may be overwritten."""
        words = self.words() if self.command else []
        values = [word.partition("=")[2] for word in words]
        return [
            name for name in (self.source or "", *self.companions, *words, *values) if os.path.isfile(name)
        ]

    def words(self) -> list[str]:
        """The command's words, for no shell. It runs in another folder, so paths become absolute."""
        command = self.command or ""
        try:
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError:
            words = []
        if not words:
            message = _("Expected a command with matching quotes, but found {found}.")
            raise InputError(message.format(found=quoted(command)))
        words[1:] = [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
        if not self.source:
            return words
        path = os.path.abspath(self.source)
        if "{}" in command or path in map(os.path.abspath, words):
            return [word.replace("{}", path) for word in words]
        return [*words, path]
