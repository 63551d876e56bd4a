"""A problem of Codetree's that has the same input as a puzzle, under another name."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridcoach.core.text import squeezed


@dataclass(frozen=True)
class Twin:
    korean_title: str
    slug: str
    """Its name in Codetree's addresses, and in the files that Codetree saves to a learner's repository."""
    rules: type | None = None
    """A subclass of the puzzle's plain rules, if the twin's differ."""
    difference: str = ""
    """How they differ, as an untranslated sentence."""
    takes: Callable[[Any], bool] = lambda board: True
    """Whether a small board of the puzzle is an input of the twin too."""

    @property
    def title(self) -> str:
        return f"{self.korean_title} ({self.slug})"

    @property
    def names(self) -> tuple[str, str]:
        return squeezed(self.korean_title), squeezed(self.slug)

    def is_named_in(self, text: str) -> bool:
        return any(name in squeezed(text) for name in self.names)

    def is_in_path(self, path: str | os.PathLike[str]) -> bool:
        return self.is_named_in(os.path.abspath(path))
