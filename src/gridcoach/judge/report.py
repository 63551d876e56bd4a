"""What the judge found out about one program. Its sentences are already translated."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.scene import Story
from gridcoach.core.values import Board
from gridcoach.follow.findings import Findings, Location


@dataclass(frozen=True)
class Counterexample:
    board: Board
    expected: str
    got: str


@dataclass(frozen=True)
class Hint:
    """One small change with which the program passed the whole judge. It need not be the right repair."""

    line: int
    diff: str


@dataclass
class Report:
    source: str
    puzzle: Puzzle[Any]
    language: str | None
    limits: Limits
    text: str | None = None
    """The source as it was judged; None for a command or a built program."""
    verdict: str = "AC"
    cases: int = 0
    passed_standard_boards: bool = False
    seconds: float = 0.0
    megabytes: float = 0.0
    reason: str = ""
    errors: str = ""
    """What the compiler wrote, or what the program wrote to standard error on the failing board."""
    counterexample: Counterexample | None = None
    misreadings: list[Misreading] = field(default_factory=list)
    no_misreading_fits: bool = False
    notes: list[str] = field(default_factory=list)
    contrast: Story | None = None
    """The named misreading beside the rules, or the program's drawing with its fault."""
    findings: Findings | None = None
    hint: Hint | None = None
    seed: int | None = None

    @property
    def location(self) -> Location | None:
        return self.findings.location if self.findings else None

    @property
    def rule_results(self) -> dict[Rule, str]:
        results = dict.fromkeys(self.puzzle.rules, "pass" if self.passed_standard_boards else "unknown")
        return results | {each.rule: each.result for each in (self.findings or Findings()).rules}

    @property
    def broken_rules(self) -> list[Rule]:
        """Those of the named misreadings, then those seen to fail, beginning on the report's own board."""
        board = self.counterexample and self.counterexample.board
        seen = [each for each in (self.findings or Findings()).rules if each.result == "fail"]
        seen.sort(key=lambda each: each.board != board)
        return list(dict.fromkeys(each.rule for group in (self.misreadings, seen) for each in group))

    @property
    def suspects(self) -> str:
        """A sentence for when the stage is known, and the rule is not."""
        rules = self.findings.suspects if self.findings and not self.broken_rules else ()
        message = _("What was seen does not tell these rules apart: {rules}.")
        return message.format(rules=", ".join(_(rule.name) for rule in rules)) if len(rules) > 1 else ""

    @property
    def headline(self) -> str:
        return f"{shown_name(self.source)}: {self.verdict} ({verdict_name(self.verdict)})"

    @property
    def figures(self) -> str:
        message = _(
            "Boards: {cases}. Slowest: {seconds:.2f} s of {time_limit:g} s. Memory: "
            "{megabytes:.0f} MB of {memory_limit} MB."
        )
        measured = {"cases": self.cases, "seconds": self.seconds, "megabytes": self.megabytes}
        return message.format(**measured, time_limit=self.limits.seconds, memory_limit=self.limits.megabytes)

    @cached_property
    def steps(self) -> Story | None:
        """The right steps on the failing board: just the first round of a game that is too long to show."""
        for rounds in (None, range(1, 2)):
            with suppress(GridcoachError):
                if found := self.counterexample:
                    return self.puzzle.explain(found.board, rounds, Deadline(DEFAULT_SECONDS))
        return None

    @property
    def story(self) -> Story | None:
        """The contrast, and then the right steps."""
        stories = [story for story in (self.contrast, self.steps) if story]
        chapters = [chapter for story in stories for chapter in story.chapters]
        return replace(stories[0], chapters=chapters) if stories else None

    def as_json(self) -> dict[str, object]:
        found, place = self.counterexample, self.location
        return {
            "source": self.source,
            "puzzle": self.puzzle.name,
            "language": self.language,
            "verdict": self.verdict,
            "cases": self.cases,
            "cpu_seconds": round(self.seconds, 3),
            "memory_megabytes": round(self.megabytes, 1),
            "counterexample": found
            and {"input": str(found.board), "expected": found.expected, "got": found.got},
            "misreadings": [misreading.id for misreading in self.misreadings],
            "notes": [
                note
                for note in (self.reason, place and (place.sentence or place.main.reason), *self.notes)
                if note
            ],
            "errors": self.errors,
            "seed": self.seed,
            "rules": {rule.id: result for rule, result in self.rule_results.items()},
            "location": place
            and {
                "round": place.round,
                "step": place.step,
                "stages": place.stages,
                "function": place.main.function,
                "line": place.main.line,
                "lines": place.lines,
                "marks": [
                    {
                        "line": mark.line,
                        "function": mark.function,
                        "sure": mark.is_sure,
                        "reason": mark.reason,
                    }
                    for mark in place.marks
                ],
            },
            "hint": self.hint and asdict(self.hint),
        }


def verdict_name(verdict: str) -> str:
    return {
        "AC": _("Accepted"),
        "WA": _("Wrong answer"),
        "TLE": _("Time limit exceeded"),
        "MLE": _("Memory limit exceeded"),
        "OLE": _("Output limit exceeded"),
        "RE": _("Runtime error"),
        "CE": _("Compile error"),
    }[verdict]
