"""The right game on one board, as the states that a program should pass through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, cast

from gridcoach.core.grid import Grid, frozen
from gridcoach.core.simulation import Simulation, SimulationVariant
from gridcoach.core.step import END, START, Step
from gridcoach.core.values import Board
from gridcoach.follow.record import Window
from gridcoach.follow.states.readings import Shape, State

BOARD = "board"
_MOST_CELLS, _PADDING = 200_000, 6


@dataclass(frozen=True)
class Moment:
    """The value of one part of the state after one step."""

    step: int
    value: State
    earlier: frozenset[State]
    """What that part has held since the series' last moment."""
    changes: bool
    is_telling: bool
    """Whether no neighbouring step leaves the same value, so that only this step's end can show it."""


@dataclass(frozen=True)
class Series:
    """One part of the state after each step of a stage, or after those that follow one other stage."""

    part: str
    stage: str
    after: str | None = None


class Game:
    """`steps` begin with the start. They close with the end, unless the game is too long to keep."""

    def __init__(self, puzzle: Simulation[Any], board: Board, forms: Sequence[type] = ()) -> None:
        self.puzzle, self.board = puzzle, board
        self.steps = list(self._played(forms))
        self.boards = [frozen(puzzle.watched(step)) for step in self.steps]
        size = len(self.boards[0])
        self.shape = Shape(size, size, puzzle.empty or 0, puzzle.track(size))

    @property
    def is_whole(self) -> bool:
        return self.steps[-1].stage == END

    @property
    def window(self) -> Window:
        """A place that is passed far more often than any stage comes round is inside a step."""
        return Window(
            self.shape.height + _PADDING, 2 * max(map(len, self.series.values())) + self.steps[-1].round + 8
        )

    @cached_property
    def values(self) -> frozenset[int]:
        return frozenset(chain.from_iterable(chain.from_iterable(self.boards)))

    def is_blank(self, index: int) -> bool:
        """Whether any array that was cleared would match the board after a step."""
        return len(set(chain.from_iterable(self.boards[index]))) == 1

    def writes(self, index: int) -> bool:
        """Whether the step is of a stage that can change the board."""
        return self.steps[index].stage not in (*self.puzzle.idle_stages, END)

    @cached_property
    def series(self) -> dict[Series, list[Moment]]:
        parts: dict[str, list[tuple[int, State]]] = {}
        for index, step in enumerate(self.steps):
            held = {BOARD: self.boards[index]} if self.writes(index) else {}
            for part, value in {**held, **self.puzzle.held(step)}.items():
                parts.setdefault(part, []).append((index, value))
        found: dict[Series, list[Moment]] = {}
        for part, values in parts.items():
            last: dict[Series, int] = {}
            for at, (index, value) in enumerate(values):
                before, after = values[max(at - 1, 0)], values[at + 1 : at + 2]
                changes = value != before[1] if at else part != BOARD or not self.is_blank(0)
                is_repeated = any(value == later for _index, later in after)
                is_telling = changes and (part != BOARD or not (is_repeated or self.is_blank(index)))
                step, previous = self.steps[index], self.steps[before[0]]
                follows = part == BOARD and previous.round == step.round and previous.stage != step.stage
                for series in {
                    Series(part, step.stage),
                    Series(part, step.stage, previous.stage if follows else None),
                }:
                    earlier = frozenset(state for _index, state in values[last.get(series, 0) : at])
                    found.setdefault(series, []).append(Moment(index, value, earlier, changes, is_telling))
                    last[series] = at
        return found

    def _played(self, forms: Sequence[type]) -> Iterator[Step]:
        kept = 0
        for step in self.puzzle.steps(self.board, SimulationVariant(self.puzzle, (), forms).rules):
            if not kept and step.stage != START:
                yield Step(START, cast(Grid, self.board.rows))
            yield replace(step, cells=frozen(step.cells))
            if (kept := kept + len(step.cells) ** 2) > _MOST_CELLS:
                return
