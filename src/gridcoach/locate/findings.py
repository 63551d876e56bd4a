"""What is known of a failure, and what was found of its cause. These are facts, which `render/` words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from typing import Literal

from gridcoach.core.grid import Cells, Grid, Place
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Origin
from gridcoach.core.rule import Rule
from gridcoach.core.scene import Cell
from gridcoach.core.step import Step
from gridcoach.core.values import Board
from gridcoach.trace.source.rewriting import ChangeKind

MOST_MARKS = 5
"""They fit on one screen with their reasons."""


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
class Crashed:
    pass


Misuse = Literal["index", "outside", "empty", "freed", "overflow", "division", "no return", "depth", "memory"]


@dataclass(frozen=True)
class Undefined:
    """What a sanitizer caught."""

    kind: Misuse
    index: int | None = None

    @property
    def is_of_memory(self) -> bool:
        return self.kind in ("index", "outside", "empty", "freed", "memory")


@dataclass(frozen=True)
class Warned:
    words: str
    """The compiler's own."""


@dataclass(frozen=True)
class Looped:
    turns: int | None = None
    """When a copy was stopped. None for a loop that the judge has shown to be endless."""


@dataclass(frozen=True)
class Timed:
    share: float
    caller: int | None = None
    """The line in a loop that made most of the calls."""
    callee: str | None = None
    """With it, the share is that of this function's lines, when called from here."""


@dataclass(frozen=True)
class Wrote:
    place: str
    value: str


@dataclass(frozen=True)
class Tried:
    """What a small change at the line did to the failing inputs, and to the passing ones."""

    mended: int
    failing: int
    broken: int
    passing: int
    has_rivals: bool = False

    @property
    def is_flawless(self) -> bool:
        return self.mended == self.failing and not self.broken


@dataclass(frozen=True)
class NotReset:
    names: tuple[str, ...]
    role: Literal["set", "declared", "written"]
    loop: int


@dataclass(frozen=True)
class Needed:
    """A repair that passes has a change at the line, and fails without it."""

    kind: ChangeKind
    input: int | None
    """That of the input which then fails, where the report's own is 1. None if it then does not build."""


Evidence = Crashed | Undefined | Warned | Looped | Timed | Wrote | Tried | Needed | NotReset


@dataclass(frozen=True)
class Mark:
    line: int
    function: str | None
    evidence: Evidence
    is_sure: bool = False


@dataclass(frozen=True)
class Held:
    """One place in a variable, at a point of a run."""

    variable: str
    place: str
    value: str | None
    """As the language would print it. None if there is no such place."""
    round: int
    """By the program's own main loop, and 0 outside it."""
    line: int
    """That of the statement which had just ended, or of the loop whose turn had."""
    earlier_passes: int
    """Of that line, in that round."""
    after: Literal["statement", "turn", "round"]
    writer: int | None = None
    """The line that last wrote it."""
    is_unwritten: bool = False
    """Whether it was watched from the start, and no line changed it."""
    function: str | None = None
    """The writer's, or else that of `line`."""
    is_new: bool = False
    """Whether it has changed since the last point at which all was right."""
    counts_from_one: bool = False


Teacher = Literal["program", "repair", "misreading"]
"""Whose runs showed that two variables mean the same: the program's on the inputs that it passes, a mended
copy's, or the program's beside the misread rules that it follows."""
Shown = int | Sequence[Sequence[Cell]]
"""A number, or rows of cells. A list is one row."""


@dataclass(frozen=True)
class Difference:
    """The first value in which the program differs from another."""

    other_is: Literal["reference", "repair"]
    own: Held
    other: Held
    teacher: Teacher
    inputs: int
    """On so many, the two agreed at that point."""
    before: Shown | None
    """What both last held. This and the next two go by the program's own indexes."""
    expected: Shown
    got: Shown

    @property
    def round(self) -> int:
        return self.own.round


@dataclass(frozen=True)
class Choice:
    """What `Simulation.other_choice` needs."""

    steps: Sequence[Step]
    before: Grid
    own: Grid


@dataclass(frozen=True)
class WrongStep:
    """The first step after which the program's state differs from the rules'."""

    round: int
    stage: str
    own: Held
    part: str | None
    """The untranslated name of what differs, unless it is the board."""
    cell: Place | None
    right: int | frozenset[Place] | None
    """None for an empty cell."""
    teacher: Teacher
    inputs: int
    last_right: Step | None
    """Where the board has been through several steps since."""
    choice: Choice | None
    boards: tuple[Cells, Cells, Cells] | None
    """The last right one, the right one after it, and the program's."""


@dataclass(frozen=True)
class WrongEnding:
    """Every board that was compared was right, up to this step."""

    kind: Literal["fewer", "more", "answer"]
    """The program had fewer steps than the game, or more, or just as many and another answer."""
    round: int
    stage: str


@dataclass(frozen=True)
class Leftover:
    """Resetting these variables before each case mends the input, and so many of the other failing ones."""

    names: tuple[str, ...]
    mended: int
    others: int


@dataclass(frozen=True)
class Timing:
    seconds: float
    is_whole: bool
    """Whether the timed copy ran to its end."""


Sighting = Difference | WrongStep | WrongEnding | Leftover | Timing


@dataclass(frozen=True)
class RuleResult:
    rule: Rule
    result: Literal["pass", "fail", "unknown"]
    board: Board | None = None
    """For a rule that was seen to fail, the board on which it did."""


@dataclass(frozen=True)
class Blame:
    results: tuple[RuleResult, ...] = ()
    suspects: tuple[Rule, ...] = ()
    """The rules of which one at least was broken on the report's board."""

    @property
    def stages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule.stage for rule in self.suspects))


@dataclass(frozen=True)
class Repair:
    """A change with which the program passed the whole judge. It need not be the best one."""

    line: int
    diff: str
    inputs: Mapping[Origin, int]

    @classmethod
    def of(cls, line: int, program: str, mended: str, inputs: Mapping[Origin, int]) -> "Repair":
        _old_name, _new_name, *lines = unified_diff(program.split("\n"), mended.split("\n"), lineterm="", n=1)
        return cls(line, "\n".join(lines), inputs)


Remark = Literal["unreadable", "too large", "no edits", "deep recursion", "no reset", "not timed"]


@dataclass(frozen=True)
class Findings:
    marks: tuple[Mark, ...] = ()
    """The main one first."""
    sighting: Sighting | None = None
    blame: Blame = Blame()
    repair: Repair | None = None
    asides: tuple[Mark, ...] = ()
    """What a sanitizer or the compiler said, where that is no mark."""
    remarks: tuple[Remark, ...] = ()

    @property
    def main(self) -> Mark | None:
        return self.marks[0] if self.marks else None

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(mark.line for mark in self.marks)
