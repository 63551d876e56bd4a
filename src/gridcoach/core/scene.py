"""What a puzzle hands to a renderer. Nothing here knows a rule, and nothing here knows how to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridcoach.core.errors import InputError
from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_, _
from gridcoach.core.values import Board

MAX_SIZE_SHOWN = 200

Cell = int | str | None
"""A cell as the contest writes it, or None where it is empty."""

Shape = Literal["outline", "dot", "ring", "mismatch", "tint", "path", "track", "wall", "divider", "cross"]
"""The first five mark cells. `path` and the fainter `track` run through cells, `wall` and the thinner
`divider` from corner to corner, and `cross` marks corners. A terminal leaves out `track` and `divider`."""


@dataclass(frozen=True)
class Piece:
    """How a cell looks. `paint` is a hue's number or a special paint, and `strength` fades it, down to 0."""

    label: str
    paint: int | Literal["dark", "spectrum"]
    strength: float = 1.0


@dataclass(frozen=True)
class Overlay:
    shape: Shape
    places: Sequence[Place]
    legend: str = ""
    """What the mark means, as an untranslated phrase such as "the cells that differ"."""
    coloured_like: Cell = None
    """For a tint, the cell whose piece gives the colour."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    ranked: bool = False
    """Whether the first row is the winner."""


@dataclass(frozen=True)
class Frame:
    """One picture of the board. `moves` and `turned` tell how it came from the frame before."""

    stage: str
    title: str
    cells: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    table: Table | None = None
    moves: Sequence[tuple[Place, Place]] = ()
    turned: bool = False
    overlays: Sequence[Overlay] = ()
    facts: Mapping[str, object] = field(default_factory=dict)

    def overlays_of(self, *shapes: Shape) -> list[Overlay]:
        return [overlay for overlay in self.overlays if overlay.shape in shapes]

    def places_of(self, *shapes: Shape) -> list[Place]:
        return [place for overlay in self.overlays_of(*shapes) for place in overlay.places]


@dataclass(frozen=True)
class Chapter:
    """Frames that belong together. With `compared`, they are alternatives rather than a sequence."""

    title: str
    frames: Sequence[Frame]
    round: int | None = None
    compared: bool = False


@dataclass(frozen=True)
class Story:
    """`style` says whether pieces fill their cells, or stand on a map whose cell sides matter."""

    puzzle: str
    title: str
    style: Literal["tiles", "map"]
    piece: Callable[[int | str], Piece]
    notes: Sequence[str]
    chapters: Sequence[Chapter]

    @property
    def frames(self) -> list[Frame]:
        return [frame for chapter in self.chapters for frame in chapter.frames]

    @property
    def height(self) -> int:
        return len(self.chapters[0].frames[0].cells)

    @property
    def width(self) -> int:
        return len(self.chapters[0].frames[0].cells[0])


def mismatch(one: Sequence[Sequence[Cell]], other: Sequence[Sequence[Cell]]) -> Overlay:
    differing = [(r, c) for r, row in enumerate(one) for c, cell in enumerate(row) if cell != other[r][c]]
    return Overlay("mismatch", differing, N_("the cells that differ"))


def refuse_too_large(board: Board) -> None:
    if board.size > MAX_SIZE_SHOWN:
        message = _(
            "This board has {size} rows, and at most {limit} can be shown. Use solve, or a smaller board."
        )
        raise InputError(message.format(size=board.size, limit=MAX_SIZE_SHOWN))
