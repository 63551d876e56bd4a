"""A story as one SVG picture: a band for each chapter, its frames in a row."""

from collections.abc import Sequence
from html import escape

from gridcoach.core.grid import Place
from gridcoach.core.scene import Chapter, Frame, Story, Table
from gridcoach.core.text import printable
from gridcoach.render import palette, shapes
from gridcoach.render.legend import picture_legend
from gridcoach.render.wrapping import wrapped

PAD, GAP, LINE, TABLE_COLUMN = 28, 18, 21, 72
MUTED = "#566074"
# SVG cannot wrap text, so lines are broken here, by a cautious guess at a character's width.
PIXELS_PER_COLUMN = 7.6
# Slide programs draw copies of a piece best, but a browser needs half a minute for a whole large game of
# them. Past this many cells, pieces become pattern fills.
MOST_COPIES = 6000
MAX_TABLE_ROWS, LEAST_WIDTH = 10, 720


class Code(str):
    """A line that is set in a fixed width, and cut where a sentence would wrap."""


class Sheet:
    """Text, from the top down."""

    def __init__(self, title: str, lead: Sequence[str] | None, width: int = 2 * PAD + LEAST_WIDTH) -> None:
        """Without a `lead`, the title is not written out."""
        self.title, self.width, self.parts = title, width, list[str]()
        self.y: float = PAD
        if lead is not None:
            self.heading(title, 22)
            for sentence in lead:
                self.paragraph(sentence)

    def text(self, x: float, y: float, words: str, size: int = 14, extra: str = "") -> None:
        self.parts.append(
            f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" {extra}>{escape(printable(words))}</text>'
        )

    def heading(self, words: str, size: int) -> None:
        self.y += size
        self.text(PAD, self.y, words, size, 'font-weight="700"')
        self.y += 6

    def paragraph(self, words: str, colour: str = palette.INK, reserved: int = 0) -> None:
        columns = int((self.width - 2 * PAD - reserved) / PIXELS_PER_COLUMN)
        if isinstance(words, Code):
            self.y += LINE
            line = words if len(words) <= columns else f"{words[: columns - 3]}..."
            self.text(
                PAD,
                self.y,
                line,
                12,
                'font-family="Consolas, monospace" font-weight="700" xml:space="preserve"',
            )
            return
        for line in wrapped(words, columns):
            self.y += LINE
            self.text(PAD, self.y, line, extra=f'fill="{colour}"')

    def listing(self, title: str, text: str) -> None:
        self.y += GAP
        self.heading(title, 15)
        for line in text.expandtabs(4).split("\n"):
            self.paragraph(Code(line))

    def definitions(self) -> str:
        return ""

    def finished(self, size: tuple[int, int] | None = None) -> str:
        width, height = size or (self.width, round(self.y + PAD))
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{shapes.FONT}" '
            f'fill="{palette.INK}" role="img">\n<title>{escape(printable(self.title))}</title>\n'
            f"{self.definitions()}\n"
            f'<rect width="{width}" height="{height}" rx="10" fill="{palette.WHITE}"/>\n'
            + "\n".join(self.parts)
            + "\n</svg>\n"
        )


class _Picture(Sheet):
    def __init__(self, story: Story, lead: Sequence[str] | None) -> None:
        self.story, self.numbers = story, shapes.piece_numbers(story)
        self.scale = _scale(story)
        self.panel_width, self.panel_height = (length * self.scale for length in shapes.extent(story))
        self.column = max(self.panel_width, 110) + GAP
        frames = max(len(chapter.frames) for chapter in story.chapters)
        self.uses_patterns = len(story.frames) * story.height * story.width > MOST_COPIES
        super().__init__(story.title, lead, round(2 * PAD + max(LEAST_WIDTH, frames * self.column - GAP)))

    def chapter(self, chapter: Chapter) -> None:
        self.y += GAP
        self.parts.append(f'<path d="M{PAD} {self.y:.0f}H{self.width - PAD}" stroke="#dde1e8"/>')
        self.y += 14
        table = next((frame.table for frame in chapter.frames if frame.table), None)
        reserved, table_end = _table_width(table), self.y
        if table:
            table_end += self.table(table, self.width - PAD - reserved + GAP, self.y + 15) - LINE
        self.heading(chapter.title, 17)
        for frame in chapter.frames:
            for note in frame.notes:
                self.paragraph(f"{frame.title}: {note}" if chapter.compared else note, reserved=reserved)
        top = max(self.y, table_end + 12) + 30
        for index, frame in enumerate(chapter.frames):
            self.board(frame, PAD + index * self.column, top)
        self.y = top + self.panel_height

    def board(self, frame: Frame, x: float, y: float) -> None:
        story, margin = self.story, shapes.margin(self.story) * self.scale
        self.text(x + margin, y, frame.title, 13, f'font-weight="600" fill="{MUTED}"')
        pieces = self._as_patterns(frame) if self.uses_patterns else self._as_copies(frame)
        self.parts.append(
            f'<g transform="translate({x + margin:.1f} {y + margin + 4:.1f}) scale({self.scale:.3f})">'
            '<use xlink:href="#ground"/><use xlink:href="#numbers"/>'
            f"{shapes.under(story, frame)}{pieces}{shapes.over(story, frame)}</g>"
        )

    def _as_copies(self, frame: Frame) -> str:
        return "".join(
            f'<use xlink:href="#p{self.numbers[cell]}" x="{c * shapes.CELL}" y="{r * shapes.CELL}"/>'
            for cell, places in _places_by_cell(frame).items()
            for r, c in places
        )

    def _as_patterns(self, frame: Frame) -> str:
        return "".join(
            f'<path d="{shapes.squares(places)}" fill="url(#tile{self.numbers[cell]})"/>'
            for cell, places in _places_by_cell(frame).items()
        )

    def definitions(self) -> str:
        tile = f'width="{shapes.CELL}" height="{shapes.CELL}" patternUnits="userSpaceOnUse"'
        numbers = self.numbers.values() if self.uses_patterns else ()
        patterns = (f'<pattern id="tile{n}" {tile}><use xlink:href="#p{n}"/></pattern>' for n in numbers)
        return shapes.definitions(self.story, self.numbers) + "".join(patterns)

    def table(self, whole: Table, x: float, y: float) -> float:
        table, rest = palette.brief(whole, self.story, MAX_TABLE_ROWS)
        for index, row in enumerate([table.header, *table.rows]):
            for column, cell in enumerate(row, 1):
                colour = palette.INK if index else MUTED
                self.text(
                    x + column * TABLE_COLUMN - 8,
                    y + index * LINE,
                    cell,
                    13,
                    f'text-anchor="end" fill="{colour}"',
                )
        height = (len(table.rows) + 1) * LINE
        if rest:
            self.text(
                x + len(table.header) * TABLE_COLUMN - 8,
                y + height,
                rest,
                13,
                f'text-anchor="end" fill="{MUTED}"',
            )
        return height + LINE * bool(rest)


def picture(story: Story, lead: Sequence[str] = ()) -> str:
    drawing = _Picture(story, lead)
    for sentence in [*story.notes, *picture_legend(story)]:
        drawing.paragraph(sentence, MUTED)
    for chapter in story.chapters:
        drawing.chapter(chapter)
    return drawing.finished()


def lone_board(story: Story, frame: Frame) -> str:
    drawing = _Picture(story, None)
    drawing.board(frame, GAP / 2, LINE)
    return drawing.finished((round(drawing.column), round(drawing.panel_height + LINE + GAP)))


def _places_by_cell(frame: Frame) -> dict[int | str, list[Place]]:
    found: dict[int | str, list[Place]] = {}
    for r, row in enumerate(frame.cells):
        for c, cell in enumerate(row):
            if cell is not None:
                found.setdefault(cell, []).append((r, c))
    return found


def _scale(story: Story) -> float:
    """Large boards shrink, but never so far that a label cannot be read. Maps come in fewer frames."""
    largest, pixels, smallest = (1.0, 175, 0.45) if story.style == "tiles" else (1.4, 440, 0.35)
    return max(smallest, min(largest, pixels / max(shapes.extent(story))))


def _table_width(table: Table | None) -> int:
    return len(table.header) * TABLE_COLUMN + GAP if table else 0
