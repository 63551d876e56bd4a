"""A story in the terminal, with its frames side by side where they fit."""

import errno
import math
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story, Table
from gridcoach.core.text import printable
from gridcoach.render import palette
from gridcoach.render.legend import text_legend
from gridcoach.render.text_board import BOLD, Lines, painter
from gridcoach.render.wrapping import wrapped

_GAP, _ROWS_PER_BLOCK, _MAX_TABLE_ROWS = 3, 12, 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with status 1, which here means a wrong answer."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "")


def new_console() -> Console:
    return _Console(markup=False, highlight=False, emoji=False)


def say(console: Console, sentence: str = "", style: str = "") -> None:
    for line in wrapped(printable(sentence), console.width):
        console.print(Text(line, style), soft_wrap=True)


def print_table(console: Console, table: Table, styles: Sequence[str] = (), left_columns: int = 0) -> None:
    """Columns line up by their width on the screen, where Hangul counts double."""
    rows = [table.header, *table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row, style in zip(rows, ["dim", *styles, *[""] * len(rows)], strict=False):
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + pads[at] if at < left_columns else pads[at] + cell for at, cell in enumerate(row)]
        console.print(Text(("  " + "  ".join(cells)).rstrip(), style), soft_wrap=True)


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
                table, rest = palette.brief(frame.table, story, _MAX_TABLE_ROWS)
                print_table(console, _folded(table, console.width))
                if rest:
                    say(
                        console,
                        f"  {rest} (--round {chapter.round})" if chapter.round else f"  {rest}",
                        "dim",
                    )
        _print_panels(console, [[[Segment(frame.title, BOLD)], *paint(frame)] for frame in chapter.frames])


def _folded(table: Table, columns: int) -> Table:
    """A long table continues in further blocks to its right, so that it does not push the boards away."""
    width = sum(max(map(cell_len, column)) + 2 for column in zip(table.header, *table.rows, strict=True)) + 4
    blocks = max(1, min(columns // width, math.ceil(len(table.rows) / _ROWS_PER_BLOCK)))
    height = math.ceil(len(table.rows) / blocks)

    def joined(rows: Sequence[Sequence[str]]) -> list[str]:
        cells = [cell for row in rows for cell in ("  ", *row)][1:]
        return cells + [""] * (blocks * (len(table.header) + 1) - 1 - len(cells))

    return Table(joined([table.header] * blocks), [joined(table.rows[at::height]) for at in range(height)])


def _print_panels(console: Console, panels: list[Lines]) -> None:
    widths = [max(map(Segment.get_line_length, panel)) for panel in panels]
    # A file or a pager can hold lines of any length. A terminal would fold them into nonsense.
    if console.is_terminal and max(widths) > console.width:
        say(console, _("The board is too wide for this terminal. Write it to a page: -o board.html"), "dim")
        return
    start = 0
    while start < len(panels):
        end = start + 1
        while end < len(panels) and sum(widths[start : end + 1]) + _GAP * (end - start) <= console.width:
            end += 1
        segments = [Segment.line()]
        for lines in zip(*panels[start:end], strict=True):
            for line, width in zip(lines[:-1], widths[start:], strict=False):
                segments += [*line, Segment(" " * (width + _GAP - Segment.get_line_length(line)))]
            segments += [*lines[-1], Segment.line()]
        console.print(Segments(Segment.simplify(segments)), crop=False, end="")
        start = end
