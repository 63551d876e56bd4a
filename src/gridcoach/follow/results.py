"""A result for each rule, from what many small boards showed. In doubt, a rule is unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.values import Board

_LEAST_HOLDS = 2
# A program may keep its board in a way of its own. A step then always looks wrong, but costs no answer.
_LEAST_SHARE_OF_WRONG_ANSWERS = 0.2


@dataclass(frozen=True)
class Evidence:
    """What one board showed."""

    board: Board
    output: str | None
    """None if the program crashed or was stopped."""
    is_wrong: bool
    held: Sequence[Sequence[Rule]]
    """For each thing that it did right, the rules that decided."""
    suspects: Sequence[Rule]
    """The rules behind the first thing that it did wrong."""


class Results:
    def __init__(self, puzzle: Puzzle[Any], evidence: Sequence[Evidence]) -> None:
        self._held = [rules for each in evidence for rules in each.held]
        self._lapses = [each for each in evidence if each.suspects]
        self._misread = _misread_rules(puzzle, evidence)
        self.blamed: dict[Rule, list[Evidence]] = {}
        # Where a broken rule could explain a lapse, no other is blamed for it. So the purest boards go first.
        for lapse in sorted(self._lapses, key=lambda each: (not each.is_wrong, len(each.suspects))):
            self.blamed.setdefault(self.culprit(lapse), []).append(lapse)

    def culprit(self, lapse: Evidence) -> Rule:
        named = [rule for rule in self._misread if rule in lapse.suspects] or self._misread[:1]
        known = [rule for rule in self.blamed if rule in lapse.suspects]
        return (named or known or [max(lapse.suspects, key=self._share_of_lapses)])[0]

    def of(self, rule: Rule) -> Literal["pass", "fail", "unknown"]:
        holds = [rules for rules in self._held if rule in rules]
        if lapses := self.blamed.get(rule):
            wrong = sum(each.is_wrong for each in lapses)
            is_sure = holds or rule in self._misread or wrong >= _LEAST_SHARE_OF_WRONG_ANSWERS * len(lapses)
            return "fail" if wrong and is_sure else "unknown"
        rivals = [
            other for other, lapses in self.blamed.items() if any(rule in each.suspects for each in lapses)
        ]
        is_cleared = all(any(rival not in rules for rules in holds) for rival in rivals)
        return "pass" if len(holds) >= _LEAST_HOLDS and is_cleared else "unknown"

    def _share_of_lapses(self, rule: Rule) -> float:
        lapses = sum(rule in each.suspects for each in self._lapses)
        return lapses / (lapses + sum(rule in rules for rules in self._held))


def _misread_rules(puzzle: Puzzle[Any], evidence: Sequence[Evidence]) -> list[Rule]:
    """The rules of the simplest known misreadings that give every one of the program's outputs."""
    wrong_first = sorted(evidence, key=lambda each: not each.is_wrong)
    if not wrong_first or not wrong_first[0].is_wrong or any(each.output is None for each in evidence):
        return []
    for variant in puzzle.variants[1:]:
        if all(variant.allows(each.board, each.output or "") for each in wrong_first):
            return [each.rule for each in variant.misreadings if not each.lookalike]
    return []
