"""A story as one small picture with no text, by which a puzzle is known at a glance."""

from dataclasses import replace

from gridcoach.core.scene import Piece, Story
from gridcoach.render import palette, shapes
from gridcoach.render.markup import Html, tag
from gridcoach.render.shapes import CELL


def thumbnail(story: Story) -> Html:
    """Of the story's fullest frames, the one with most drawn on it."""
    frame = max(
        story.frames,
        key=lambda frame: (sum(cell is not None for row in frame.cells for cell in row), len(frame.overlays)),
    )
    # An outline fades all other cells, and a dot is too small to see.
    frame = replace(frame, overlays=[each for each in frame.overlays if each.shape not in ("outline", "dot")])
    width, height = story.width * CELL, story.height * CELL
    pieces = (
        _piece(story, story.piece(cell), c * CELL, r * CELL)
        for r, row in enumerate(frame.cells)
        for c, cell in enumerate(row)
        if cell is not None
    )
    ground = tag("rect.ground", x=-2, y=-2, width=width + 4, height=height + 4, rx=8)
    layers = ground, Html(shapes.under(story, frame)), pieces, Html(shapes.over(story, frame))
    return tag("svg.thumbnail", layers, viewBox=f"0 0 {width} {height}", aria_hidden="true")


def _piece(story: Story, piece: Piece, x: int, y: int) -> Html:
    inset, radius = (8, CELL) if story.style == "map" else (2, 7)
    side, name = CELL - 2 * inset, "rect.dark" if piece.paint == "dark" else "rect"
    paint = palette.HUES[4] if piece.paint == "spectrum" else palette.fill(piece)
    return tag(name, x=x + inset, y=y + inset, width=side, height=side, rx=radius, fill=paint)
