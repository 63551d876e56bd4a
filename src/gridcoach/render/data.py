"""A story for programs: JSON, and bare boards for `diff`."""

from collections.abc import Sequence

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.core.text import quoted

FORMAT = 1
CHANGING_STAGES = ("remove", "fall", "turn", "settle")


def as_json(story: Story) -> dict[str, object]:
    frames = [
        {
            "round": chapter.round,
            "stage": frame.stage,
            "title": frame.title,
            "notes": frame.notes,
            "cells": frame.cells,
            "marked": frame.marked,
            "moves": frame.moves,
            "turned": frame.turned,
            "fence": frame.fence[0] if frame.fence else [],
            "regions": [{"owner": region.owner, "cells": region.cells} for region in frame.regions],
            "facts": frame.facts,
        }
        for chapter in story.chapters
        for frame in chapter.frames
    ]
    return {"format": FORMAT, "puzzle": story.puzzle, "size": story.size, "frames": frames}


def as_plain(story: Story, empty: str, stages: Sequence[str] | None) -> str:
    """The board after each change, each followed by a blank line."""
    if story.style != "blocks":
        raise InputError(_("This puzzle's board never changes, so --plain has nothing to print."))
    for stage in stages or ():
        if stage not in CHANGING_STAGES:
            message = _("Expected a stage, one of {names}, but found {found}.")
            raise InputError(message.format(names=", ".join(CHANGING_STAGES), found=quoted(stage)))
    return "".join(
        "".join(" ".join(empty if cell is None else str(cell) for cell in row) + "\n" for row in frame.cells)
        + "\n"
        for frame in story.frames
        if frame.stage in (stages or CHANGING_STAGES)
    )
