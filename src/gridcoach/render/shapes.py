"""The SVG of one board, in layers, for both the picture and the page.

Colours are attributes rather than CSS, which slide programs ignore. The classes let the page restyle them.
"""

from collections.abc import Iterable, Sequence
from html import escape

from gridcoach.core.grid import Place
from gridcoach.core.scene import Frame, Overlay, Piece, Shape, Story
from gridcoach.render import palette

CELL, MARGIN = 40, 26
FONT = "system-ui, 'Segoe UI', 'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', sans-serif"


def margin(story: Story) -> int:
    """Room for the row and column numbers, which grow on a large board so that they stay legible."""
    return max(MARGIN, 2 * story.height, 2 * story.width)


def extent(story: Story) -> tuple[int, int]:
    """The width and height of a board with its numbers."""
    return story.width * CELL + margin(story) + 10, story.height * CELL + margin(story) + 10


def _number_step(story: Story) -> int:
    longer = max(story.height, story.width)
    return 1 if longer <= 24 else 5 if longer <= 80 else 20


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
    spectrum = f'<linearGradient id="spectrum" x2="1" y2="1">{stops}</linearGradient>'
    board = f'<g id="ground">{_ground(story)}</g><g id="numbers">{_numbers(story)}</g>'
    return f"<defs>{spectrum}{pieces}{board}</defs>"


def _piece(story: Story, piece: Piece) -> str:
    paint = "url(#spectrum)" if piece.paint == "spectrum" else palette.fill(piece)
    if story.style == "map":
        shape = f'<circle cx="20" cy="20" r="13" fill="{paint}" stroke="{palette.INK}" stroke-opacity=".35"/>'
    else:
        css_class = ' class="dark"' if piece.paint == "dark" else ""
        shape = f'<rect{css_class} x="2" y="2" width="36" height="36" rx="7" fill="{paint}"/>'
    if piece.paint == "spectrum":
        shape += f'<circle cx="20" cy="20" r="11" fill="{palette.WHITE}"/>'
    size = min(15 if piece.paint == "dark" or story.style == "map" else 18, 50 // len(piece.label))
    place = f'x="20" y="{20 + size * 0.36:.1f}" text-anchor="middle"'
    font = f'font-size="{size}" font-weight="600" fill="{palette.ink(piece)}"'
    return f"{shape}<text {place} {font}>{escape(piece.label)}</text>"


def _ground(story: Story) -> str:
    width, height = story.width * CELL, story.height * CELL
    lines = "".join(f"M{x} 0v{height}" for x in range(CELL, width, CELL))
    lines += "".join(f"M0 {y}h{width}" for y in range(CELL, height, CELL))
    return (
        f'<rect class="ground" x="-2" y="-2" width="{width + 4}" height="{height + 4}" rx="8" '
        f'fill="{palette.PAPER}"/>'
        f'<path class="lines" d="{lines or "M0 0"}" stroke="#d5dae3" fill="none"/>'
    )


def numbered_at(story: Story) -> int:
    """How far into a cell its number stands. Numbers name the corners instead where a story marks one."""
    return 0 if any(frame.overlays_of("cross") for frame in story.frames) else CELL // 2


def _numbers(story: Story) -> str:
    size, offset = margin(story) * (0.42 if story.width <= 8 else 0.55), margin(story) * 0.62
    middle, step = numbered_at(story), _number_step(story)
    corners = middle == 0
    texts = "".join(
        f'<text x="{c * CELL + middle}" y="{size * 0.36 - offset:.0f}">{c}</text>'
        for c in range(0, story.width + corners, step)
    ) + "".join(
        f'<text x="{-offset:.0f}" y="{r * CELL + middle + size * 0.36:.0f}">{r}</text>'
        for r in range(0, story.height + corners, step)
    )
    return f'<g class="numbers" text-anchor="middle" font-size="{size:.0f}" fill="#667085">{texts}</g>'


def under(story: Story, frame: Frame) -> str:
    """What lies beneath the pieces."""
    return "".join(_drawn(story, overlay) for overlay in frame.overlays_of(*_beneath(story)))


def over(story: Story, frame: Frame) -> str:
    """What lies on top of the pieces."""
    marks = [overlay for overlay in frame.overlays if overlay.shape not in _beneath(story)]
    outlined = frame.places_of("outline")
    return (_veil(story, outlined) if outlined else "") + "".join(_drawn(story, mark) for mark in marks)


def _beneath(story: Story) -> tuple[Shape, ...]:
    """Tiles would hide a line."""
    return ("tint", "path", "track") if story.style == "map" else ("tint",)


def _drawn(story: Story, overlay: Overlay) -> str:
    places, middle = overlay.places, CELL // 2
    if not places:
        return ""
    match overlay.shape:
        case "outline":
            return _stroke("outline", _outline(places), palette.INK, 4)
        case "mismatch":
            return _stroke("mismatch", _outline(places), palette.ALARM, 4)
        case "dot":
            dot = '<circle cx="{}" cy="{}" r="4" fill="{}"/>'
            return "".join(dot.format(c * CELL + 9, r * CELL + 9, palette.INK) for r, c in places)
        case "ring":
            return "".join(_ring((c * CELL + middle, r * CELL + middle), 16) for r, c in places)
        case "cross":
            return "".join(_ring((c * CELL, r * CELL), 8) for r, c in places)
        case "path":
            return _stroke("path", _polyline(places, middle), palette.ALARM, 4, 'stroke-dasharray="1 7"')
        case "track":
            return _stroke("track", _polyline(places, middle), palette.TRACK, 6, 'stroke-opacity=".4"')
        case "wall":
            return _stroke("wall", _polyline(places, 0), palette.INK, 5)
        case "divider":
            return _stroke("divider", _polyline(places, 0), palette.INK, 2)
        case "tint":
            paint = (
                "none" if overlay.coloured_like is None else palette.fill(story.piece(overlay.coloured_like))
            )
            return f'<path class="tint" d="{squares(places)}" fill="{paint}" fill-opacity=".45"/>'


def squares(cells: Iterable[Place]) -> str:
    return "".join(f"M{c * CELL} {r * CELL}h{CELL}v{CELL}h-{CELL}z" for r, c in cells)


def _veil(story: Story, clear: Iterable[Place]) -> str:
    """Fades all other cells, or a few cells would be lost on a large board."""
    path = f"M0 0h{story.width * CELL}v{story.height * CELL}H0z{squares(clear)}"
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
