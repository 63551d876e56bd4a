"""What following a program starts from, and what it finds. Every sentence here is already translated."""

from dataclasses import dataclass
from typing import Literal

from gridcoach.core.rule import Rule
from gridcoach.core.scene import Frame
from gridcoach.core.values import Board

MOST_LINES = 10
# Marked lines that are further apart than this are in different places.
WIDEST_GAP = 5


@dataclass(frozen=True)
class Failure:
    """How the program, as the learner wrote it, failed on a board. `warnings` are its compiler's."""

    board: Board
    verdict: str
    output: str
    errors: str = ""
    warnings: str = ""


@dataclass(frozen=True)
class RuleResult:
    rule: Rule
    result: Literal["pass", "fail", "unknown"]
    board: Board | None = None
    """For a rule that fails, the smallest board found on which it does."""


@dataclass(frozen=True)
class Comparison:
    """The values that one line worked with, each after its expression as the source has it."""

    line: int
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Location:
    lines: tuple[int, ...]
    sentence: str
    function: str | None = None
    round: int | None = None
    step: str | None = None
    """The id of the stage."""
    rule: Rule | None = None
    board: Board | None = None
    compared: tuple[Comparison, ...] = ()
    frames: tuple[Frame, ...] = ()
    """The board before the step, the right one after it and the program's, or nothing."""

    @property
    def places(self) -> list[tuple[int, ...]]:
        """The lines, in one place or two."""
        gaps = [(self.lines[cut] - self.lines[cut - 1], cut) for cut in range(1, len(self.lines))]
        gap, cut = max(gaps, default=(0, 0))
        return [self.lines[:cut], self.lines[cut:]] if gap > WIDEST_GAP else [self.lines]


@dataclass(frozen=True)
class ReplayStep:
    round: int
    right: Frame
    own: Frame | None
    """The program's board, or None where it was not seen."""
    lines: tuple[int, ...] = ()
    wrong: bool = False


@dataclass(frozen=True)
class Findings:
    rules: tuple[RuleResult, ...] = ()
    location: Location | None = None
    notes: tuple[str, ...] = ()
    source: str | None = None
    replay: tuple[ReplayStep, ...] = ()
    """The game on the location's board, as far as its first wrong step."""
