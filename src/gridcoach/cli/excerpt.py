"""The place of a fault in the terminal: its sentence, and the source with its lines marked."""

import textwrap

from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.render.terminal import say

_BRIEF_LINES, _CONTEXT = 7, 2


def print_excerpt(console: Console, report: Report, details: bool) -> None:
    place, source = report.location, printable((report.text or "").expandtabs(4)).split("\n")
    assert place
    say(console, place.sentence, "bold")
    context = _CONTEXT if details else 1 if len(place.lines) + 2 * len(place.places) <= _BRIEF_LINES else 0
    near = {line + offset for line in place.lines for offset in range(-context, context + 1)}
    numbers = sorted(number for number in near if 0 < number <= len(source) and source[number - 1].strip())
    left_out = [] if details else numbers[_BRIEF_LINES:]
    numbers = numbers[: len(numbers) - len(left_out)]
    code = textwrap.dedent("\n".join(source[number - 1] for number in numbers))
    lexer = Syntax.guess_lexer(report.source, code)
    width = len(str(max(numbers, default=0)))
    for number, line in zip(
        numbers, Syntax("", lexer, theme="ansi_dark").highlight(code).split(), strict=False
    ):
        marked = number in place.lines
        margin = Text(f"{'>' if marked else ' '} {number:>{width}} | ", "bold red" if marked else "dim")
        console.print(Text.assemble(margin, line), no_wrap=True, overflow="crop")
    if left_out:
        say(console, f"  {'...':>{width}}", "dim")
    for comparison in place.compared if details else place.compared[:2]:
        values = ", ".join(f"{expression} = {value}" for expression, value in comparison.values)
        say(console, _("Line {line}: {values}").format(line=comparison.line, values=values))
