"""What the player shows, one screen at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Frame, Story, Table

# Three boards with more columns than this are too small to read in one row.
_WIDEST_OF_THREE = 6


@dataclass(frozen=True)
class Slide:
    """Boards side by side, each under its frame's title."""

    chapter: str
    title: str
    frames: Sequence[Frame]
    notes: Sequence[str] = ()
    table: Table | None = None
    crucial: bool = False
    """Whether this is where things go wrong. The player opens there."""


def slides_of(story: Story) -> list[Slide]:
    return _captioned([slide for chapter in story.chapters for slide in _slides(chapter, story.width)])


def _captioned(slides: Sequence[Slide]) -> list[Slide]:
    """A puzzle tells of each step, but the board before them is no step."""
    first, *rest = slides
    if rest and not first.notes:
        first = replace(first, notes=[_("This is the board that the next step starts from.")])
    return [first, *rest]


def _slides(chapter: Chapter, width: int) -> list[Slide]:
    first_compared = 0 if width <= _WIDEST_OF_THREE else max(0, len(chapter.frames) - 2)
    alone = chapter.frames[:first_compared] if chapter.compared else chapter.frames
    slides = [Slide(chapter.title, frame.title, [frame], frame.notes, frame.table) for frame in alone]
    if together := chapter.frames[len(alone) :]:
        title = " / ".join(frame.title for frame in together)
        notes = [f"{frame.title}: {note}" for frame in together for note in frame.notes]
        table = next((frame.table for frame in together if frame.table), None)
        slides.append(Slide(chapter.title, title, together, notes, table, crucial=True))
    return slides
