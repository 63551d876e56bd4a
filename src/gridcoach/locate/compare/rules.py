"""How far a program's run keeps to a puzzle's own steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, cast

from gridcoach.core.grid import Cells, Grid, Place, places
from gridcoach.locate.compare.game import Game, PlayedBeside, Series
from gridcoach.locate.compare.pairing import Comparison, Pairing, comparisons_of, differences_in
from gridcoach.locate.compare.played import Reading
from gridcoach.locate.compare.writers import held_in
from gridcoach.locate.findings import Choice, Teacher, WrongEnding, WrongStep
from gridcoach.trace.source.outline import Statement

Compared = Comparison[Reading, Series]


@dataclass(frozen=True)
class Progress:
    run: PlayedBeside
    pairings: Sequence[Pairing[Reading, Series]]
    teacher: Teacher

    @property
    def game(self) -> Game:
        return self.run.game

    @cached_property
    def wrong(self) -> Compared | None:
        return next(iter(self._differences), None)

    @cached_property
    def right(self) -> list[Compared]:
        """Those before the wrong one, in the order of their steps."""
        end = self.wrong.expected.time if self.wrong else len(self.game.steps)
        return [each for each in self._comparisons if each.agrees and each.expected.time < end]

    @cached_property
    def last_board(self) -> int:
        """The last step whose board was seen to be right, or -1. An empty first board needs no seeing."""
        is_blank = len(set(chain.from_iterable(self.game.boards[0]))) == 1
        return max((each.expected.time for each in self.right if not each.other.part), default=is_blank - 1)

    @cached_property
    def ending(self) -> Literal["fewer", "more", "answer"] | None:
        if self.wrong or self.last_board < 0 or not (self.run.is_whole and self.game.is_whole):
            return None
        boards = [each for each in self.pairings if each.ends_alike and not each.other[0].part]
        surpluses = [
            len(self.run.course(own)) - len(self.game.course(series))
            for each in boards
            for own in each.own
            for series in each.other
            if series.stage in self.game.puzzle.stages and own.point[-1][0] == "turn"
        ]
        if surpluses and (max(surpluses) < 0 or min(surpluses) > 0):
            return "fewer" if surpluses[0] < 0 else "more"
        is_done = not any(map(self.game.writes, range(self.last_board + 1, len(self.game.steps))))
        return "answer" if is_done and surpluses else None

    @property
    def doubted_steps(self) -> list[int]:
        """All since the last right board, and any earlier one whose other results were not seen."""
        game, seen = self.game, {(each.expected.time, each.other.part) for each in self.right}
        end = self.wrong.expected.time if self.wrong else len(game.steps) - 1

        def is_doubted(index: int) -> bool:
            parts = game.puzzle.held(game.steps[index])
            is_unseen = any((index, part) not in seen for part in parts)
            return is_unseen or (index > self.last_board and (game.writes(index) or not parts))

        return [index for index in range(end + 1) if is_doubted(index)]

    @property
    def statements(self) -> set[Statement]:
        """Those that ran between the last right board and the wrong state."""
        return self.run.statements_between(self._since, self.wrong.got.time) if self.wrong else set()

    @cached_property
    def choice(self) -> Choice | None:
        """If the first wrong board is what another choice would have left."""
        game, first = self.game, next((each for each in self._differences if not each.other.part), None)
        steps = range(self.last_board + 1, first.expected.time + 1) if first else ()
        if not first or self.last_board < 0 or sum(map(game.writes, steps)) != 1:
            return None
        choice = Choice(
            [game.steps[each] for each in steps], game.boards[self.last_board], cast(Grid, first.got.state)
        )
        return choice if game.puzzle.other_choice(choice.steps, choice.before, choice.own) else None

    def sighting(self) -> WrongStep | WrongEnding | None:
        game, wrong = self.game, self.wrong
        if wrong is None:
            last = game.steps[self.last_board if self.ending == "fewer" else -1]
            return self.ending and WrongEnding(self.ending, last.round, last.stage)
        step, part = game.steps[wrong.expected.time], wrong.other.part
        cell = self._cell(wrong)
        right = (
            game.puzzle.held(step)[part]
            if part
            else game.puzzle.shown(game.boards[wrong.expected.time])[cell[0]][cell[1]]
        )
        has_gap = not part and sum(map(game.writes, range(self.last_board + 1, wrong.expected.time))) > 0
        return WrongStep(
            step.round,
            next(iter(game.puzzle.stages)) if self.choice else step.stage,
            held_in(self.run, wrong.own, wrong.key, self.run.path(wrong.own.way, cell), self._since),
            part,
            cast(Place, cell) or None,
            cast(int | frozenset[Place] | None, right),
            self.teacher,
            wrong.inputs,
            game.steps[self.last_board] if has_gap and self.last_board >= 0 else None,
            self.choice,
            self._boards(),
        )

    @cached_property
    def _comparisons(self) -> list[Compared]:
        found = comparisons_of(self.run, self.game, self.pairings)
        return sorted(found, key=lambda each: (each.expected.time, each.got.time, -len(each.own.point)))

    @cached_property
    def _differences(self) -> list[Compared]:
        return differences_in(self._comparisons, self.teacher == "repair")

    @property
    def _since(self) -> int:
        last = (each for each in self.right if each.expected.time == self.last_board and not each.other.part)
        return next((each.got.time for each in last), 0)

    def _cell(self, wrong: Compared) -> tuple[int, ...]:
        """If it can, one that has changed, since no line wrote a cell that only should have."""
        own, right = wrong.got.state, wrong.expected.state
        if isinstance(own, frozenset) and isinstance(right, frozenset):
            return cast(tuple[int, ...], min(index for index, _content in own ^ right))
        own, right, before = cast(Grid, own), cast(Grid, right), self.game.boards[max(0, self.last_board)]
        differing = [(r, c) for (r, c), value in places(own) if value != right[r][c]]
        return min(differing, key=lambda cell: own[cell[0]][cell[1]] == before[cell[0]][cell[1]])

    def _boards(self) -> tuple[Cells, Cells, Cells] | None:
        game, first = self.game, next((each for each in self._differences if not each.other.part), None)
        if first is None or (first is not self.wrong and not self.choice):
            return None
        drawn, right = game.steps[first.expected.time].cells, game.boards[first.expected.time]
        # A cell that is as good as right is drawn like the right one, so that only real differences show.
        own = [
            [cell if value == wanted else value for cell, wanted, value in zip(*rows, strict=True)]
            for rows in zip(drawn, right, cast(Grid, first.got.state), strict=True)
        ]
        is_drawable = all(isinstance(cell, int) for row in own for cell in row)
        return (game.steps[max(0, self.last_board)].cells, drawn, own) if is_drawable else None
