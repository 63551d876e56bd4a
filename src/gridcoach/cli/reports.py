"""The judge's reports, for people."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console
from rich.table import Table
from rich.text import Text

from gridcoach.coach.report import Report, verdict_name
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.render.terminal import print_story, say

_MOST_LINES, _MOST_COLUMNS = 24, 160
# More frames than this scroll the verdict off the screen.
_MOST_FRAMES, _LARGEST_BOARD = 21, 8


def headline(report: Report) -> str:
    return f"{shown_name(report.source)}: {report.verdict} ({verdict_name(report.verdict)})"


def diagnosis(report: Report) -> list[str]:
    lines = []
    for misreading in report.misreadings:
        lines.append(f"[{misreading.id}] {_(misreading.behaviour)}")
        lines.append(_("The rule: {rule}").format(rule=_(misreading.rule.text)))
    return lines


def listings(report: Report) -> list[tuple[str, str]]:
    found = report.counterexample
    if found is None:
        return []
    got = _clipped(found.got) or _("nothing")
    return [(_("Input"), str(found.board)), (_("Expected"), found.expected), (_("Got"), got)]


def print_report(console: Console, report: Report, with_story: bool) -> None:
    say(console, headline(report), _style(report))
    if report.verdict != "CE":
        figures = _(
            "Boards: {cases}. Slowest: {seconds:.2f} s of {time_limit:g} s. Memory: "
            "{megabytes:.0f} MB of {memory_limit} MB."
        )
        time_limit, memory_limit = report.limits.seconds, report.limits.megabytes
        measured = {"cases": report.cases, "seconds": report.seconds, "megabytes": report.megabytes}
        say(console, figures.format(**measured, time_limit=time_limit, memory_limit=memory_limit), "dim")
    if report.seed is not None:
        say(console, _("Add --seed {seed} to repeat this hunt.").format(seed=report.seed), "dim")
    if report.reason:
        say(console, report.reason)
    if report.errors.strip():
        _print_listing(console, _("Error output"), _clipped(report.errors, keep_end=report.verdict == "RE"))
    for title, text in listings(report):
        _print_listing(console, title, text)
    if report.misreadings or report.notes:
        say(console)
    for index, line in enumerate(diagnosis(report)):
        say(console, line, "" if index % 2 else "bold yellow")
    for note in report.notes:
        say(console, _("Note: {note}").format(note=note))
    if with_story:
        _print_steps(console, report)
    else:
        say(console)


def print_summary(console: Console, reports: Sequence[Report]) -> None:
    header = (_("source"), _("verdict"), _("misreading"), _("boards"), _("time"), _("memory"))
    rows = [
        (
            shown_name(report.source),
            f"{report.verdict} {verdict_name(report.verdict)}",
            ", ".join(misreading.id for misreading in report.misreadings) or "-",
            str(report.cases),
            f"{report.seconds:.2f} s",
            f"{report.megabytes:.0f} MB",
        )
        for report in reports
    ]
    table = Table(*header, box=None)
    for row, report in zip(rows, reports, strict=True):
        table.add_row(*row, style=_style(report))
    console.print(table)


def _style(report: Report) -> str:
    return "bold green" if report.verdict == "AC" else "bold red"


def _print_steps(console: Console, report: Report) -> None:
    if report.story is None:
        return
    compared = [chapter for chapter in report.story.chapters if chapter.compared]
    story = replace(report.story, title=_("The right steps on this board"))
    say(console)
    if compared:
        print_story(console, replace(story, title="", chapters=compared))
    elif len(story.frames) <= _MOST_FRAMES and story.height <= _LARGEST_BOARD:
        print_story(console, story)
    else:
        say(console, _("Add -o report.html to replay the right steps on this board."), "dim")


def _print_listing(console: Console, title: str, text: str) -> None:
    """Flush left and never wrapped, so that it can be pasted."""
    say(console)
    say(console, f"{title}:", "bold")
    console.print(Text(printable(text.expandtabs(4).rstrip("\n"))), soft_wrap=True)


def _clipped(text: str, keep_end: bool = False) -> str:
    lines = [
        line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        for line in text.rstrip().split("\n")
    ]
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines = [*lines[:half], "...", *lines[-half:]] if keep_end else [*lines[:_MOST_LINES], "..."]
    return "\n".join(lines)
