"""A simulation's rules, and the steps that they yield."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from gridcoach.core.grid import Cells, Place
from gridcoach.core.scene import Overlay
from gridcoach.core.values import Board

B = TypeVar("B", bound=Board)

START, END = "start", "end"
"""The stages outside the rounds. The last step is always an `END`, whose facts hold the answer."""


@dataclass(slots=True)
class Step:
    """The board after one stage. Nothing is copied or worded unless someone looks at the step."""

    stage: str
    cells: Cells
    """The next step may change these in place, so copy them to keep them."""
    note: str = ""
    """An untranslated sentence, whose fields come from `facts`."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    overlays: Sequence[Overlay] = ()
    left_open: bool = False
    """Whether the rules allow another choice here, as only misread rules do."""
    round: int = 0
    """The rounds begun so far. `numbered` fills it in."""

    @property
    def outlined(self) -> frozenset[Place]:
        """For a step that changes no cell, those that it picks."""
        return frozenset(place for each in self.overlays if each.shape == "outline" for place in each.places)


class PlainRules(ABC, Generic[B]):
    """A puzzle's rules, one small method for each clause, so that a misreading can override just one."""

    @abstractmethod
    def play(self, board: B) -> Iterator[Step]: ...


def numbered(steps: Iterable[Step], first_stage: str, rounds_before: int = 0) -> Iterator[Step]:
    for step in steps:
        rounds_before += step.stage == first_stage
        step.round = rounds_before
        yield step
