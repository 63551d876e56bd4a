"""A result for each rule, from what many small boards showed. In doubt, a rule is unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.step import END
from gridcoach.core.values import Board

_LEAST_HOLDS, _LEAST_LAPSES = 2, 3
# The share of its tests that a rule must fail for that to be plain, whatever else is broken.
_PLAIN_WRITE, _PLAIN_CHOICE, _PLAIN_OUTPUT, _ALWAYS = 0.15, 0.3, 0.7, 0.95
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
        self.misread = _misread_rules(puzzle, evidence)
        self._choosing = {rule.stage for rule in puzzle.rules if rule.ranks}
        self.blamed: dict[Rule, list[Evidence]] = {}
        self._taken_over: dict[Rule, Rule] = {}
        self._lay_blame()
        if common := self._common_cause(puzzle):
            self.blamed = {rule: [] for rule in (*filter(self._is_plain, self.blamed), common)}
            self._taken_over = {rule: common for rule in puzzle.rules if rule.stage == common.stage}
            self._lay_blame()
        # One fault can leave faint traces under other rules. So a faint one counts only where it is alone.
        self.likely = list(filter(self._is_plain, self.blamed))
        if all(rule.output and self._share_of_lapses(rule) < _ALWAYS for rule in self.likely):
            faint = [
                rule for rule in self.blamed if rule not in self.likely and not (rule.output and self.likely)
            ]
            faint.sort(
                key=lambda rule: (
                    rule.output is not None,
                    -sum(1 + each.is_wrong for each in self.blamed[rule]),
                )
            )
            self.likely += faint[:1]
        # A search that finds the wrong cells miscounts them too.
        if puzzle.rules[0] in self.likely and puzzle.rules[0].stage in self._choosing:
            self.likely = [rule for rule in self.likely if not rule.output or rule in self.misread]

    def culprit(self, lapse: Evidence) -> Rule:
        stages = {rule.stage for rule in lapse.suspects}
        named = [rule for rule in self.misread if rule in lapse.suspects]
        named += [rule for rule in self.misread if rule.stage in stages or stages == {END}]
        known = [rule for rule in self.blamed if rule in lapse.suspects]
        known.sort(key=lambda rule: -len(self.blamed[rule]))
        # A wrong output follows from any other fault.
        likeliest = max(lapse.suspects, key=lambda rule: (rule.output is None, self._share_of_lapses(rule)))
        return (named or known or [self._taken_over.get(likeliest, likeliest)])[0]

    def of(self, rule: Rule) -> Literal["pass", "fail", "unknown"]:
        holds = [rules for rules in self._held if rule in rules]
        if lapses := self.blamed.get(rule):
            wrong = sum(each.is_wrong for each in lapses)
            is_sure = holds or rule in self.misread or wrong >= _LEAST_SHARE_OF_WRONG_ANSWERS * len(lapses)
            return "fail" if wrong and is_sure and rule in self.likely else "unknown"
        rivals = [
            other for other, lapses in self.blamed.items() if any(rule in each.suspects for each in lapses)
        ]
        is_cleared = all(any(rival not in rules for rules in holds) for rival in rivals)
        return "pass" if len(holds) >= _LEAST_HOLDS and is_cleared else "unknown"

    def _lay_blame(self) -> None:
        """Where a broken rule could explain a lapse, no other is blamed. So the purest lapses go first."""
        for lapse in sorted(self._lapses, key=lambda each: len(each.suspects)):
            self.blamed.setdefault(self.culprit(lapse), []).append(lapse)
        self.blamed = {rule: lapses for rule, lapses in self.blamed.items() if lapses}

    def _common_cause(self, puzzle: Puzzle[Any]) -> Rule | None:
        """Rare lapses under several rules of a choice are one fault, in a rule that they build on."""
        faint = [rule for rule in self.blamed if rule.stage in self._choosing and not self._is_plain(rule)]
        if not faint:
            return None
        rules = [rule for rule in puzzle.rules if rule.stage == faint[0].stage]
        for place, rule in enumerate(rules):
            is_worse = self._share_of_lapses(rule) >= max(map(self._share_of_lapses, faint))
            if rule.measures and is_worse and set(faint) <= set(rules[place:]):
                return rule
        is_spread = len(faint) > 2 or (len(faint) == 2 and not all(rule.ranks for rule in faint))
        return rules[0] if is_spread else None

    def _is_plain(self, rule: Rule) -> bool:
        """A wrong write is seen directly. A choice and an output also depend on all that came before."""
        least = (
            _PLAIN_OUTPUT if rule.output else _PLAIN_CHOICE if rule.stage in self._choosing else _PLAIN_WRITE
        )
        is_common = len(self.blamed[rule]) >= _LEAST_LAPSES and self._share_of_lapses(rule) >= least
        return is_common or rule in self.misread

    def _share_of_lapses(self, rule: Rule) -> float:
        lapses = sum(rule in each.suspects for each in self._lapses)
        return lapses / max(1, lapses + sum(rule in rules for rules in self._held))


def _misread_rules(puzzle: Puzzle[Any], evidence: Sequence[Evidence]) -> list[Rule]:
    """The rules of the simplest known misreadings that give every one of the program's outputs."""
    wrong_first = sorted(
        (each for each in evidence if each.output is not None), key=lambda each: not each.is_wrong
    )
    if (
        not wrong_first
        or not wrong_first[0].is_wrong
        or any(each.is_wrong for each in evidence if each.output is None)
    ):
        return []
    for variant in puzzle.variants[1:]:
        if all(variant.allows(each.board, each.output or "") for each in wrong_first):
            return [each.rule for each in variant.misreadings if not each.lookalike]
    return []
