"""What a puzzle hands to a renderer. Nothing here knows a rule, and nothing here knows how to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.values import Board, Place

MAX_SIZE_SHOWN = 200

Cell = int | str | None
"""A cell as the contest writes it, or None where it is empty."""


class Piece(NamedTuple):
    """How a cell looks: its label, and a colour's number or one of the two special paints."""

    label: str
    paint: int | Literal["black", "rainbow"]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Region(NamedTuple):
    cells: Sequence[Place]
    owner: Cell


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
    marked: Sequence[Place] = ()
    pinned: Sequence[Place] = ()
    regions: Sequence[Region] = ()
    fence: Sequence[Sequence[Place]] = ()
    bad_corners: Sequence[Place] = ()
    trail: Sequence[Place] = ()
    facts: Mapping[str, object] = field(default_factory=dict)


class Chapter(NamedTuple):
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
    style: Literal["blocks", "map"]
    piece: Callable[[int | str], Piece]
    notes: Sequence[str]
    chapters: Sequence[Chapter]

    @property
    def frames(self) -> list[Frame]:
        return [frame for chapter in self.chapters for frame in chapter.frames]

    @property
    def size(self) -> int:
        return len(self.chapters[0].frames[0].cells)


def refuse_too_large(board: Board) -> None:
    if board.size > MAX_SIZE_SHOWN:
        message = _("This board is too large to show: N is {size}, and the limit is {limit}.")
        raise InputError(message.format(size=board.size, limit=MAX_SIZE_SHOWN))
