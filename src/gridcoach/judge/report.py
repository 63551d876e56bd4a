"""What the judge found out about one program. `render/account.py` puts it into words."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.cases import Framing, framed
from gridcoach.core.commands import InputLine
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import GridcoachError
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Limits, Origin, Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.scene import Story
from gridcoach.core.twin import Twin
from gridcoach.core.values import Board
from gridcoach.locate.findings import Findings


@dataclass(frozen=True)
class Counterexample:
    board: Board
    expected: str
    got: str
    verdict: str = "WA"
    """How the program failed on it, which an UNSURE report does not tell."""
    wrong_line: int | None = None
    """Of the output."""
    command: InputLine | None = None
    """The first whose output is wrong."""
    original: "Counterexample | None" = None
    """That from which this was cut down with no format to keep it legal."""

    @property
    def sure(self) -> "Counterexample":
        """That on which the verdict rests."""
        return self.original or self


@dataclass(frozen=True)
class Source:
    path: str
    text: str


@dataclass(frozen=True)
class Attempt:
    """What came of a repair from elsewhere."""

    report: "Report"
    """The repair's own."""
    changes: int = 0
    needed: int = 0
    """Of those changes. None of a repair that failed, or that could not be cut down."""
    examples: tuple[Counterexample, ...] = ()
    """Inputs besides the program's own, each of which fails without one of those."""
    disagreement: Counterexample | None = None
    """Where no answer is known: an input on which the two differ. The repair's output is the expected one."""
    compared: Mapping[Origin, int] | None = None
    """The inputs on which that was sought."""

    @property
    def passes(self) -> bool:
        return self.report.verdict == "AC"


@dataclass(frozen=True)
class Report:
    source: str
    puzzle: Puzzle[Any]
    language: str | None
    limits: Limits
    text: str | None = None
    """The source as it was judged; None for a command or a built program."""
    reference: Source | None = None
    seed: int | None = None
    framing: Framing | None = None
    """If it was judged in the exam's form. After a case has failed alone, `puzzle` is that case's."""

    verdict: str = "AC"
    origins: Mapping[Origin, int] = field(default_factory=dict)
    """The inputs that were tried, by where they came from."""
    passed_standard_boards: bool = False
    seconds: float = 0.0
    megabytes: float = 0.0
    reason: str = ""
    errors: str = ""
    """What the compiler wrote, or what the program wrote to standard error on the failing board."""
    counterexample: Counterexample | None = None
    guessed_format: str = ""
    """What inputs were drawn from, for the learner to correct."""
    untried: str = ""
    """A sentence on what an AC leaves open."""
    notes: tuple[str, ...] = ()
    growth: str = ""
    """A sentence on the times of a slow program at several sizes."""

    misreadings: tuple[Misreading, ...] = ()
    no_misreading_fits: bool = False
    contrast: Story | None = None
    """The named misreading beside the rules, or the program's drawing with its fault."""
    may_solve: Twin | None = None
    """The twin with other rules that a failing program's answers or path point to."""
    wants_cases: bool = False
    """Whether it was judged on single boards, and was seen to be written for the exam's form."""
    wants_one_case: bool = False
    """The same the other way round."""
    carry_over: str = ""
    """A sentence, if the cases of the failing input pass alone."""
    findings: Findings | None = None
    """None until the fault has been looked for."""
    attempt: Attempt | None = None

    def noting(self, *notes: str | None) -> "Report":
        return replace(self, notes=tuple(dict.fromkeys([*self.notes, *filter(None, notes)])))

    @property
    def cases(self) -> int:
        return sum(self.origins.values())

    @property
    def has_failed(self) -> bool:
        """A program whose answers were not checked is UNSURE, though it has failed nothing."""
        return self.verdict != "AC" and (self.verdict != "UNSURE" or self.counterexample is not None)

    @property
    def in_cases(self) -> bool:
        return self.framing is not None

    @property
    def found(self) -> Findings:
        return self.findings or Findings()

    def input_of(self, board: Board) -> str:
        """What the program was given."""
        return str(framed(board, self.framing))

    @property
    def rule_results(self) -> dict[Rule, str]:
        results = dict.fromkeys(self.puzzle.rules, "pass" if self.passed_standard_boards else "unknown")
        return results | {each.rule: each.result for each in self.found.blame.results}

    @property
    def broken_rules(self) -> list[Rule]:
        """First one that was seen to fail on the report's own board, then those of the named misreadings."""
        board = self.counterexample and self.counterexample.board
        seen = [each for each in self.found.blame.results if each.result == "fail"]
        here = [each for each in seen if board and each.board == board]
        return list(dict.fromkeys(each.rule for group in (here, self.misreadings, seen) for each in group))

    @cached_property
    def steps(self) -> Story | None:
        """The right steps on the failing board: just the first round of a game that is too long to show."""
        for rounds in (None, range(1, 2)):
            with suppress(GridcoachError):
                if isinstance(self.puzzle, BuiltIn) and (found := self.counterexample):
                    return self.puzzle.explain(found.board, rounds, Deadline(DEFAULT_SECONDS))
        return None
