"""border, BOJ 17500: a fence from corner to corner that keeps the species apart.

Each method imports what it needs, so that a contest board never waits for a SAT solver to load.
"""

from __future__ import annotations

from gridcoach.core.deadline import DEFAULT_SECONDS
from gridcoach.core.i18n import _
from gridcoach.core.reading import is_integer
from gridcoach.puzzles.border import board as text
from gridcoach.puzzles.border import rules
from gridcoach.puzzles.border.board import BorderAnswer, BorderBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridcoach.core.deadline import Deadline
    from gridcoach.core.knobs import Knobs
    from gridcoach.core.puzzle import Course, Narrator
    from gridcoach.core.reading import Line
    from gridcoach.core.values import Fault


class Border:
    name, number = "border", 17500
    default_seconds = DEFAULT_SECONDS

    def recognises(self, second_word: str) -> bool:
        return not is_integer(second_word)

    def parse(self, lines: Iterator[Line]) -> BorderBoard:
        return text.parse(lines)

    def warnings(self, board: BorderBoard) -> list[str]:
        species = text.species_of(board)
        twins = [
            f"{letter}/{letter.upper()}"
            for letter in species
            if letter.islower() and letter.upper() in species
        ]
        message = _("Letters that differ only in case count as different species: {letters}.")
        return [message.format(letters=", ".join(twins))] if twins else []

    def solve(self, board: BorderBoard, deadline: Deadline) -> BorderAnswer:
        from gridcoach.puzzles.border.solving import verified_fence

        return BorderAnswer(board, verified_fence(board.rows, deadline))

    def check(self, board: BorderBoard, output: str, deadline: Deadline) -> Fault | None:
        from gridcoach.puzzles.border.faults import describe

        if rules.says_no(output):
            exists = self.solve(board, deadline).fence is not None
            fault = (
                rules.UnwordedFault("fence-exists", (rules.output_lines(output)[1], 1)) if exists else None
            )
        else:
            fault = rules.find_fault(board.rows, output)
        return describe(fault) if fault else None

    def generate(self, size: int | None, seed: int, knobs: Knobs) -> BorderBoard:
        from gridcoach.puzzles.border.families import generate

        return generate(size, seed, knobs)

    def narrator(self) -> Narrator[BorderBoard]:
        from gridcoach.puzzles.border import story

        return story

    def course(self) -> Course[BorderBoard]:
        from gridcoach.puzzles.border.teaching import BorderCourse

        return BorderCourse()
