"""A story in the terminal, with its frames side by side where they fit."""

import errno
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import rich.table
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.padding import Padding
from rich.segment import Segment
from rich.text import Text

from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Frame, Story, Table
from gridcoach.core.text import printable
from gridcoach.render import palette
from gridcoach.render.legend import text_legend
from gridcoach.render.text_board import BOLD, Lines, painter
from gridcoach.render.wrapping import wrapped

GAP = 3
_ROWS_PER_BLOCK, _MAX_TABLE_ROWS = 12, 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with status 1, which here means a wrong answer."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "")


@dataclass
class Panel:
    """Lines that are already styled, and must never be wrapped."""

    lines: Lines

    @property
    def width(self) -> int:
        return max(map(Segment.get_line_length, self.lines))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self.width, self.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for line in self.lines:
            yield from (*Segment.simplify(line), Segment.line())


def new_console(stderr: bool = False) -> Console:
    return _Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def say(console: Console, sentence: str = "", style: str = "") -> None:
    for line in wrapped(printable(sentence), console.width):
        console.print(Text(line, style), soft_wrap=True)


def print_story(console: Console, story: Story) -> None:
    if story.title:
        say(console, story.title, "bold")
    for note in [*story.notes, *text_legend(story)]:
        say(console, note, "dim")
    paint = painter(story, console.width)
    for chapter in story.chapters:
        say(console)
        say(console, f"== {chapter.title} ==", "bold")
        for frame in chapter.frames:
            for note in frame.notes:
                say(console, f"{frame.title}: {note}" if chapter.compared else note)
            if frame.table:
                _print_table(console, story, chapter, frame.table)
        say(console)
        print_panels(console, [titled(frame, paint(frame)) for frame in chapter.frames])


def titled(frame: Frame, board: Lines) -> Panel:
    return Panel([[Segment(frame.title, BOLD)], *board])


def print_panels(console: Console, panels: Sequence[Panel]) -> None:
    widths = [panel.width for panel in panels]
    if sum(widths) + GAP * (len(panels) - 1) <= console.width or 2 * max(widths) + GAP <= console.width:
        console.print(Columns(panels, padding=(1, GAP)))
    elif max(widths) > console.width and console.is_terminal:
        # A file or a pager can hold lines of any length. A terminal would fold them into nonsense.
        say(console, _("The board is too wide for this terminal. Write it to a page: -o board.html"), "dim")
    else:
        for index, panel in enumerate(panels):
            console.print(Panel([[], *panel.lines]) if index else panel, crop=False)


def _print_table(console: Console, story: Story, chapter: Chapter, whole: Table) -> None:
    """A long table continues in further blocks to its right, so that it does not push the boards away."""
    table, rest = palette.brief(whole, story, _MAX_TABLE_ROWS)
    width = sum(max(map(cell_len, column)) + 2 for column in zip(table.header, *table.rows, strict=True)) + 6
    blocks = max(1, min(console.width // width, math.ceil(len(table.rows) / _ROWS_PER_BLOCK)))
    height = max(1, math.ceil(len(table.rows) / blocks))
    parts = [
        _rich_table(table.header, table.rows[at : at + height]) for at in range(0, len(table.rows), height)
    ]
    console.print(Padding.indent(Columns(parts, padding=(0, 4)), 2))
    if rest:
        say(console, f"  {rest} (--round {chapter.round})" if chapter.round else f"  {rest}", "dim")


def _rich_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> rich.table.Table:
    columns = [rich.table.Column(name, justify="right") for name in header]
    table = rich.table.Table(*columns, box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*row)
    return table
