"""The player's markup, with its slides packed for `assets/player.js`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gridcoach.core.grid import Place
from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Frame, Story
from gridcoach.core.values import Board
from gridcoach.render import shapes
from gridcoach.render.legend import picture_legend
from gridcoach.render.listings import copy_button
from gridcoach.render.markup import Html, icon, icon_button, menu, paragraphs, tag
from gridcoach.render.slides import Slide, slides_of

# Lists of small numbers travel as strings, a character each, which keeps the longest game under 1 MB.
_FIRST_CHARACTER = 35
# From this many rows or columns on, a board may be too small to read in a narrow pane.
_ZOOMED_FROM = 12
_SPEEDS = ("0.5", "1", "2", "5")


def player(story: Story, slides: Sequence[Slide] = (), board: Board | None = None) -> Html:
    """Plays `slides` in the style of `story`, or else the story itself. `board` can be copied from it."""
    slides = slides or slides_of(story)
    story = _with_frames(story, [frame for slide in slides for frame in slide.frames])
    numbers = shapes.piece_numbers(story)
    data = {
        "rows": story.height,
        "columns": story.width,
        "cell": shapes.CELL,
        "margin": shapes.margin(story),
        "extent": shapes.extent(story),
        "numberedAt": shapes.numbered_at(story),
        "firstCharacter": _FIRST_CHARACTER,
        "definitions": shapes.definitions(story, numbers),
        "slides": [_slide(story, slide, numbers) for slide in slides],
    }
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    keys, zoom = [_("Keys: ← → step, ↑ ↓ change round, Space plays.")], []
    if max(story.height, story.width) >= _ZOOMED_FROM:
        keys.append(_("+ and - zoom. Drag the board, or press Shift and an arrow, to move it."))
        zoom = [icon_button("closer", _("Zoom in")), icon_button("further", _("Zoom out"))]
    hints = paragraphs([*story.notes, *keys])
    tools = (
        zoom,
        menu(
            icon("unknown"), hints, ".square", title=_("How to read this"), aria_label=_("How to read this")
        ),
        None if board is None else copy_button(str(board), _("Copy this board")),
        icon_button("save", _("Save this frame as a PNG")),
        icon_button("enlarge", _("Fill the window"), aria_pressed="false"),
    )
    commentary = (
        tag("div.notes", aria_live="polite"),
        tag("p.legend"),
        tag("div.table"),
        tag("footer", hints),
    )
    layout = tag(
        "div.layout",
        tag("div.heading", tag("h3.chapter"), tools),
        tag("div.stages"),
        tag("div.boards"),
        tag("div.commentary", commentary, tabindex=0),
        _controls() if len(slides) > 1 else None,
    )
    return tag("grid-player", layout, tag("script", Html(packed), type="application/json"), tabindex=-1)


def _controls() -> Html:
    speeds = (tag("option", f"{each}×", value=each, selected="" if each == "1" else None) for each in _SPEEDS)
    # A browser would restore these fields after Back, though not the board that goes with them.
    return tag(
        "div.controls",
        icon_button("back", _("Step back")),
        tag(
            "button.square.play.primary",
            icon("play"),
            icon("pause"),
            data_play=_("Play"),
            data_pause=_("Pause"),
        ),
        icon_button("forward", _("Step forward")),
        tag("input.position", type="range", min=0, aria_label=_("Position"), autocomplete="off"),
        tag("select.jump", aria_label=_("Jump to"), autocomplete="off"),
        tag("select.speed", speeds, aria_label=_("Speed"), autocomplete="off"),
    )


def _with_frames(story: Story, frames: Sequence[Frame]) -> Story:
    return replace(story, chapters=[Chapter("", frames)])


def _slide(story: Story, slide: Slide, numbers: Mapping[int | str, int]) -> dict[str, object]:
    table = slide.table
    return _without_blanks(
        chapter=slide.chapter,
        title=slide.title,
        frames=[_frame(story, frame, numbers) for frame in slide.frames],
        notes=slide.notes,
        legend=picture_legend(_with_frames(story, slide.frames)),
        table=table and ["|".join(row) for row in (table.header, *table.rows)],
        ranked=table and table.ranked,
        crucial=slide.crucial,
    )


def _frame(story: Story, frame: Frame, numbers: Mapping[int | str, int]) -> dict[str, object]:
    return _without_blanks(
        title=frame.title,
        cells=_packed(0 if cell is None else numbers[cell] + 1 for row in frame.cells for cell in row),
        moves=_packed(number for old, new in frame.moves for number in (*old, *new)),
        turned=frame.turned,
        mark=_mark(frame) if max(story.height, story.width) >= _ZOOMED_FROM else None,
        under=shapes.under(story, frame),
        over=shapes.over(story, frame),
    )


def _mark(frame: Frame) -> Place | None:
    """The cell that is most worth a closer look."""
    return next(iter(frame.places_of("mismatch") or frame.places_of("ring", "outline", "cross")), None)


def _without_blanks(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _packed(numbers: Iterable[int]) -> str:
    return "".join(chr(_FIRST_CHARACTER + number) for number in numbers)
