"""What the marks in a story mean, for text and for pictures."""

from collections.abc import Sequence

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story


def text_legend(story: Story) -> list[str]:
    return _used(
        story,
        _("[ ] marks the chosen group, and < > its anchor."),
        _("* marks the way between the two animals in [ ]."),
        _("X marks the fault."),
    )


def picture_legend(story: Story) -> list[str]:
    return _used(
        story,
        _("The outline marks the chosen group, and the dot its anchor."),
        _("The dotted line is the way between the two ringed animals."),
        _("A red ring marks the fault."),
    )


def _used(story: Story, for_pins: str, for_trails: str, for_corners: str) -> list[str]:
    marks: Sequence[tuple[str, str]] = (
        ("pinned", for_pins),
        ("trail", for_trails),
        ("bad_corners", for_corners),
    )
    return [sentence for mark, sentence in marks if any(getattr(frame, mark) for frame in story.frames)]
