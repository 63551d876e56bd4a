"""What following a program starts from, and what it finds. Every sentence here is already translated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from gridcoach.core.misreading import Misreading
from gridcoach.core.rule import Rule
from gridcoach.core.scene import Cell, Frame
from gridcoach.core.values import Board

MOST_MARKS = 5


@dataclass(frozen=True)
class Failure:
    """How the program, as the learner wrote it, failed on a board. `warnings` are its compiler's."""

    board: Board
    verdict: str
    output: str
    errors: str = ""
    warnings: str = ""
    misreadings: Sequence[Misreading] = ()
    others: Sequence[Board] = ()
    """More boards that it may fail on, such as the one that this was shrunk from."""
    answer_in: Callable[[Board, str], str] = lambda board, output: output
    """Finds the answer among debug prints."""
    endless_line: int | None = None
    """That of a loop which the judge has counted, and found not to end."""

    @property
    def never_ended(self) -> bool:
        return self.verdict in ("TLE", "OLE", "MLE")


@dataclass(frozen=True)
class RuleResult:
    rule: Rule
    result: Literal["pass", "fail", "unknown"]
    board: Board | None = None
    """For a rule that was seen to fail, the board on which it did."""


@dataclass(frozen=True)
class Mark:
    line: int
    function: str | None
    reason: str
    is_sure: bool


@dataclass(frozen=True)
class Location:
    marks: tuple[Mark, ...]
    """The main one first. There may be none."""
    sentence: str = ""
    """What was seen to go wrong on the report's board, if anything was."""
    round: int | None = None
    step: str | None = None
    """The id of the stage after which the state was first seen to be wrong."""
    stages: tuple[str, ...] = ()
    """The stages that ran between the last right state and that one, as the rules name them."""
    frames: tuple[Frame, ...] = ()
    """The last right board, the right one after it and the program's, or nothing."""

    @property
    def main(self) -> Mark | None:
        return self.marks[0] if self.marks else None

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(mark.line for mark in self.marks)


@dataclass(frozen=True)
class ReplayStep:
    round: int
    right: Frame
    own: Frame | None
    """The program's board, or None where it was not seen."""
    lines: tuple[int, ...] = ()
    wrong: bool = False


@dataclass(frozen=True)
class Side:
    """A place in a variable, and the line that last wrote it in a round, or else that of the main loop."""

    line: int
    function: str | None
    variable: str
    place: str
    is_written: bool


Shown = int | Sequence[Sequence[Cell]]
"""A number, or rows of cells. A list is one row."""


@dataclass(frozen=True)
class Parting:
    """The first difference between a program's state and a reference program's."""

    sentence: str
    round: int
    own: Side
    reference: Side
    before: Shown | None
    """What both last held."""
    expected: Shown
    got: Shown
    frames: tuple[Frame, ...]
    """Those states as pictures, unless they are numbers."""


@dataclass(frozen=True)
class Findings:
    rules: tuple[RuleResult, ...] = ()
    location: Location | None = None
    notes: tuple[str, ...] = ()
    replay: tuple[ReplayStep, ...] = ()
    """The game on the report's board, as far as its first wrong step."""
    suspects: tuple[Rule, ...] = ()
    """The rules of which one at least was broken on the report's board."""
    parting: Parting | None = None
    mended: tuple[tuple[int, str], ...] = ()
    """Edits that were right on every board, the likeliest first: each a line and the new source."""
    is_well_tried: bool = True
    """Whether those were enough boards to make a mark sure."""

    def with_proof(self, line: int) -> "Findings":
        """A change at this line has passed the whole judge. That makes it sure if no other line has one."""
        if self.location is None or not self.is_well_tried or {line for line, _text in self.mended} != {line}:
            return self
        marks = tuple(
            replace(mark, is_sure=True) if mark.line == line else mark for mark in self.location.marks
        )
        return replace(self, location=replace(self.location, marks=marks))
