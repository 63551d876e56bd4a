"""What the judge found out about one program. Its sentences are already translated."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gridcoach.core.cases import Framing, as_batch
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Limits, Origin, Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.scene import MAX_SIZE_SHOWN, Chapter, Piece, Story
from gridcoach.core.text import printable
from gridcoach.core.twin import Twin
from gridcoach.core.values import Board
from gridcoach.judge.origins import counted
from gridcoach.locate.findings import Findings, Location, Mark, Parting, Side


@dataclass(frozen=True)
class Counterexample:
    board: Board
    expected: str
    got: str
    verdict: str = "WA"
    """How the program failed on it, which an UNSURE report does not tell."""


@dataclass(frozen=True)
class Hint:
    """One small change with which the program passed the whole judge. It need not be the right repair."""

    line: int
    diff: str
    inputs: str = ""
    """For a learner's own problem, the inputs that it passed, in words. They may be very few."""

    @property
    def claim(self) -> str:
        if self.inputs:
            return _("One small change passes the inputs that were tried: {inputs}.").format(
                inputs=self.inputs
            )
        return _("One small change passes the whole judge.")


@dataclass(frozen=True)
class Source:
    path: str
    text: str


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
    origins: Counter[Origin] = field(default_factory=Counter)
    passed_standard_boards: bool = False
    seconds: float = 0.0
    megabytes: float = 0.0
    reason: str = ""
    errors: str = ""
    """What the compiler wrote, or what the program wrote to standard error on the failing board."""
    counterexample: Counterexample | None = None
    misreadings: list[Misreading] = field(default_factory=list)
    no_misreading_fits: bool = False
    may_solve: Twin | None = None
    """The twin with other rules that a failing program's answers or path point to."""
    notes: list[str] = field(default_factory=list)
    contrast: Story | None = None
    """The named misreading beside the rules, or the program's drawing with its fault."""
    findings: Findings | None = None
    hint: Hint | None = None
    seed: int | None = None
    reference: Source | None = None
    guessed_format: str = ""
    """What inputs were drawn from, for the learner to correct."""
    untried: str = ""
    """A sentence on what an AC leaves open."""
    framing: Framing | None = None
    """If it was judged in the exam's form. After a case has failed alone, `puzzle` is that case's."""
    wants_cases: bool = False
    """Whether it was judged on single boards, and was seen to be written for the exam's form."""
    wants_one_case: bool = False
    """The same the other way round."""
    carry_over: str = ""
    """A sentence, if the cases of the failing input pass alone."""

    @property
    def in_cases(self) -> bool:
        return self.framing is not None

    def input_of(self, board: Board) -> str:
        """What the program was given."""
        return str(as_batch(board, self.framing) if self.framing else board)

    @property
    def departure(self) -> Parting | None:
        return self.findings.parting if self.findings else None

    @property
    def sighting(self) -> str:
        """What was seen to go wrong while the program ran, if anything was."""
        seen = next((each.sentence for each in (self.location, self.departure) if each and each.sentence), "")
        return " ".join(filter(None, (self.carry_over, seen)))

    @property
    def basis(self) -> list[str]:
        """For a learner's own problem, what the verdict rests on."""
        if self.puzzle.is_built_in or self.verdict == "CE":
            return []
        if not (found := self.counterexample):
            message = _("No difference was found. Inputs tried: {inputs}.")
            return [message.format(inputs=counted(self.origins))]
        sentences = [self.puzzle.provenance(found.board)]
        if found.verdict in ("TLE", "MLE"):
            message = _("The limits were {seconds:g} s and {megabytes} MB. The problem's own may differ.")
            sentences.append(message.format(seconds=self.limits.seconds, megabytes=self.limits.megabytes))
        if found.verdict == "WA" and not self.puzzle.has_checker:
            sentences.append(_("It was compared with one answer. If several are right, give a checker."))
        if self.reference and not self.puzzle.has_checker and (self.departure or found.verdict == "WA"):
            sentences.append(_("Where the two programs differ, the reference may be the wrong one."))
        return list(filter(None, sentences))

    @property
    def location(self) -> Location | None:
        return self.findings.location if self.findings else None

    @property
    def main_mark(self) -> Mark | None:
        return self.location.main if self.location else None

    @property
    def rule_results(self) -> dict[Rule, str]:
        results = dict.fromkeys(self.puzzle.rules, "pass" if self.passed_standard_boards else "unknown")
        return results | {each.rule: each.result for each in (self.findings or Findings()).rules}

    @property
    def broken_rules(self) -> list[Rule]:
        """First one that was seen to fail on the report's own board, then those of the named misreadings."""
        board = self.counterexample and self.counterexample.board
        seen = [each for each in (self.findings or Findings()).rules if each.result == "fail"]
        here = [each for each in seen if board and each.board == board]
        return list(dict.fromkeys(each.rule for group in (here, self.misreadings, seen) for each in group))

    @property
    def suspects(self) -> str:
        """A sentence for when the stage is known, and the rule is not."""
        rules = self.findings.suspects if self.findings and not self.broken_rules else ()
        message = _("What was seen does not tell these rules apart: {rules}.")
        return message.format(rules=", ".join(_(rule.name) for rule in rules)) if len(rules) > 1 else ""

    @property
    def headline(self) -> str:
        verdict = f"{shown_name(self.source)}: {self.verdict} ({verdict_name(self.verdict)})"
        return f"{verdict}. {self.untried}" if self.untried else verdict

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
    def parting_story(self) -> Story | None:
        """The departure's states side by side, if they can be drawn."""
        frames = self.departure.frames if self.departure else ()
        if not frames or max(len(frames[0].cells), len(frames[0].cells[0])) > MAX_SIZE_SHOWN:
            return None
        notes = [_("The indexes are the program's own.")]
        chapter = Chapter(_("Where the two programs part"), frames, compared=True)
        return Story(self.puzzle.name, self.puzzle.title, "tiles", _plain_piece, notes, [chapter])

    @property
    def story(self) -> Story | None:
        """The contrast, and then the right steps."""
        stories = [story for story in (self.contrast, self.steps, self.parting_story) if story]
        chapters = [chapter for story in stories for chapter in story.chapters]
        return replace(stories[0], chapters=chapters) if stories else None

    def as_json(self) -> dict[str, object]:
        found, place, main = self.counterexample, self.location, self.main_mark
        return {
            "source": self.source,
            "puzzle": self.puzzle.name or None,
            "language": self.language,
            "verdict": self.verdict,
            "cases": self.cases,
            "cpu_seconds": round(self.seconds, 3),
            "memory_megabytes": round(self.megabytes, 1),
            "counterexample": found
            and {"input": self.input_of(found.board), "expected": found.expected, "got": found.got},
            "misreadings": [misreading.id for misreading in self.misreadings],
            "notes": [
                note
                for note in (
                    self.reason or self.untried,
                    self.sighting or (main and main.reason),
                    *self.basis,
                    *self.notes,
                )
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
                "function": main and main.function,
                "line": main and main.line,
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
            "hint": self.hint and {"line": self.hint.line, "diff": self.hint.diff},
            "departure": self._departure_as_json(),
            "inputs": None if self.puzzle.is_built_in else dict(self.origins),
            "untried": self.untried or None,
            "guessed_format": self.guessed_format or None,
        }

    def _departure_as_json(self) -> dict[str, object] | None:
        if not (parting := self.departure) or not self.reference:
            return None

        def place(source: str, side: Side) -> dict[str, object]:
            return {"source": source, "line": side.line, "function": side.function, "variable": side.variable}

        return {
            "round": parting.round,
            "program": place(self.source, parting.own),
            "reference": place(self.reference.path, parting.reference),
            "before": parting.before,
            "expected": parting.expected,
            "got": parting.got,
        }


def _plain_piece(cell: int | str) -> Piece:
    """What a value means is not known, so all but 0 look alike."""
    return Piece(printable(str(cell)), 1, 0.6 if cell else 0)


def verdict_name(verdict: str) -> str:
    return {
        "AC": _("Accepted"),
        "WA": _("Wrong answer"),
        "TLE": _("Time limit exceeded"),
        "MLE": _("Memory limit exceeded"),
        "OLE": _("Output limit exceeded"),
        "RE": _("Runtime error"),
        "CE": _("Compile error"),
        "UNSURE": _("Check that this input is legal"),
    }[verdict]
