"""The SVG of one board, in layers, for both the sheet and the page.

Colours are attributes rather than CSS, which slide programs ignore. The classes let the page restyle them.
"""

from collections.abc import Iterable, Sequence
from html import escape

from gridcoach.core.scene import Frame, Piece, Story
from gridcoach.core.values import Place
from gridcoach.render import palette

CELL, MARGIN = 40, 26
FONT = "system-ui, 'Segoe UI', 'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', sans-serif"


def margin(story: Story) -> int:
    """Room for the row and column numbers, which grow on a large board so that they stay legible."""
    return MARGIN * _number_step(story) // 2 if _number_step(story) > 1 else MARGIN


def extent(story: Story) -> int:
    return story.size * CELL + margin(story) + 10


def _number_step(story: Story) -> int:
    return 1 if story.size <= 30 else 5 if story.size <= 80 else 10


def piece_numbers(story: Story) -> dict[int | str, int]:
    values = dict.fromkeys(
        cell for frame in story.frames for row in frame.cells for cell in row if cell is not None
    )
    return {value: number for number, value in enumerate(values)}


def definitions(story: Story, numbers: dict[int | str, int]) -> str:
    hues = ("#ff6b6b", "#ffd93d", "#6bdb8f", "#5aa9ff", "#b983ff")
    stops = "".join(f'<stop offset="{index / 4}" stop-color="{hue}"/>' for index, hue in enumerate(hues))
    pieces = "".join(
        f'<g id="p{number}">{_piece(story, story.piece(value))}</g>' for value, number in numbers.items()
    )
    rainbow = f'<linearGradient id="rainbow" x2="1" y2="1">{stops}</linearGradient>'
    board = f'<g id="ground">{_ground(story)}</g><g id="numbers">{_numbers(story)}</g>'
    return f"<defs>{rainbow}{pieces}{board}</defs>"


def _piece(story: Story, piece: Piece) -> str:
    paint = "url(#rainbow)" if piece.paint == "rainbow" else palette.fill(piece)
    if story.style == "map":
        shape = f'<circle cx="20" cy="20" r="13" fill="{paint}" stroke="{palette.INK}" stroke-opacity=".35"/>'
    else:
        look_class = ' class="black"' if piece.paint == "black" else ""
        shape = f'<rect{look_class} x="2" y="2" width="36" height="36" rx="7" fill="{paint}"/>'
    if piece.paint == "rainbow":
        shape += f'<circle cx="20" cy="20" r="11" fill="{palette.WHITE}"/>'
    ink = "#aab2c0" if piece.paint == "black" else palette.INK
    size = min(15 if piece.paint == "black" or story.style == "map" else 18, 54 // len(piece.label))
    place = f'x="20" y="{20 + size * 0.36:.1f}" text-anchor="middle"'
    font = f'font-size="{size}" font-weight="600" fill="{ink}"'
    return f"{shape}<text {place} {font}>{escape(piece.label)}</text>"


def _ground(story: Story) -> str:
    side = story.size * CELL
    lines = "".join(f"M{at} 0v{side}M0 {at}h{side}" for at in range(CELL, side, CELL))
    return (
        f'<rect class="ground" x="-2" y="-2" width="{side + 4}" height="{side + 4}" rx="8" '
        f'fill="{palette.PAPER}"/>'
        f'<path class="lines" d="{lines or "M0 0"}" stroke="#d5dae3" fill="none"/>'
    )


def _numbers(story: Story) -> str:
    size, offset = margin(story) * (0.42 if story.size <= 8 else 0.55), margin(story) * 0.62
    texts = "".join(
        f'<text x="{at * CELL + 20}" y="{size * 0.36 - offset:.0f}">{at}</text>'
        f'<text x="{-offset:.0f}" y="{at * CELL + 20 + size * 0.36:.0f}">{at}</text>'
        for at in range(0, story.size, _number_step(story))
    )
    return f'<g class="numbers" text-anchor="middle" font-size="{size:.0f}" fill="#667085">{texts}</g>'


def under(story: Story, frame: Frame) -> str:
    """What lies beneath the pieces."""
    tints = []
    for cells, owner in frame.regions:
        if owner is not None:
            paint = palette.fill(story.piece(owner))
            tints.append(f'<path class="tint" d="{squares(cells)}" fill="{paint}" fill-opacity=".45"/>')
    if frame.trail:
        tints.append(
            _stroke("trail", _polyline(frame.trail, CELL // 2), palette.ALARM, 4, 'stroke-dasharray="1 7"')
        )
    return "".join(tints)


def over(story: Story, frame: Frame) -> str:
    """What lies on top of the pieces."""
    parts = [_stroke("fence", _polyline(line, 0), palette.INK, 5) for line in frame.fence if len(line) > 1]
    if frame.fence:
        parts += [
            f'<circle class="post" cx="{at}" cy="{at}" r="6" fill="{palette.INK}"/>'
            for at in (0, story.size * CELL)
        ]
    if story.style == "map":
        parts += [_ring((c * CELL + 20, r * CELL + 20), 16) for r, c in frame.marked]
    elif frame.marked:
        parts.append(_veil(story, frame.marked))
        parts.append(_stroke("chosen", _outline(frame.marked), palette.INK, 4))
    parts += [
        f'<circle cx="{c * CELL + 10}" cy="{r * CELL + 10}" r="4" fill="{palette.INK}"/>'
        for r, c in frame.pinned
    ]
    parts += [_ring((c * CELL, r * CELL), 8) for r, c in frame.bad_corners]
    return "".join(parts)


def squares(cells: Iterable[Place]) -> str:
    return "".join(f"M{c * CELL} {r * CELL}h{CELL}v{CELL}h-{CELL}z" for r, c in cells)


def _veil(story: Story, clear: Iterable[Place]) -> str:
    """Fades all other cells, or a small group would be lost on a large board."""
    side = story.size * CELL
    path = f"M0 0h{side}v{side}H0z{squares(clear)}"
    return f'<path class="ground" d="{path}" fill="{palette.PAPER}" fill-opacity=".45" fill-rule="evenodd"/>'


def _stroke(name: str, path: str, colour: str, width: int, extra: str = "") -> str:
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" {extra}'
    return f'<path class="{name}" d="{path}" fill="none" {pen}/>'


def _ring(centre: Place, radius: int) -> str:
    pen = f'fill="none" stroke="{palette.ALARM}" stroke-width="3.5"'
    return f'<circle cx="{centre[0]}" cy="{centre[1]}" r="{radius}" {pen}/>'


def _polyline(places: Sequence[Place], offset: int) -> str:
    return "M" + "L".join(f"{c * CELL + offset} {r * CELL + offset}" for r, c in places)


def _outline(cells: Iterable[Place]) -> str:
    inside = set(cells)
    edges = []
    for r, c in sorted(inside):
        for near, y, x, way in (
            ((r - 1, c), r, c, "h"),
            ((r + 1, c), r + 1, c, "h"),
            ((r, c - 1), r, c, "v"),
            ((r, c + 1), r, c + 1, "v"),
        ):
            if near not in inside:
                edges.append(f"M{x * CELL} {y * CELL}{way}{CELL}")
    return "".join(edges)
