"""One frame as lines of styled text. Brackets and signs say all that the colours say."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style

from gridcoach.core.grid import Place
from gridcoach.core.scene import Cell, Frame, Piece, Story
from gridcoach.render import palette
from gridcoach.render.legend import BRACKETS

Lines = list[list[Segment]]
DIM, BOLD, ALARM = Style(dim=True), Style(bold=True), Style(color=palette.ALARM, bold=True)


@cache
def _painted(piece: Piece, bold: bool = False) -> Style:
    return Style(color=palette.ink(piece), bgcolor=palette.fill(piece), bold=bold)


def painter(story: Story, columns: int) -> Callable[[Frame], Lines]:
    if story.style == "map":
        return lambda frame: _map(story, frame, 3 if 4 * story.width + 5 <= columns else 1)
    labels = {cell: story.piece(cell).label for cell in _values(story.frames)}
    marked = {frame.cells[r][c] for frame in story.frames for r, c in frame.places_of(*BRACKETS)}
    # A minus sign can take the place of an opening bracket. Column numbers must fit as well.
    widths = (len(label if cell in marked else label.lstrip("-")) + 2 for cell, label in labels.items())
    width = max(3, len(str(story.width - 1)) + 1, *widths)
    return lambda frame: _tiles(story, frame, width)


def _values(frames: list[Frame]) -> set[int | str]:
    return {cell for frame in frames for row in frame.cells for cell in row if cell is not None}


def _tiles(story: Story, frame: Frame, width: int) -> Lines:
    margin = len(str(story.height - 1))
    brackets = {place: signs for shape, signs in BRACKETS.items() for place in frame.places_of(shape)}

    @cache
    def segment(cell: Cell, bracket: str | None) -> Segment:
        label = "." if cell is None else story.piece(cell).label
        text = f"{bracket[0]}{label}{bracket[1]}" if bracket else f"{label} "
        style = _painted(story.piece(cell), bool(bracket)) if cell is not None else None if bracket else DIM
        return Segment(text.rjust(width), ALARM if bracket == BRACKETS["mismatch"] else style)

    numbers = "".join(str(c).rjust(width - 1) + " " for c in range(story.width))
    lines = [[Segment(" " * (margin + 1) + numbers, DIM)]]
    for r, row in enumerate(frame.cells):
        cells = [segment(cell, brackets.get((r, c))) for c, cell in enumerate(row)]
        lines.append([Segment(f"{r:>{margin}} ", DIM), *cells])
    return lines


def _map(story: Story, frame: Frame, wide: int) -> Lines:
    """Cells with their sides between them. A cell is `wide` characters across."""
    height, width, margin = story.height, story.width, len(str(story.height - 1))
    # On a doubled grid, cells are at odd rows and columns, and corners at even ones.
    canvas = [
        [Segment(" " * (wide if x % 2 else 1)) for x in range(2 * width + 1)] for _y in range(2 * height + 1)
    ]

    def put(at: Place, text: str, style: Style | None) -> None:
        canvas[at[0]][at[1]] = Segment(text.center(wide if at[1] % 2 else 1), style)

    for r in range(height + 1):
        for c in range(width + 1):
            put((2 * r, 2 * c), "+" if wide > 1 else "", DIM)
    tints = {
        cell: _painted(story.piece(tint.coloured_like))
        for tint in frame.overlays_of("tint")
        if tint.coloured_like is not None
        for cell in tint.places
    }
    for (r, c), tint in tints.items():
        for y in range(max(1, 2 * r), min(2 * height, 2 * r + 3)):
            for x in range(max(1, 2 * c), min(2 * width, 2 * c + 3)):
                put((y, x), canvas[y][x].text, tint)
    marked = set(frame.places_of("ring"))
    for r, row in enumerate(frame.cells):
        for c, cell in enumerate(row):
            if cell is None:
                put((2 * r + 1, 2 * c + 1), ".", tints.get((r, c), DIM))
            else:
                piece = story.piece(cell)
                put((2 * r + 1, 2 * c + 1), piece.label, _painted(piece, True))
    for wall in frame.overlays_of("wall"):
        for (r1, c1), (r2, c2) in pairwise(wall.places):
            put((r1 + r2, c1 + c2), "-" * wide if r1 == r2 else "|", BOLD)
            put((2 * r1, 2 * c1), "+", BOLD)
            put((2 * r2, 2 * c2), "+", BOLD)
    for (r1, c1), (r2, c2) in pairwise(frame.places_of("path")):
        put((r1 + r2 + 1, c1 + c2 + 1), "*", ALARM)
        if frame.cells[r2][c2] is None:
            put((2 * r2 + 1, 2 * c2 + 1), "*", ALARM)
    for r, c in frame.places_of("cross"):
        put((2 * r, 2 * c), "X", ALARM)
    for r, c in marked:
        label = str(frame.cells[r][c] or ".")
        if wide > 1:
            put((2 * r + 1, 2 * c + 1), f"[{label}]", canvas[2 * r + 1][2 * c + 1].style)
        else:
            put((2 * r + 1, 2 * c), "[" if (r, c - 1) not in marked else " ", BOLD)
            put((2 * r + 1, 2 * c + 2), "]" if (r, c + 1) not in marked else " ", BOLD)
    step = 1 if wide > 1 else 5
    numbers = "".join(str(c).ljust(step * (wide + 1)) for c in range(0, width, step))
    header = (" " * (margin + 2 + wide // 2) + numbers).rstrip()
    labels = [str(y // 2) if y % 2 else "" for y in range(2 * height + 1)]
    return [
        [Segment(header, DIM)],
        *([Segment(f"{label:>{margin}} ", DIM), *line] for label, line in zip(labels, canvas, strict=True)),
    ]
