"""A puzzle whose board goes through named stages, round after round, until the answer falls out."""

import re
import sys
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any, ClassVar, TypeVar

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.grid import Cells, Grid, Place
from gridcoach.core.i18n import _
from gridcoach.core.lines import integer
from gridcoach.core.misreading import Misreading, Variant
from gridcoach.core.scene import Cell, Chapter, Frame, Piece, Story, mismatch, refuse_too_large
from gridcoach.core.step import END, START, PlainRules, Step, numbered
from gridcoach.core.text import quoted
from gridcoach.core.values import Answer, Board, Fault, NumericAnswer

B = TypeVar("B", bound=Board)

MAX_CELLS_SHOWN = 1_000_000


class Simulation(BuiltIn[B]):
    plain: ClassVar[type[PlainRules[Any]]]
    stages: ClassVar[Mapping[str, str]]
    """The stages of a round in order, each with its untranslated title."""
    idle_stages: ClassVar[Sequence[str]] = ()
    """The stages that never change the board, such as a choice."""
    outputs: ClassVar[Mapping[str, str]]
    """For each line of the output, its key in the last step's facts, and its untranslated name."""
    empty: ClassVar[int | None] = None
    """The value of a cell that holds nothing."""
    shortcuts: ClassVar[Sequence[type[PlainRules[Any]]]] = ()
    """Rules that leave something else on the board, as right programs may, and give the same answers."""
    legend: ClassVar[str]
    """What the numbers in the cells mean, untranslated."""

    @abstractmethod
    def piece(self, value: int) -> Piece: ...

    def steps(self, board: B, rules: PlainRules[B] | None = None) -> Iterator[Step]:
        return numbered((rules or self.plain()).play(board), next(iter(self.stages)))

    def held(self, step: Step) -> Mapping[str, int | frozenset[Place]]:
        """All else that this step settles, such as where the clouds are, by its untranslated name."""
        return {}

    def other_choice(self, steps: Sequence[Step], before: Grid, own: Grid) -> list[str]:
        """Both candidates in words, if a program's board is what another choice would leave."""
        return []

    def watched(self, step: Step) -> Cells:
        """The cells as every right program holds them after this step."""
        return step.cells

    def track(self, size: int) -> Sequence[Place]:
        """The cells in the order in which a program would keep them in a flat list."""
        return [(row, column) for row in range(size) for column in range(size)]

    def steps_towards(self, board: B, round_: int, deadline: Deadline) -> Iterator[Step]:
        """The steps, less any before that round which an engine can skip."""
        return self.steps(board)

    def answer_of(self, last: Step) -> NumericAnswer:
        return NumericAnswer(tuple(last.facts[key] for key in self.outputs))

    def solve(self, board: B, deadline: Deadline) -> Answer:
        for step in self.steps(board):
            deadline.check()
            last = step
        return self.answer_of(last)

    def check(self, board: B, output: str, deadline: Deadline) -> Fault | None:
        names = [_(name) for name in self.outputs.values()]
        lines = [(number, line.strip()) for number, line in enumerate(output.split("\n"), 1) if line.strip()]
        if len(lines) != len(names) or any(integer(word) is None for _number, word in lines):
            message = (
                _("Expected one number, {names}, but found {found}.")
                if len(names) == 1
                else _("Expected {names}, each on a line of its own, but found {found}.")
            )
            found = quoted(output.strip()) if lines else _("nothing")
            first = lines[0][0] if lines else output.count("\n") + 1
            return Fault("format", message.format(names=_(" and ").join(names), found=found), first)
        wanted = str(self.solve(board, deadline)).split()
        for name, expected, (number, word) in zip(names, wanted, lines, strict=True):
            if word != expected:
                message = _("Expected {name} {expected}, but found {found}.")
                return Fault(
                    "wrong-score", message.format(name=name, expected=expected, found=quoted(word)), number
                )
        return None

    def answers_within(self, board: B, output: str) -> list[str]:
        numbers, count = re.findall(r"-?\d+(?:\.\d+)?", output), len(self.outputs)
        return ["\n".join(part) for part in (numbers[-count:], numbers[:count]) if len(part) == count]

    def explain(self, board: B, rounds: range | None, deadline: Deadline) -> Story:
        refuse_too_large(board)
        rounds = rounds or range(1, sys.maxsize)
        shown: list[tuple[int | None, Frame]] = []
        before = None
        for step in self.steps_towards(board, rounds.start, deadline):
            deadline.check()
            if step.round >= rounds.stop:
                break
            if step.stage == END and step.round < rounds.start > 1:
                message = _("There is no round {wanted}: the number of rounds in this game is {played}.")
                raise InputError(message.format(wanted=rounds.start, played=step.round))
            if step.round >= rounds.start or rounds.start == 1:
                before = self.frame(step, before)
                shown.append((None if step.stage in (START, END) else step.round, before))
                too_many = len(shown) * len(step.cells) * len(step.cells[0]) > MAX_CELLS_SHOWN
                if too_many and step.round > rounds.start and step.stage != END:
                    message = _(
                        "This game is too long to show whole. Pick some rounds, as in --round {first}-{last}."
                    )
                    raise InputError(message.format(first=rounds.start, last=step.round - 1))
        parts = groupby(shown, key=lambda pair: pair[0] or pair[1].stage)
        return self.story([self._chapter(key, [frame for _round, frame in part]) for key, part in parts])

    def _chapter(self, round_or_stage: int | str, frames: list[Frame]) -> Chapter:
        if isinstance(round_or_stage, str):
            return Chapter(_("The start") if round_or_stage == START else _("The end"), frames)
        return Chapter(_("Round {number}").format(number=round_or_stage), frames, round_or_stage)

    def story(self, chapters: Sequence[Chapter]) -> Story:
        notes = [_("Places are (row, column), counted from 0 at the top left."), _(self.legend)]
        return Story(self.name, self.title, "tiles", lambda value: self.piece(int(value)), notes, chapters)

    def stage_title(self, stage: str) -> str:
        return (
            _(self.stages[stage])
            if stage in self.stages
            else _("Board")
            if stage == START
            else _("Game over")
        )

    def shown(self, cells: Cells) -> list[list[Cell]]:
        return [[None if value == self.empty else value for value in row] for row in cells]

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        """A step as a picture. A puzzle may add a table, or the moves that lead to it from `before`."""
        notes = [_(step.note).format_map(step.facts)] if step.note else []
        title, cells = self.stage_title(step.stage), self.shown(step.cells)
        return Frame(step.stage, title, cells, notes, overlays=step.overlays, facts=step.facts)

    def compared_notes(self, step: Step, right: Step) -> list[str]:
        """What to say of a step, true or misread, beside the right one. A usual note assumes true rules."""
        if step.stage != END:
            return []
        return [
            _("It ends here, and prints {answer}.").format(
                answer=", ".join(str(self.answer_of(step)).split())
            )
        ]

    def decision(self, step: Step) -> Hashable:
        """What an idle step settles, by which a misread one is told from the right one."""
        return step.outlined

    def variant(self, misreadings: Sequence[Misreading], forms: Sequence[type]) -> Variant[B]:
        return SimulationVariant(self, misreadings, forms)


class SimulationVariant(Variant[B]):
    def __init__(
        self, puzzle: Simulation[B], misreadings: Sequence[Misreading], forms: Sequence[type]
    ) -> None:
        super().__init__(misreadings, forms)
        self._puzzle = puzzle

    @cached_property
    def rules(self) -> PlainRules[B]:
        misread: PlainRules[B] = self._mixed_into(self._puzzle.plain)()
        return misread

    def predict(self, board: B) -> NumericAnswer | None:
        for step in self.rules.play(board):
            if step.left_open:
                return None
        return self._puzzle.answer_of(step)

    def allows(self, board: B, output: str) -> bool:
        answer = self.predict(board)
        return answer is None or output.split() == str(answer).split()

    def contrast(self, board: B, output: str) -> Story | None:
        puzzle = self._puzzle
        if output.split() != str(self.predict(board)).split():
            return None
        before: list[Frame] = []
        for right, wrong in zip(puzzle.steps(board), puzzle.steps(board, self.rules), strict=False):
            frames = [
                self._compared(right, right, _("The rules")),
                self._compared(wrong, right, _("As misread")),
            ]
            if right.stage == wrong.stage and frames[0].cells != frames[1].cells:
                marks = [mismatch(frames[0].cells, frames[1].cells)]
                frames = [*before, *(replace(frame, overlays=marks) for frame in frames)]
            elif right.stage == wrong.stage != END and (
                right.stage not in puzzle.idle_stages or puzzle.decision(right) == puzzle.decision(wrong)
            ):
                before = [Frame(right.stage, _("Before"), frames[0].cells)]
                continue
            step = right if right.stage != END else wrong
            title = _("The first difference: round {number}, {step}").format(
                number=step.round, step=puzzle.stage_title(step.stage)
            )
            return puzzle.story([Chapter(title, frames, compared=True)])
        return None

    def _compared(self, step: Step, right: Step, title: str) -> Frame:
        notes = self._puzzle.compared_notes(step, right)
        return Frame(step.stage, title, self._puzzle.shown(step.cells), notes, overlays=step.overlays)
