"""The marked lines in the terminal: the main one among its neighbours, then the others, with reasons."""

import textwrap
from collections.abc import Sequence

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

    def code(numbers: Sequence[int], mark: Mark) -> list[Text]:
        text = textwrap.dedent("\n".join(source[number - 1] for number in numbers))
        lexer = Syntax("", Syntax.guess_lexer(report.source, text), theme="ansi_dark")
        signs = {mark.line: (">", "bold red") if mark.is_sure else ("?", "bold yellow")}
        return [
            Text.assemble((f"{sign} {number:>{width}} | ", style), line)
            for number, line in zip(numbers, lexer.highlight(text).split(), strict=False)
            for sign, style in [signs.get(number, (" ", "dim"))]
        ]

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
        lines, after = code(numbers, main), numbers.index(main.line) + 1
        lines[after:after] = reason(main)
        for at, mark in enumerate(others):
            lines += code([mark.line], mark) + (reason(mark) if at < explained else [])
        return lines

    choices = [excerpt(reach, len(others)) for reach in range(_CONTEXT, -1, -1)]
    choices += [excerpt(0, explained) for explained in reversed(range(len(others)))]
    # Editors' terminals make a link of this form.
    where = f"--> {shown_name(report.source)}:{main.line}" + (f", {main.function}()" if main.function else "")
    console.print(Text(printable(where), "dim"), soft_wrap=True)
    for line in next((lines for lines in choices if room is None or len(lines) < room), choices[-1]):
        if room is not None and line.cell_len > console.width:
            line.truncate(console.width - 3)
            line.append("...", "dim")
        console.print(line, soft_wrap=True)
