"""`gridcoach problem`."""

import re
from argparse import Namespace

from rich.console import Console
from rich.markdown import Markdown
from rich.syntax import Syntax
from rich.table import Column, Table

from gridcoach import catalog
from gridcoach.cli.commands import command_line
from gridcoach.cli.status import Status
from gridcoach.core import material
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.render.terminal import new_console, say

_WIDEST = 100
_CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run(options: Namespace) -> int:
    console = new_console()
    console.width = min(console.width, _WIDEST)
    if options.puzzle is None:
        if options.solution:
            raise InputError(_("Name the puzzle whose solution you want."))
        _print_list(console)
        return Status.DONE
    puzzle = catalog.by_name(options.puzzle)
    _print_markdown(console, material.editorial(puzzle) if options.solution else material.statement(puzzle))
    if not options.solution:
        limits = _("BOJ {number}. Time: {seconds:g} s. Memory: {megabytes} MB.")
        bonus = (
            _("Java and Python get more time.") if puzzle.language_bonus else _("No language gets more time.")
        )
        say(console, f"{limits.format(number=puzzle.number, **vars(puzzle.limits))} {bonus}", "dim")
        say(
            console,
            _("Next: {command}").format(command=command_line("new", puzzle.name, "--language", "python")),
        )
    return Status.DONE


def _print_list(console: Console) -> None:
    names = (Column(header, no_wrap=True) for header in (_("puzzle"), "BOJ", _("title")))
    table = Table(*names, _("what it teaches"), box=None, pad_edge=False, header_style="dim")
    puzzles = catalog.all_puzzles()
    for puzzle in puzzles:
        table.add_row(puzzle.name, str(puzzle.number), puzzle.korean_title, _(puzzle.teaches))
    console.print(table)
    say(console)
    say(console, _("Next: {command}").format(command=command_line("problem", puzzles[0].name)))


def _print_markdown(console: Console, text: str) -> None:
    """Code stands flush left and is never wrapped, so that it can be copied."""
    *parts, ending = _CODE_BLOCK.split(text)
    labels = {"input": _("Input"), "output": _("Output")}
    for prose, kind, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        _print_prose(console, prose)
        if kind in labels:
            say(console, f"{labels[kind]}:", "dim")
        console.print(Syntax("", kind, theme="ansi_dark").highlight(code), soft_wrap=True)
    _print_prose(console, ending)


def _print_prose(console: Console, markdown: str) -> None:
    if markdown.strip():
        console.print(Markdown(markdown))
        say(console)
