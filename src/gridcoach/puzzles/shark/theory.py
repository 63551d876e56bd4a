"""Shark as it would be under some misreadings, and the first step at which that parts from the truth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, pairwise, product, zip_longest

from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Misreading
from gridcoach.core.scene import Chapter, Frame, Story
from gridcoach.puzzles.shark import story
from gridcoach.puzzles.shark.board import BLACK, Grid, SharkBoard
from gridcoach.puzzles.shark.misreadings import KNOWN
from gridcoach.puzzles.shark.rules import Group, Round, Rules, places

# Pairs use only the commonest forms of each misreading, or there would be too many to try.
_FORMS_IN_PAIRS = 3


class _LaterWinsFullTie(Rules):
    def groups(self, grid: Grid) -> list[Group]:
        return super().groups(grid)[::-1]


def _combined(*forms: type[Rules]) -> Rules:
    rules: Rules = type("Misread", (*forms, Rules), {})()
    return rules


class SharkTheory:
    def __init__(self, misreadings: Sequence[Misreading], forms: Sequence[type[Rules]]) -> None:
        self.misreadings, self._forms = misreadings, forms

    @cached_property
    def _rules(self) -> Rules:
        return _combined(*self._forms)

    def predict(self, board: SharkBoard) -> int | None:
        """The score; None if two groups ever tie completely, which only misread rules allow."""
        total = 0
        for played in self._rules.play(board.rows):
            if len(played.groups) > 1 and self._rules.rank(played.groups[0]) == self._rules.rank(
                played.groups[1]
            ):
                return None
            total += played.points
        return total

    def allows(self, board: SharkBoard, output: str) -> bool:
        score = self.predict(board)
        return score is None or output.strip() == str(score)

    def contrast(self, board: SharkBoard, output: str) -> Story | None:
        for rules in (self._rules, _combined(_LaterWinsFullTie, *self._forms)):
            if str(rules.score(board.rows)) == output.strip():
                grid = board.rows
                for number, (right, wrong) in enumerate(zip_longest(Rules().play(grid), rules.play(grid)), 1):
                    if parting := _parting(grid, right, wrong):
                        title = _("The first difference: round {number}, {step}").format(
                            number=number, step=parting[0]
                        )
                        return story.story_of([Chapter(title, parting[1], compared=True)])
                    grid = right.settled
        return None


def theories() -> list[SharkTheory]:
    singles = [SharkTheory([known.misreading], [form]) for known in KNOWN for form in known.forms]
    pairs = [
        SharkTheory([one.misreading, other.misreading], forms)
        for one, other in combinations(KNOWN, 2)
        for forms in product(one.forms[:_FORMS_IN_PAIRS], other.forms[:_FORMS_IN_PAIRS])
    ]
    return [SharkTheory([], []), *singles, *pairs]


def _parting(grid: Grid, right: Round | None, wrong: Round | None) -> tuple[str, list[Frame]] | None:
    """The name of the step at which two rounds first differ, and its frames."""
    titles = _("The rules"), _("Your program")
    if right is None or wrong is None or set(right.groups[0].cells) != set(wrong.groups[0].cells):
        return _("Choose"), [
            _choice(grid, played, title) for played, title in zip((right, wrong), titles, strict=True)
        ]
    frames = story.round_frames(right, 0)
    misread = (wrong.removed, wrong.fallen, wrong.turned, wrong.settled)
    for (before, step), other in zip(pairwise(frames), misread, strict=True):
        if step.cells != story.shown(other):
            boards = step.cells, story.shown(other)
            differ = [(r, c) for (r, c), _block in places(other) if boards[0][r][c] != boards[1][r][c]]
            compared = [
                Frame(
                    step.stage,
                    title,
                    cells,
                    marked=[(r, c) for r, c in differ if cells[r][c] not in (None, BLACK)],
                )
                for title, cells in zip(titles, boards, strict=True)
            ]
            return step.title, [Frame(before.stage, _("Before"), before.cells), *compared]
    return None


def _choice(grid: Grid, played: Round | None, title: str) -> Frame:
    frame = Frame("choose", title, story.shown(grid), [_("There is no group, so the game ends.")])
    if played is None:
        return frame
    group = played.groups[0]
    message = _(
        "The chosen group has colour {colour}, size {size}, rainbow count {rainbows} and anchor {anchor}."
    )
    note = message.format(
        colour=group.colour, size=len(group.cells), rainbows=group.rainbows, anchor=group.anchor
    )
    return replace(frame, notes=[note], marked=sorted(group.cells), pinned=[group.anchor])
