"""A puzzle whose rules we know, so that it can be read, explained, misread and exported.

Most derive from `Simulation`, which supplies the solving, explaining and diagnosing.
"""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _, current_language
from gridcoach.core.misreading import Misreading, Misreadings, Variant
from gridcoach.core.options import Option
from gridcoach.core.puzzle import B, Puzzle
from gridcoach.core.reader import ExactReader, Reader
from gridcoach.core.scene import Story
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import quoted
from gridcoach.core.twin import Twin
from gridcoach.core.values import Board


class BuiltIn(Puzzle[B]):
    number: ClassVar[int]
    korean_title: ClassVar[str]
    twin: ClassVar[Twin | None] = None
    teaches: ClassVar[str]
    """What a learner practises here, as an untranslated phrase."""
    difficulty: ClassVar[int]
    """Puzzles are listed from the lowest up."""
    misreadings: ClassVar[Misreadings]
    options: ClassVar[Sequence[Option]]
    families: ClassVar[Mapping[str, Callable[..., Board]]]
    """The boards of `gen`, the default first. Each takes a `SeededRandom`, and options by name."""

    @abstractmethod
    def parse(self, read: Reader) -> B:
        """The format and its limits. It is copied into exported validators, so it leaves `self` alone."""

    @abstractmethod
    def explain(self, board: B, rounds: range | None, deadline: Deadline) -> Story:
        """The right steps: all of them, or those of some rounds."""

    @abstractmethod
    def variant(self, misreadings: Sequence[Misreading], forms: Sequence[type]) -> Variant[B]: ...

    def output_validator(self) -> str | None:
        """A Kattis output validator's source, where comparing text cannot judge."""
        return None

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @property
    def short_title(self) -> str:
        return self.korean_title if current_language() == "ko" else self.name.capitalize()

    @property
    def title(self) -> str:
        return f"{self.short_title} (BOJ {self.number})"

    def written(self, text: str) -> B:
        """A board of our own, in exactly the contest's layout, with a slash for each line break."""
        reader = ExactReader(text.replace("/", "\n").removesuffix("\n") + "\n")
        board = self.parse(reader)
        reader.end()
        return board

    def within_limits(self, board: B) -> bool:
        try:
            self.written(str(board))
        except ValueError:
            return False
        return True

    def option_help(self, option: Option) -> str:
        """With the default of the first family, where that is a fixed one."""
        default = inspect.signature(next(iter(self.families.values()))).parameters[option.name].default
        return _(option.help) if default is None else f"{_(option.help)} ({default})"

    def generate(self, seed: int, family: str | None, options: Mapping[str, object]) -> Board:
        """An option of None leaves the choice to the family."""
        family = next(iter(self.families)) if family is None else family
        if family not in self.families:
            message = _("Expected a family, one of {names}, but found {found}.")
            raise InputError(message.format(names=", ".join(self.families), found=quoted(str(family))))
        taken = inspect.signature(self.families[family]).parameters
        declared = {option.name: option for option in self.options if option.name in taken}
        given = {name: value for name, value in options.items() if value is not None}
        for name in given.keys() - declared.keys():
            message = _("The family {family} of this puzzle has no option {name}. It has: {names}.")
            raise InputError(message.format(family=family, name=name, names=", ".join(declared)))
        checked = {name: declared[name].checked(value) for name, value in given.items()}
        return self.families[family](SeededRandom(seed), **checked)

    @cached_property
    def witnesses(self) -> list[B]:
        return [self.written(misreading.witness) for misreading in self.misreadings]

    @cached_property
    def variants(self) -> list[Variant[B]]:
        """The true rules first, then each misreading, then each pair."""
        return [self.variant(*combination) for combination in self.misreadings.combinations()]

    @property
    def built_in(self) -> "BuiltIn[B]":
        return self
