"""Many programs' verdicts as one table in the terminal."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from gridcoach.cli.reports import verdict_colour
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.render.group import Outcome, short_paths, summary
from gridcoach.render.terminal import say


def print_group(console: Console, outcomes: Sequence[Outcome], output: str | None) -> None:
    """A long name folds, since a name that is cut could be anyone's."""
    names = short_paths(outcomes)
    puzzles = {outcome.puzzle for outcome in outcomes if outcome.report}
    table = Table(
        Column(
            _("source"),
            overflow="fold",
            max_width=max(20, min(max(map(cell_len, names)), console.width - 42)),
        ),
        *([Column(_("puzzle"), no_wrap=True)] if len(puzzles) > 1 else []),
        Column(_("verdict"), no_wrap=True),
        Column(_("cause"), overflow="fold"),
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for name, outcome in zip(names, outcomes, strict=True):
        report = outcome.report
        puzzle = [Text(outcome.puzzle)] if len(puzzles) > 1 else []
        style = "dim" if not report else verdict_colour(report.verdict)
        verdict = Text(report.verdict if report else _("skipped"), style)
        table.add_row(Text(name), *puzzle, verdict, Text(outcome.cause))
    console.print(table)
    say(console)
    if any(outcome.report and outcome.report.verdict != "AC" for outcome in outcomes):
        say(console, _way_to_the_reports(output), "dim")
    for sentence in summary(outcomes).sentences:
        say(console, sentence, "bold")


def _way_to_the_reports(output: str | None) -> str:
    if output and not output.lower().endswith(".md"):
        return _("Each failure's report is in {file}.").format(file=shown_name(output))
    return _("For each failure's report, add -o results.html or --details.")
