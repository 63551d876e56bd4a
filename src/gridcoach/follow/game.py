"""The right game on one board, as the changes that a program's own board should go through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import Any, cast

from gridcoach.core.grid import Grid, frozen
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation, SimulationVariant
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

State = tuple[int, ...]
"""A board's cells, row by row."""

_MOST_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Move:
    """A step that changes the board, or the start or the end, after the steps before it that do not."""

    steps: tuple[Step, ...]
    state: State

    @property
    def step(self) -> Step:
        return self.steps[-1]


class TrueGame:
    """`moves` begin with the start. They close with the end, unless the game is too long to keep."""

    def __init__(self, puzzle: Simulation[Any], board: Board, shortcuts: Sequence[type] = ()) -> None:
        self.puzzle, self.board, self.shortcuts = puzzle, board, shortcuts
        self.moves = list(self._moves())
        self.size = len(self.moves[0].step.cells)

    @property
    def is_whole(self) -> bool:
        return self.moves[-1].step.stage == END

    @cached_property
    def answer(self) -> list[str]:
        return str(self.puzzle.answer_of(self.moves[-1].step)).split() if self.is_whole else []

    def taking(self, shortcuts: Sequence[type]) -> "TrueGame":
        return self if shortcuts == self.shortcuts else TrueGame(self.puzzle, self.board, shortcuts)

    def repeats(self, index: int) -> bool:
        """Whether the move is one of a run of its own stage, with no other that writes in between."""
        idle, stage = self.puzzle.idle_stages, self.moves[index].step.stage
        stages = [
            [each.stage for each in move.steps if each.stage not in idle]
            for move in self.moves[index - 1 : index + 2]
        ]
        after_own = stages[0][-1:] == [stage] and set(stages[1]) == {stage}
        return stage != END and (after_own or (len(stages) > 2 and set(stages[2]) == {stage}))

    def stages_like(self, stage: str) -> set[str]:
        """The stage, and those that do the same again."""
        repeated = (rule.stages for rule in self.puzzle.rules if rule.stage not in self.puzzle.idle_stages)
        return {stage}.union(*(stages for stages in repeated if stage in stages))

    def deciding(self, move: Move) -> tuple[Rule, ...]:
        """The rules that a program shows to hold by making this move."""
        return self._deciding[move]

    def applying(self, move: Move, step: Step) -> tuple[Rule, ...]:
        """The rules whose breach could make this step of the move come out wrong."""
        stages = self.stages_behind(move, step)
        general = {
            next((rule for rule in self.puzzle.rules if stage in rule.stages), None) for stage in stages
        }
        deciding = [rule for rule in self.deciding(move) if step is move.step or rule.stage in stages]
        return tuple(rule for rule in self.puzzle.rules if rule in general or rule in deciding)

    def stages_behind(self, move: Move, step: Step) -> list[str]:
        """A stage that changes no cell, such as a choice, shows only in a later one."""
        before = move.steps[: next(k for k, each in enumerate(move.steps) if each is step)]
        return [*(each.stage for each in before if each.stage in self.puzzle.idle_stages), step.stage]

    def _moves(self) -> Iterator[Move]:
        steps: list[Step] = []
        last: Move | None = None
        kept = 0
        for step in self._played(()):
            steps.append(replace(step, cells=frozen(step.cells)))
            state = self._state(step)
            if last is None or step.stage == END or state != last.state:
                yield (last := Move(tuple(steps), state))
                steps = []
            if (kept := kept + len(state)) > _MOST_CELLS:
                return

    def _played(self, forms: Sequence[type]) -> Iterator[Step]:
        forms = [*forms, *self.shortcuts]
        rules = _mixed(self.puzzle, *forms) if forms else None
        for number, step in enumerate(self.puzzle.steps(self.board, rules)):
            if number == 0 and step.stage != START:
                yield Step(START, cast(Grid, self.board.rows))
            yield step

    def _state(self, step: Step) -> State:
        return tuple(chain.from_iterable(self.puzzle.watched(step)))

    @cached_property
    def _deciding(self) -> dict[Move, tuple[Rule, ...]]:
        found = {}
        for move in self.moves:
            rules: set[Rule] = set()
            for step in move.steps:
                if step is move.step or step.stage in self.puzzle.idle_stages:
                    declared = self.puzzle.deciding(step)
                    rules.update(self._by_default(move, step) if declared is None else declared)
            found[move] = tuple(rule for rule in self.puzzle.rules if rule in rules)
        return found

    def _by_default(self, move: Move, step: Step) -> list[Rule]:
        """A rule decides where a misreading of it first shows. One that has none always does."""
        if step.stage == START:
            return []
        misread = {misreading.rule for misreading in self.puzzle.misreadings}
        own = [rule for rule in self.puzzle.rules if step.stage in rule.stages]
        if step.stage == END or (len(own) == 1 and step is move.step):
            return own
        return [rule for rule in own if rule not in misread] + self._partings.get(move, [])

    @cached_property
    def _partings(self) -> dict[Move, list[Rule]]:
        right = [(move, step.stage) for move in self.moves for step in move.steps]
        states = [self._state(step) for move in self.moves for step in move.steps]
        found: dict[Move, list[Rule]] = {}
        for misreading in self.puzzle.misreadings:
            steps = self._played(misreading.forms[:1])
            for (move, stage), state, step in zip(right, states, steps, strict=False):
                if step.stage != stage or self._state(step) != state:
                    if not misreading.lookalike:
                        found.setdefault(move, []).append(misreading.rule)
                    break
        return found


@cache
def _mixed(puzzle: Simulation[Any], *forms: type) -> PlainRules[Any]:
    return SimulationVariant(puzzle, (), forms).rules
