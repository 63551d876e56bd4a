"""Border as it would be under some misreadings, and the illegal or missed fence that results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Story
from gridcoach.puzzles.border import rules, search, story
from gridcoach.puzzles.border.board import CONTEST_SIZE, BorderBoard
from gridcoach.puzzles.border.misreadings import KNOWN, Known, Reading


class BorderTheory:
    def __init__(self, known: Sequence[Known]) -> None:
        self.misreadings = [each.misreading for each in known]
        self._class: type[Reading] = type("Misread", (*(each.form for each in known), Reading), {})
        self._readings: dict[int, Reading] = {}

    def _valid(self, board: BorderBoard) -> search.Colourings:
        if board.size not in self._readings:
            self._readings[board.size] = self._class(search.table(board.size))
        return self._readings[board.size].valid(board.rows)

    def predict(self, board: BorderBoard) -> bool | None:
        return bool(self._valid(board)) if board.size <= CONTEST_SIZE else None

    def allows(self, board: BorderBoard, output: str) -> bool:
        if board.size > CONTEST_SIZE:
            return False
        if rules.says_no(output):
            return not self._valid(board)
        if rules.layout_fault(board.rows, output):
            return False
        table, sides = search.table(board.size), rules.read_sides(board.size, output)
        # A cell is on the far shore if an odd number of sides lie between it and the western sea.
        crossings = [sum(((r, x), (r + 1, x)) in sides for x in range(c + 1)) for r, c in table.cells]
        colouring = sum(count % 2 << index for index, count in enumerate(crossings))
        return table.sides(colouring) == sides and bool(self._valid(board) >> colouring & 1)

    def contrast(self, board: BorderBoard, output: str) -> Story:
        fence = search.find_fence(board.rows)
        if fence is None:
            right = story.no_chapter(board, Deadline(DEFAULT_SECONDS)).frames[0]
            right = replace(
                right,
                title=_("The rules"),
                notes=[_("There is no fence: the marked animals alone forbid one.")],
            )
        else:
            right = replace(
                story.fence_frame(board, fence, _("The rules")), notes=[_("This fence is valid.")]
            )
        if rules.says_no(output):
            return story.story_of(
                board, [Chapter(_("The fence that the program misses"), [right], compared=True)]
            )
        wrong = replace(story.output_frame(board, output), title=_("Your program"))
        return story.story_of(
            board, [Chapter(_("The fence that breaks the rules"), [right, wrong], compared=True)]
        )


def theories() -> list[BorderTheory]:
    return [BorderTheory(known) for count in (0, 1, 2) for known in combinations(KNOWN, count)]
