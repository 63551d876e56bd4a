"""A story as one HTML file that needs no network. `assets/player.js` plays the data packed here."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from gridcoach.core.i18n import _, current_language
from gridcoach.core.scene import Frame, Story
from gridcoach.core.text import printable
from gridcoach.render import shapes
from gridcoach.render.legend import picture_legend

# Lists of small numbers travel as strings, a character each, which keeps the longest game under 1 MB.
_FIRST_CHARACTER = 35


def page(story: Story, lead: Sequence[str] = (), listings: Sequence[tuple[str, str]] = ()) -> str:
    numbers = shapes.piece_numbers(story)
    data = {
        "rows": story.height,
        "columns": story.width,
        "cell": shapes.CELL,
        "margin": shapes.margin(story),
        "extent": shapes.extent(story),
        "firstCharacter": _FIRST_CHARACTER,
        "chapters": [
            {
                "title": chapter.title,
                "compared": chapter.compared,
                "frames": [_frame(story, frame, numbers) for frame in chapter.frames],
            }
            for chapter in story.chapters
        ],
    }
    labels = {
        "previous": _("Step back"),
        "next": _("Step forward"),
        "play": _("Play"),
        "pause": _("Pause"),
        "position": _("Position"),
        "jump": _("Jump to"),
        "speed": _("Speed"),
        "keys": _("Keys: ← → step, ↑ ↓ change round, Space plays."),
        "noscript": _("This replay needs JavaScript."),
    }
    return Template(_asset("page.html")).substitute(
        {name: escape(label) for name, label in labels.items()},
        language=current_language(),
        title=escape(story.title),
        lead=_paragraphs(lead),
        listings="".join(
            f"<figure><figcaption>{escape(title)}</figcaption><pre>{escape(printable(text))}</pre></figure>"
            for title, text in listings
        ),
        notes=_paragraphs([*story.notes, *picture_legend(story)]),
        definitions=shapes.definitions(story, numbers),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        style=_asset("player.css"),
        script=_asset("player.js"),
    )


def _frame(story: Story, frame: Frame, numbers: dict[int | str, int]) -> dict[str, object]:
    fields = {
        "title": frame.title,
        "cells": _packed(0 if cell is None else numbers[cell] + 1 for row in frame.cells for cell in row),
        "moves": _packed(number for old, new in frame.moves for number in (*old, *new)),
        "turned": frame.turned,
        "notes": frame.notes,
        "table": frame.table and ["|".join(row) for row in (frame.table.header, *frame.table.rows)],
        "ranked": frame.table and frame.table.ranked,
        "under": shapes.under(story, frame),
        "over": shapes.over(story, frame),
    }
    return {name: value for name, value in fields.items() if value}


def _packed(numbers: Iterable[int]) -> str:
    return "".join(chr(_FIRST_CHARACTER + number) for number in numbers)


def _paragraphs(sentences: Sequence[str]) -> str:
    return "".join(f"<p>{escape(printable(sentence))}</p>" for sentence in sentences)


def _asset(name: str) -> str:
    return (files("gridcoach.render") / "assets" / name).read_text(encoding="utf-8")
