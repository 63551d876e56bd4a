"""The boards of a report, in a player for each kind. Each says whose steps it shows."""

from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.core.simulation import Simulation
from gridcoach.render.account import Account
from gridcoach.render.markup import Content, Html, tabs, tag
from gridcoach.render.player import player
from gridcoach.render.slides import Slide

# From this many columns on, the boards take room from the source.
_LARGE = 10


def players(account: Account) -> Content:
    report = account.report
    if report.counterexample is None:
        return None
    if labelled := list(_players(account)):
        width = account.picture.width if account.picture else report.counterexample.board.size
        return tag(f"section.pictures.card{'.large' if width >= _LARGE else ''}", tabs(labelled))
    if isinstance(report.puzzle, Simulation):
        return tag("section.pictures.card.empty", tag("p.muted", _("This board is too large to draw.")))
    return None


def _players(account: Account) -> Iterator[tuple[str, Html]]:
    report, contrast = account.report, account.report.contrast
    board = report.counterexample.board if report.counterexample else None
    if account.picture:
        yield _("Your program"), player(account.picture, board=board)
    if contrast and any(chapter.compared for chapter in contrast.chapters):
        yield _("The misreading"), player(contrast, board=board)
    elif contrast:
        yield _("Your answer"), player(contrast, [_beside(contrast, report.steps)], board)
    if report.steps:
        is_cut_short = report.steps.chapters[-1].round is not None
        yield (
            _("The right first round") if is_cut_short else _("The right steps"),
            player(report.steps, board=board),
        )


def _beside(drawing: Story, right: Story | None) -> Slide:
    """An answer that is a drawing, beside the end of the right steps."""
    own = drawing.frames[-1]
    frames = [replace(right.frames[-1], title=_("A right answer"))] if right else []
    frames.append(replace(own, title=_("Your answer")))
    notes = [f"{frame.title}: {note}" for frame in frames for note in frame.notes]
    return Slide(own.title, own.title, frames, notes)
