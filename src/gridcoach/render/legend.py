"""What the marks in a story mean, for text and for pictures."""

from collections.abc import Mapping

from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Shape, Story

_DRAWN: Mapping[Shape, str] = {
    "outline": N_("Outline: {meaning}."),
    "dot": N_("Dot: {meaning}."),
    "ring": N_("Ring: {meaning}."),
    "mismatch": N_("Red frame: {meaning}."),
    "tint": N_("Tint: {meaning}."),
    "path": N_("Dotted line: {meaning}."),
    "track": N_("Faint line: {meaning}."),
    "wall": N_("Thick line: {meaning}."),
    "divider": N_("Thin lines: {meaning}."),
    "cross": N_("Small red ring: {meaning}."),
}
BRACKETS: Mapping[Shape, str] = {"path": "* ", "outline": "[]", "ring": "()", "dot": "<>", "mismatch": " !"}
"""Where a cell has several marks, the last of these shows."""
_ON_A_MAP: Mapping[Shape, str] = {"ring": "[]", "path": "* ", "cross": "X "}


def text_legend(story: Story) -> list[str]:
    signs = _ON_A_MAP if story.style == "map" else BRACKETS
    meanings = [
        f"{' '.join(signs[shape]).strip()} {_(legend)}" for shape, legend in _used(story) if shape in signs
    ]
    return [_("Marks: {meanings}.").format(meanings="; ".join(meanings))] if meanings else []


def picture_legend(story: Story) -> list[str]:
    sentences = [_(_DRAWN[shape]).format(meaning=_(legend)) for shape, legend in _used(story)]
    return [" ".join(sentences)] if sentences else []


def _used(story: Story) -> list[tuple[Shape, str]]:
    overlays = (overlay for frame in story.frames for overlay in frame.overlays)
    return list(dict.fromkeys((each.shape, each.legend) for each in overlays if each.legend and each.places))
