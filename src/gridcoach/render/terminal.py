"""A story in the terminal, with its frames side by side where they fit."""

import errno
import math
from collections.abc import Sequence

import rich.table
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Story, Table
from gridcoach.core.text import printable
from gridcoach.render import palette
from gridcoach.render.legend import text_legend
from gridcoach.render.text_board import BOLD, Lines, painter
from gridcoach.render.wrapping import wrapped

_GAP = 3
_ROWS_PER_BLOCK, _MAX_TABLE_ROWS = 12, 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with status 1, which here means a wrong answer."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "")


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
        _print_panels(console, [[[Segment(frame.title, BOLD)], *paint(frame)] for frame in chapter.frames])


def _print_panels(console: Console, panels: Sequence[Lines]) -> None:
    """Side by side. rich's `Columns` would take twice as long over a whole game."""
    widths = [max(map(Segment.get_line_length, panel)) for panel in panels]
    per_row = (
        len(panels)
        if sum(widths) + _GAP * (len(panels) - 1) <= console.width
        else (console.width + _GAP) // (max(widths) + _GAP)
    )
    if max(widths) > console.width and console.is_terminal:
        # A file or a pager can hold lines of any length. A terminal would fold them into nonsense.
        say(console, _("The board is too wide for this terminal. Write it to a page: -o board.html"), "dim")
        return
    for start in range(0, len(panels), max(1, per_row)):
        row = list(zip(panels, widths, strict=True))[start : start + max(1, per_row)]
        segments = [Segment.line()] if start else []
        for index in range(len(row[0][0])):
            for panel, width in row[:-1]:
                segments += Segment.adjust_line_length(panel[index], width + _GAP)
            segments += [*row[-1][0][index], Segment.line()]
        console.print(Segments(Segment.simplify(segments)), crop=False)


def _print_table(console: Console, story: Story, chapter: Chapter, whole: Table) -> None:
    """A long table continues in further blocks to its right, so that it does not push the boards away."""
    table, rest = palette.brief(whole, story, _MAX_TABLE_ROWS)
    width = sum(max(map(cell_len, column)) + 2 for column in zip(table.header, *table.rows, strict=True)) + 6
    blocks = max(1, min(console.width // width, math.ceil(len(table.rows) / _ROWS_PER_BLOCK)))
    height = max(1, math.ceil(len(table.rows) / blocks))
    padded = [*table.rows, *[[""] * len(table.header)] * (blocks * height - len(table.rows))]
    # One cell holds a whole column, as rich takes long over each cell.
    parts = [padded[at : at + height] for at in range(0, len(padded), height)]
    columns = [Text("\n".join(column)) for part in parts for column in zip(*part, strict=True)]
    headers = (rich.table.Column(name, justify="right") for _part in parts for name in table.header)
    folded = rich.table.Table(*headers, box=None, padding=(0, 0, 0, 2), header_style="dim")
    folded.add_row(*columns)
    console.print(folded)
    if rest:
        say(console, f"  {rest} (--round {chapter.round})" if chapter.round else f"  {rest}", "dim")
