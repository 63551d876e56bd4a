"""One frame as lines of styled text. Brackets and signs say all that the colours say."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style

from gridcoach.core.scene import Cell, Frame, Piece, Story
from gridcoach.core.values import Place
from gridcoach.render import palette

Lines = list[list[Segment]]
DIM, BOLD, ALARM = Style(dim=True), Style(bold=True), Style(color=palette.ALARM, bold=True)


@cache
def _painted(piece: Piece, bold: bool = False) -> Style:
    return Style(
        color="#aab2c0" if piece.paint == "black" else palette.INK, bgcolor=palette.fill(piece), bold=bold
    )


def painter(story: Story, columns: int) -> Callable[[Frame], Lines]:
    if story.style == "map":
        return lambda frame: _map(story, frame, 3 if 4 * story.size + 5 <= columns else 1)
    values = {cell for frame in story.frames for row in frame.cells for cell in row}
    digits = max((len(story.piece(cell).label.lstrip("-")) for cell in values if cell is not None), default=1)
    # Column numbers must fit as well, with a space between them.
    width = max(digits + 2, len(str(story.size - 1)) + 1)
    return lambda frame: _blocks(story, frame, width)


def _blocks(story: Story, frame: Frame, width: int) -> Lines:
    margin = len(str(story.size - 1))
    brackets = dict.fromkeys(frame.marked, "[]") | dict.fromkeys(frame.pinned, "<>")

    @cache
    def segment(cell: Cell, bracket: str | None) -> Segment:
        if cell is None:
            return Segment(". ".rjust(width), DIM)
        piece = story.piece(cell)
        text = f"{bracket[0]}{piece.label}{bracket[1]}" if bracket else f"{piece.label} "
        return Segment(text.rjust(width), _painted(piece, bool(bracket)))

    numbers = "".join(str(c).rjust(width - 1) + " " for c in range(story.size))
    lines = [[Segment(" " * (margin + 1) + numbers, DIM)]]
    for r, row in enumerate(frame.cells):
        cells = [segment(cell, brackets.get((r, c))) for c, cell in enumerate(row)]
        lines.append([Segment(f"{r:>{margin}} ", DIM), *cells])
    return lines


def _map(story: Story, frame: Frame, wide: int) -> Lines:
    """The contest's own drawing, without its frame. A cell is `wide` characters across."""
    n, margin = story.size, len(str(story.size - 1))
    # On a doubled grid, cells are at odd rows and columns, and corners at even ones.
    canvas = [[Segment(" " * (wide if x % 2 else 1)) for x in range(2 * n + 1)] for _y in range(2 * n + 1)]

    def put(at: Place, text: str, style: Style | None) -> None:
        canvas[at[0]][at[1]] = Segment(text.center(wide if at[1] % 2 else 1), style)

    for r in range(n + 1):
        for c in range(n + 1):
            put((2 * r, 2 * c), "+" if wide > 1 else "", DIM)
    tints = {cell: _painted(story.piece(owner)) for cells, owner in frame.regions if owner for cell in cells}
    for (r, c), tint in tints.items():
        for y in range(max(1, 2 * r), min(2 * n, 2 * r + 3)):
            for x in range(max(1, 2 * c), min(2 * n, 2 * c + 3)):
                put((y, x), canvas[y][x].text, tint)
    marked = set(frame.marked)
    for r, row in enumerate(frame.cells):
        for c, cell in enumerate(row):
            if cell is None:
                put((2 * r + 1, 2 * c + 1), ".", tints.get((r, c), DIM))
            else:
                piece = story.piece(cell)
                put((2 * r + 1, 2 * c + 1), piece.label, _painted(piece, True))
    for line in frame.fence:
        for (r1, c1), (r2, c2) in pairwise(line):
            put((r1 + r2, c1 + c2), "-" * wide if r1 == r2 else "|", BOLD)
            put((2 * r1, 2 * c1), "+", BOLD)
            put((2 * r2, 2 * c2), "+", BOLD)
    for (r1, c1), (r2, c2) in pairwise(frame.trail):
        put((r1 + r2 + 1, c1 + c2 + 1), "*", ALARM)
        if frame.cells[r2][c2] is None:
            put((2 * r2 + 1, 2 * c2 + 1), "*", ALARM)
    for r, c in frame.bad_corners:
        put((2 * r, 2 * c), "X", ALARM)
    for r, c in marked:
        label = str(frame.cells[r][c] or ".")
        if wide > 1:
            put((2 * r + 1, 2 * c + 1), f"[{label}]", canvas[2 * r + 1][2 * c + 1].style)
        else:
            put((2 * r + 1, 2 * c), "[" if (r, c - 1) not in marked else " ", BOLD)
            put((2 * r + 1, 2 * c + 2), "]" if (r, c + 1) not in marked else " ", BOLD)
    step = 1 if wide > 1 else 5
    numbers = "".join(str(c).ljust(step * (wide + 1)) for c in range(0, n, step))
    header = (" " * (margin + 2 + wide // 2) + numbers).rstrip()
    labels = [str(y // 2) if y % 2 else "" for y in range(2 * n + 1)]
    return [
        [Segment(header, DIM)],
        *([Segment(f"{label:>{margin}} ", DIM), *line] for label, line in zip(labels, canvas, strict=True)),
    ]
