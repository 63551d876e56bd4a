"""The boards of a report, in a player for each kind. Each says whose steps it shows."""

from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.scene import Frame, Story
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END, START
from gridcoach.judge.report import Report
from gridcoach.locate.findings import Findings, ReplayStep
from gridcoach.render.markup import Content, Html, tabs, tag
from gridcoach.render.player import player
from gridcoach.render.slides import Slide, captioned

# From this many columns on, the boards take room from the source.
_LARGE = 10


def players(report: Report) -> Content:
    if report.counterexample is None:
        return None
    if parting := report.parting_story:
        labelled = [(_("Beside the reference"), player(parting, board=report.counterexample.board))]
        return tag(f"section.pictures.card{'.large' if parting.width >= _LARGE else ''}", tabs(labelled))
    if not report.puzzle.is_built_in or isinstance(report.puzzle, ManyCases):
        return None
    if not (labelled := list(_players(report))):
        return tag("section.pictures.card.empty", tag("p.muted", _("This board is too large to draw.")))
    board = report.counterexample.board
    return tag(f"section.pictures.card{'.large' if board.size >= _LARGE else ''}", tabs(labelled))


def shows_a_wrong_step(report: Report) -> bool:
    return any(step.wrong for step in (report.findings or Findings()).replay)


def _players(report: Report) -> Iterator[tuple[str, Html]]:
    board = report.counterexample.board if report.counterexample else None
    findings, contrast = report.findings or Findings(), report.contrast
    if findings.replay and isinstance(report.puzzle, Simulation):
        yield (
            _("Your program"),
            player(report.puzzle.story([]), captioned([*map(_followed, findings.replay)]), board),
        )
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


def _followed(step: ReplayStep) -> Slide:
    right, own = step.right, step.own or Frame(step.right.stage, "", ())
    own = replace(own, overlays=[*right.overlays_of("track"), *own.overlays])
    if own.cells == right.cells:
        own = replace(own, moves=right.moves, turned=right.turned)
    chapter = {START: _("The start"), END: _("The end")}.get(right.stage)
    return Slide(
        chapter or _("Round {number}").format(number=step.round),
        right.title,
        [replace(right, title=_("The rules")), replace(own, title=_("Your program"))],
        [*(_("By the rules: {note}").format(note=note) for note in right.notes), *own.notes],
        right.table,
        step.lines,
        step.wrong,
    )


def _beside(drawing: Story, right: Story | None) -> Slide:
    """An answer that is a drawing, beside the end of the right steps."""
    own = drawing.frames[-1]
    frames = [replace(right.frames[-1], title=_("A right answer"))] if right else []
    frames.append(replace(own, title=_("Your answer")))
    notes = [f"{frame.title}: {note}" for frame in frames for note in frame.notes]
    return Slide(own.title, own.title, frames, notes)
