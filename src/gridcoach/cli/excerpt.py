"""The marked lines in the terminal: the main one among its neighbours, then the others, with reasons."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from gridcoach.core.files import shown_name
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.locate.findings import Mark
from gridcoach.render.account import Account
from gridcoach.render.evidence import reason_for
from gridcoach.render.wrapping import wrapped

_CONTEXT = 2
# A fault is as likely at the end of a long condition as at its start.
_MAIN_ROWS = 3


def print_reference_line(console: Console, account: Account) -> int:
    """That which wrote the right value. It gives the number of lines printed."""
    line, reference = account.departure and account.departure.other.writer, account.report.reference
    if not (line and reference):
        return 0
    code = printable(reference.text.expandtabs(4)).split("\n")[line - 1].strip()
    console.print(Text.assemble((f"  {shown_name(reference.path)}:{line} | ", "dim"), code), soft_wrap=True)
    return 1


def print_excerpt(console: Console, report: Report, room: int | None) -> None:
    """`room` is the lines that it may fill. The neighbours give way first, then the other marks' reasons."""
    source, (main, *others) = printable((report.text or "").expandtabs(4)).split("\n"), report.found.marks
    width = len(str(max(report.found.lines) + _CONTEXT))
    signs = {
        mark.line: (">", "bold red") if mark.is_sure else ("?", "bold yellow") for mark in (main, *others)
    }

    def code(numbers: Sequence[int]) -> Iterator[tuple[int, Text]]:
        text = textwrap.dedent("\n".join(source[number - 1] for number in numbers))
        lexer = Syntax("", Syntax.guess_lexer(report.source, text), theme="ansi_dark")
        for number, coloured in zip(numbers, lexer.highlight(text).split(), strict=False):
            sign, style = signs.get(number, (" ", "dim"))
            line = Text.assemble((f"{sign} {number:>{width}} | ", style), coloured)
            cells = console.width * (_MAIN_ROWS if number == main.line else 1)
            if room is not None and line.cell_len > cells:
                line.truncate(cells - 3)
                line.append("...", "dim")
            yield number, line

    def reason(mark: Mark) -> list[Text]:
        lines = wrapped(printable(reason_for(mark)), console.width - width - 5)
        return [
            Text.assemble(
                (f"{'' if at else '=':>{width + 4}} ", "dim"), (line, "bold" if mark is main else "dim")
            )
            for at, line in enumerate(lines)
        ]

    def excerpt(reach: int, explained: int) -> list[Text]:
        near = range(max(1, main.line - reach), min(len(source), main.line + reach) + 1)
        numbers = [number for number in near if source[number - 1].strip() or number == main.line]
        reasons = {mark.line: reason(mark) for mark in (main, *others[:explained])}
        parts = [numbers, *([mark.line] for mark in others if mark.line not in numbers)]
        return [
            row for part in parts for number, line in code(part) for row in [line, *reasons.get(number, [])]
        ]

    def fits(lines: Sequence[Text]) -> bool:
        return room is None or sum(math.ceil(line.cell_len / console.width) for line in lines) < room

    choices = [excerpt(reach, len(others)) for reach in range(_CONTEXT, -1, -1)]
    choices += [excerpt(0, explained) for explained in reversed(range(len(others)))]
    # Editors' terminals make a link of this form.
    where = f"--> {shown_name(report.source)}:{main.line}" + (f", {main.function}()" if main.function else "")
    console.print(Text(printable(where), "dim"), soft_wrap=True)
    for line in next(filter(fits, choices), choices[-1]):
        console.print(line, soft_wrap=True)
