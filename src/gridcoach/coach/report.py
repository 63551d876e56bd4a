"""What the judge found out about one program."""

from dataclasses import dataclass, field

from gridcoach.core.i18n import _
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Limits
from gridcoach.core.scene import Story
from gridcoach.core.values import Board


@dataclass
class Counterexample:
    board: Board
    expected: str
    got: str


@dataclass
class Report:
    source: str
    puzzle: str
    language: str | None
    limits: Limits
    verdict: str = "AC"
    cases: int = 0
    seconds: float = 0.0
    megabytes: float = 0.0
    reason: str = ""
    errors: str = ""
    """What the compiler or the crashed program wrote."""
    counterexample: Counterexample | None = None
    misreadings: list[Misreading] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    story: Story | None = None
    seed: int | None = None

    def as_json(self) -> dict[str, object]:
        found = self.counterexample
        return {
            "source": self.source,
            "puzzle": self.puzzle,
            "language": self.language,
            "verdict": self.verdict,
            "cases": self.cases,
            "cpu_seconds": round(self.seconds, 3),
            "memory_megabytes": round(self.megabytes, 1),
            "counterexample": found
            and {"input": str(found.board), "expected": found.expected, "got": found.got},
            "misreadings": [misreading.id for misreading in self.misreadings],
            "notes": [self.reason, *self.notes] if self.reason else self.notes,
            "errors": self.errors,
            "seed": self.seed,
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
