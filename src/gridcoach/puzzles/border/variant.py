"""Border as it would be under some misreadings, and the illegal or missed fence that results."""

from collections.abc import Sequence
from dataclasses import replace

from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Misreading, Variant
from gridcoach.core.scene import Chapter, Story
from gridcoach.puzzles.border import checker, faults, search, story
from gridcoach.puzzles.border.board import CONTEST_SIZE, BorderBoard
from gridcoach.puzzles.border.misreadings import FenceRules


class BorderVariant(Variant[BorderBoard]):
    def __init__(self, title: str, misreadings: Sequence[Misreading], forms: Sequence[type]) -> None:
        super().__init__(misreadings, forms)
        self._title = title
        self._rules_by_size: dict[int, FenceRules] = {}

    def _valid(self, board: BorderBoard) -> search.Colourings:
        if board.size not in self._rules_by_size:
            self._rules_by_size[board.size] = self._mixed_into(FenceRules)(search.all_colourings(board.size))
        return self._rules_by_size[board.size].valid(board.rows)

    def predict(self, board: BorderBoard) -> bool | None:
        return bool(self._valid(board)) if board.size <= CONTEST_SIZE else None

    def allows(self, board: BorderBoard, output: str) -> bool:
        if board.size > CONTEST_SIZE:
            return False
        if checker.says_no(output):
            return not self._valid(board)
        if checker.layout_fault(board.rows, output):
            return False
        known, sides = search.all_colourings(board.size), checker.read_sides(board.size, output)
        # A cell is on the far shore if an odd number of sides lie between it and the western sea.
        crossings = [sum(((r, x), (r + 1, x)) in sides for x in range(c + 1)) for r, c in known.cells]
        colouring = sum(count % 2 << index for index, count in enumerate(crossings))
        return known.sides(colouring) == sides and bool(self._valid(board) >> colouring & 1)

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
        if checker.says_no(output):
            chapter = Chapter(_("The fence that the program misses"), [right], compared=True)
        else:
            fault = checker.find_fault(board.rows, output)
            notes = [faults.describe(fault).message] if fault else []
            wrong = replace(story.output_frame(board, output), title=_("Your program"), notes=notes)
            chapter = Chapter(_("A right answer beside the program's"), [right, wrong], compared=True)
        return story.story_of(self._title, board, [chapter])
