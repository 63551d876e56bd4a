"""The page that steps through a run. `assets/trace/` makes it work."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.render import palette
from gridcoach.render.document import banner, document
from gridcoach.render.listings import listing, source_view
from gridcoach.render.markup import Content, Html, icon, icon_button, tag
from gridcoach.render.svg import lone_board
from gridcoach.render.trace.payload import packed
from gridcoach.trace.sight import Sight
from gridcoach.trace.tracer import Tracer
from gridcoach.trace.wording import notes_on, summary

ASSETS = [
    Path(__file__).parent.parent / "assets" / "trace" / name
    for name in (
        "trace.css",
        "values.js",
        "structures.js",
        "run.js",
        "tables.js",
        "pieces.js",
        "state.js",
        "outline.js",
        "view.js",
    )
]


@dataclass(frozen=True)
class Side:
    tracer: Tracer
    sight: Sight

    @property
    def name(self) -> str:
        return os.path.basename(self.tracer.source)


class Opening(NamedTuple):
    """The step to open at. With no line, it is the last."""

    round: int = 0
    line: int = 0
    earlier_passes: int = 0
    beside: str = ""
    """The title of the puzzle's step to show with it."""


def trace_page(sides: Sequence[Side], story: Story | None) -> str:
    own = sides[0]
    body = (
        banner(own.name, tag("p.lead", summary(own.sight.recording))),
        tag("main", trace_view(sides, story)),
    )
    return document(own.name, body, ASSETS)


def trace_view(sides: Sequence[Side], story: Story | None, opening: Opening | None = None) -> Html:
    """The first side is stepped through. Beside it stands the second, or else the puzzle's story."""
    own, has_rounds = sides[0], story is not None and story.style == "tiles"
    printed = tag(
        "figure.listing.printed", tag("figcaption", _("Printed in this step")), tag("pre"), hidden=""
    )
    title = tag("header", tag("h2", own.name)) if len(sides) > 1 or story else None
    values = tag(
        "section.own",
        title,
        tag("p.command", hidden=""),
        tag("div.state"),
        printed,
        tag("p.detail"),
        tag("details.pieces", tag("summary"), tag("div")),
    )
    writes = tag(
        "section.writes", tag("header", tag("h2"), icon_button("fail", _("Close"))), tag("ol"), hidden=""
    )
    source = source_view("\n".join(own.tracer.sites.subject.lines), own.name, (), {})
    panes = (
        _steering(),
        tag("nav.outline.card", aria_label=_("The run")),
        tag("div.values.card", values, _beside(sides, story)),
        tag("div.reading-run.card", source, writes, _ending(sides)),
    )
    return tag(
        "trace-view",
        tag("div.stepping", panes),
        tag("div.icons", icon("pin"), icon("hide"), hidden=""),
        tag(
            "div.payload",
            Html(packed([side.sight for side in sides], story if has_rounds else None)),
            hidden="",
        ),
        data_name=own.name,
        data_opening=json.dumps(opening) if opening else None,
        tabindex=-1,
        style="".join(f"--hue{number}:{hue};" for number, hue in enumerate(palette.HUES)),
    )


def _steering() -> Html:
    def button(move: str, label: str, key: str) -> Html:
        return icon_button(move, f"{label} ({key})", data_move=move)

    label = _("Play or pause") + " (Space)"
    play = tag(
        "button.square.play", icon("play"), icon("pause"), title=label, aria_label=label, data_move="play"
    )
    along = (
        *(button("earlier", _("The round before"), "Page Up"), button("back", _("Step back"), "←"), play),
        *(button("forward", _("Step"), "→"), button("later", _("The next round"), "Page Down")),
    )
    return tag(
        "div.steering.card",
        tag("div.group-of", along),
        tag("div.group-of", button("into", _("Step into"), "↓"), button("out", _("Step out"), "↑")),
        tag("p.where", role="status"),
        tag("input", type="range", min=0, aria_label=_("Step")),
    )


def _beside(sides: Sequence[Side], story: Story | None) -> Content:
    if story and story.style != "tiles":
        ending = story.chapters[-1]
        notes = (tag("p", note) for frame in ending.frames for note in frame.notes)
        drawing = Html(lone_board(story, ending.frames[-1]))
        return tag(
            "section.beside-picture", tag("header", tag("h2", story.title), ending.title), drawing, notes
        )
    if name := story.title if story else sides[-1].name if len(sides) > 1 else None:
        return tag("section.beside-run", tag("header", tag("h2", name), tag("div.phases")), tag("div.state"))
    return None


def _ending(sides: Sequence[Side]) -> Html:
    def of(side: Side) -> Content:
        outcome, prefix = side.tracer.outcome, f"{side.name}: " if len(sides) > 1 else ""
        notes = [tag("p.note", prefix + note) for note in notes_on(side.tracer, side.sight.recording)]
        errors = listing(prefix + _("Error output"), outcome.errors) if outcome.has_crashed else None
        return notes, listing(prefix + _("Output"), outcome.output), errors

    return tag("section.ending", map(of, sides))
