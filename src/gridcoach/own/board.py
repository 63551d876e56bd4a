"""An input of a learner's own problem, its answer, and how an output is held against that."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import ClassVar

from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Origin
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board, Fault


@dataclass(frozen=True)
class OwnBoard(Board):
    """Its rows are the lines of its text, which alone makes two boards equal."""

    puzzle: ClassVar[str] = ""
    rows: tuple[str, ...]
    origin: Origin = field(default="given", compare=False)
    source: str = field(default="", compare=False)
    """The file of a given input, or the seed of a generator's."""

    @classmethod
    def of(cls, text: str, origin: Origin = "given", source: str = "") -> "OwnBoard":
        return cls(tuple(text.removesuffix("\n").split("\n")), origin, source)

    def __str__(self) -> str:
        return "\n".join(self.rows) + "\n"


@dataclass(frozen=True)
class TextAnswer(Answer):
    text: str

    def __str__(self) -> str:
        return self.text


def first_difference(answer: str, output: str) -> Fault | None:
    """Word by word, so that spaces and line breaks do not matter."""
    if answer.split() == output.split():
        return None
    pairs = zip_longest(answer.split(), re.finditer(r"\S+", output))
    expected, found = next((word, match) for word, match in pairs if not match or match[0] != word)
    message = _("Expected {word}, but found {found}.").format(
        word=_("the end of the output") if expected is None else quoted(expected),
        found=quoted(found[0]) if found else _("the end of the output"),
    )
    before = output[: found.start()] if found else output.rstrip()
    column = len(before) - before.rfind("\n") if found else None
    return Fault("wrong-answer", message, before.count("\n") + 1, column)
