"""A story for programs: JSON, and bare boards for `diff`."""

from collections.abc import Collection

from gridcoach.core.scene import Story

FORMAT = 1


def as_json(story: Story) -> dict[str, object]:
    frames = [
        {
            "round": chapter.round,
            "stage": frame.stage,
            "title": frame.title,
            "notes": frame.notes,
            "cells": frame.cells,
            "marked": frame.places_of("outline") or frame.places_of("ring"),
            "moves": frame.moves,
            "turned": frame.turned,
            "fence": frame.places_of("wall"),
            "regions": [
                {"owner": each.coloured_like, "cells": each.places} for each in frame.overlays_of("tint")
            ],
            "facts": frame.facts,
        }
        for chapter in story.chapters
        for frame in chapter.frames
    ]
    return {"format": FORMAT, "puzzle": story.puzzle, "size": story.height, "frames": frames}


def as_plain(story: Story, empty: str, stages: Collection[str]) -> str:
    """The board after each of these stages, each followed by a blank line."""
    return "".join(
        "".join(" ".join(empty if cell is None else str(cell) for cell in row) + "\n" for row in frame.cells)
        + "\n"
        for frame in story.frames
        if frame.stage in stages
    )
