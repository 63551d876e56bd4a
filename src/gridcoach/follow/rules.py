"""A result for each rule. One fails or holds only on evidence, and is otherwise unknown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.values import Board
from gridcoach.follow.samples import Samples
from gridcoach.locate.findings import Failure, Findings, Location, Mark, RuleResult


@dataclass(frozen=True)
class Blame:
    suspects: Sequence[Rule] = ()
    """The rules of which one at least was broken on the report's board."""
    failing: Sequence[tuple[Rule, Board]] = ()
    holding: Collection[Rule] = ()

    def findings(self, puzzle: Puzzle[Any], failure: Failure, marks: tuple[Mark, ...]) -> Findings:
        """A named misreading fits every answer of the program, which is more than one board can show."""
        misread = [misreading.rule for misreading in failure.misreadings]
        failing: dict[Rule, Board | None] = dict.fromkeys(misread)
        failing |= {rule: board for rule, board in self.failing if rule in misread or not misread}
        results = (
            RuleResult(
                rule,
                "fail" if rule in failing else "pass" if rule in self.holding else "unknown",
                failing.get(rule),
            )
            for rule in puzzle.rules
        )
        stages = tuple(dict.fromkeys(rule.stage for rule in misread or self.suspects))
        return Findings(
            tuple(results),
            Location(marks, stages=stages) if marks or stages else None,
            suspects=tuple(self.suspects),
        )


def from_answers(puzzle: Puzzle[Any], failure: Failure, samples: Samples | None) -> Blame:
    """A search keeps no board to watch, but the checker tells what kind of thing is wrong with an answer.

    Each kind has its possible causes, and a rule fails only if it is the one cause on every failing board.
    """

    def causes(board: Board, output: str | None) -> set[Rule]:
        fault = None if output is None else puzzle.check(board, failure.answer_in(board, output), Deadline())
        return {rule for rule in puzzle.rules if fault and fault.kind in rule.faults}

    if failure.verdict != "WA" or not any(rule.faults for rule in puzzle.rules):
        return Blame()
    own = causes(failure.board, failure.output)
    others = [
        found
        for sample in (samples.failing if samples else ())
        if (found := causes(sample.board, sample.outcome.output))
    ]
    suspects = [rule for rule in puzzle.rules if rule in (own.intersection(*others) or own.union(*others))]
    return Blame(suspects, [(suspects[0], failure.board)] if len(suspects) == len(own) == 1 else [])
