"""A step that a program got wrong, and what it made of it."""

from dataclasses import dataclass
from typing import Literal

from gridcoach.core.rule import Rule
from gridcoach.core.step import END, Step
from gridcoach.follow.align import Sighting
from gridcoach.follow.game import Move, State
from gridcoach.follow.play import Play

Kind = Literal["wrote", "skipped", "dropped", "stopped", "went on", "answer"]
"""It wrote another board; wrote none; lost the right one; ended early, or late; printed wrongly."""


@dataclass(frozen=True, eq=False)
class Lapse:
    play: Play
    kind: Kind
    index: int
    """Of the move in the game."""
    step: Step
    before: State
    right: State
    own: State
    writes: list[Sighting]
    since: int
    until: int
    """The part of the trace in which the step was due."""
    suspects: tuple[Rule, ...] = ()

    @property
    def move(self) -> Move:
        return self.play.game.moves[self.index]

    @property
    def stages(self) -> list[str]:
        return self.play.game.stages_behind(self.move, self.step)

    @property
    def is_unfinished(self) -> bool:
        """Whether the program crashed or hung in this step. Later, that may be only a result of it."""
        is_last = self.until >= len(self.play.recording.trace) or self.step.stage == END
        return is_last and (self.play.crashed or self.play.hangs)

    @property
    def begins_round(self) -> bool:
        return any(step.stage == next(iter(self.play.game.puzzle.stages)) for step in self.move.steps)

    @property
    def is_in_last_round(self) -> bool:
        is_last = self.step.round == self.play.game.moves[-1].step.round and self.step.stage != END
        return is_last and not self.is_unfinished

    @property
    def first_write(self) -> int:
        return self.writes[0].time if self.writes else self.until

    @property
    def changed(self) -> set[int]:
        return differing(self.before, self.own)

    @property
    def chose_rightly(self) -> bool:
        """Whether it changed all that the rules pick for this step, and nothing that they leave alone."""
        size, idle = self.play.game.size, self.play.game.puzzle.idle_stages
        picked = {r * size + c for step in self.move.steps if step.stage in idle for r, c in step.outlined}
        return self.changed == self.due or (bool(picked) and picked <= self.changed <= self.due)

    @property
    def due(self) -> set[int]:
        return differing(self.before, self.right)


def differing(one: State, other: State) -> set[int]:
    return {k for k, (cell, same) in enumerate(zip(one, other, strict=True)) if cell != same}
