"""The place of a fault in the terminal: the source with its lines marked, and the values compared."""

import math
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.follow.findings import Location
from gridcoach.judge.report import Report

_CONTEXT, _FEWEST_LINES, _BRIEF_COMPARISONS = 2, 2, 2


def print_excerpt(console: Console, report: Report, place: Location, room: int | None) -> None:
    """`room` is the lines that it may fill."""
    source = printable((report.text or "").expandtabs(4)).split("\n")
    values = [
        _("Line {line}: {values}").format(line=each.line, values=", ".join(map(" = ".join, each.values)))
        for each in place.compared[: None if room is None else _BRIEF_COMPARISONS]
    ]
    # Editors' terminals make a link of this form.
    where = f"--> {shown_name(report.source)}:{place.lines[0]}" + (
        f", {place.function}()" if place.function else ""
    )
    _print_line(console, Text(printable(where), "dim"), crop=False)
    most = (
        len(source)
        if room is None
        else max(_FEWEST_LINES, room - math.ceil(cell_len(where) / console.width) - len(values))
    )
    numbers = _lines_to_show(source, place.lines, most)
    code = textwrap.dedent("\n".join(source[number - 1] for number in numbers))
    highlighted = Syntax("", Syntax.guess_lexer(report.source, code), theme="ansi_dark").highlight(code)
    for number, line in zip(numbers, highlighted.split(), strict=False):
        sign, style = (">", "bold red") if number in place.lines else (" ", "dim")
        margin = f"{sign} {number:>{len(str(numbers[-1]))}} | "
        _print_line(console, Text.assemble((margin, style), line), crop=room is not None)
    for sentence in values:
        _print_line(console, Text(printable(sentence)), crop=room is not None)


def _lines_to_show(source: list[str], marked: Sequence[int], most: int) -> list[int]:
    """The marked lines, and as many rings of their neighbours as fit."""
    for reach in range(_CONTEXT, -1, -1):
        near = {line + offset for line in marked for offset in range(-reach, reach + 1)}
        numbers = sorted(
            number for number in near if 0 < number <= len(source) and source[number - 1].strip()
        )
        if len(numbers) <= most:
            break
    return numbers[:most]


def _print_line(console: Console, line: Text, crop: bool) -> None:
    if crop and line.cell_len > console.width:
        line.truncate(console.width - 3)
        line.append("...", "dim")
    console.print(line, soft_wrap=True)
