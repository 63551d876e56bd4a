"""An input of a learner's own problem, and its answer."""

from dataclasses import dataclass, field
from typing import ClassVar

from gridcoach.core.puzzle import Origin
from gridcoach.core.values import Answer, Board
from gridcoach.own.format import Format


@dataclass(frozen=True)
class OwnBoard(Board):
    """Its rows are the lines of its text, which alone makes two boards equal."""

    puzzle: ClassVar[str] = ""
    rows: tuple[str, ...]
    origin: Origin = field(default="given", compare=False)
    source: str = field(default="", compare=False)
    """The file of a given input, or the seed of a generator's. A shrunk one names its original."""
    shrinker: Format | None = field(default=None, compare=False)
    """For a shrunk one, the format that was guessed from its original."""

    @classmethod
    def of(
        cls, text: str, origin: Origin = "given", source: str = "", shrinker: Format | None = None
    ) -> "OwnBoard":
        return cls(tuple(text.removesuffix("\n").split("\n")), origin, source, shrinker)

    def __str__(self) -> str:
        return "\n".join(self.rows) + "\n"


@dataclass(frozen=True)
class TextAnswer(Answer):
    text: str

    def __str__(self) -> str:
        return self.text
