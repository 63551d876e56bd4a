"""shark, BOJ 21609: a block game of groups, gravity and turns.

Each method imports what it needs, so that `solve` starts no slower than a learner's own script.
"""

from __future__ import annotations

from gridcoach.core.deadline import UNLIMITED
from gridcoach.core.i18n import _
from gridcoach.core.reading import is_integer
from gridcoach.core.text import quoted
from gridcoach.core.values import Fault
from gridcoach.puzzles.shark import board as text
from gridcoach.puzzles.shark.board import SharkAnswer, SharkBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridcoach.core.deadline import Deadline
    from gridcoach.core.knobs import Knobs
    from gridcoach.core.puzzle import Course, Narrator
    from gridcoach.core.reading import Line


class Shark:
    name, number = "shark", 21609
    # A game always ends, and its progress can be shown.
    default_seconds = UNLIMITED

    def recognises(self, second_word: str) -> bool:
        return is_integer(second_word)

    def parse(self, lines: Iterator[Line]) -> SharkBoard:
        return text.parse(lines)

    def warnings(self, board: SharkBoard) -> list[str]:
        return []

    def solve(self, board: SharkBoard, deadline: Deadline) -> SharkAnswer:
        from gridcoach.puzzles.shark import engines

        return SharkAnswer(engines.score(board.rows, deadline))

    def check(self, board: SharkBoard, output: str, deadline: Deadline) -> Fault | None:
        words = output.split(maxsplit=1)
        line = output[: len(output) - len(output.lstrip())].count("\n") + 1
        if len(words) != 1 or not is_integer(words[0]):
            message = _("Expected one number, the score, but found {found}.")
            return Fault(
                "format", message.format(found=quoted(output.strip()) if words else _("nothing")), line
            )
        expected = str(self.solve(board, deadline).score)
        if words[0] != expected:
            message = _("Expected the score {expected}, but found {found}.")
            return Fault("wrong-score", message.format(expected=expected, found=quoted(words[0])), line)
        return None

    def generate(self, size: int | None, seed: int, knobs: Knobs) -> SharkBoard:
        from gridcoach.puzzles.shark.families import generate

        return generate(size, seed, knobs)

    def narrator(self) -> Narrator[SharkBoard]:
        from gridcoach.puzzles.shark import story

        return story

    def course(self) -> Course[SharkBoard]:
        from gridcoach.puzzles.shark.teaching import SharkCourse

        return SharkCourse()
