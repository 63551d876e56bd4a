"""One program's report in the terminal. It ends with what matters most, so that the last screen is enough."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from gridcoach.cli.excerpt import print_excerpt
from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Story
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.render.terminal import print_story, say

_MOST_COLUMNS = 160
_BRIEF_LINES, _DETAILED_LINES = 8, 40
# A board of more rows than this is left to the page, unless the details are asked for.
_LARGEST_BOARD = 10
_RESULTS = {"pass": "green", "fail": "bold red", "unknown": "dim"}


def print_report(console: Console, report: Report, details: bool, next_command: str) -> None:
    if report.verdict != "AC":
        _print_evidence(console, report, details)
    for note in report.notes:
        say(console, _("Note: {note}").format(note=note))
    say(console, report.headline, "bold green" if report.verdict == "AC" else "bold red")
    if report.verdict == "AC" or (details and report.verdict != "CE"):
        say(console, report.figures, "dim")
    if report.verdict == "AC":
        if report.seed is not None:
            say(console, _("Add --seed {seed} to repeat this hunt.").format(seed=report.seed), "dim")
        return
    say(console, report.reason)
    _print_rules(console, report)
    if report.location:
        print_excerpt(console, report, details)
    console.print(Text(next_command), soft_wrap=True)


def _print_evidence(console: Console, report: Report, details: bool) -> None:
    most = _DETAILED_LINES if details else _BRIEF_LINES
    if details and report.steps:
        print_story(console, replace(report.steps, title=_("The right steps on the failing board")))
        say(console)
    for result in report.findings.rules if details and report.findings else ():
        if result.board:
            title = _("The smallest board found for {rule}").format(rule=result.rule.id)
            _print_listing(console, title, str(result.board))
    if report.errors.strip():
        errors = _clipped(report.errors, 2 * most if report.verdict == "CE" else most, report.verdict != "CE")
        _print_listing(console, _("Error output"), errors)
    if found := report.counterexample:
        board = str(found.board)
        if board.count("\n") <= _DETAILED_LINES or details:
            _print_listing(console, _("Input"), board)
        else:
            say(console, _("The failing board is large. Add --save board.txt to write it to a file."))
        # Where answers are drawings, the picture below shows them.
        if details or not report.contrast or isinstance(report.puzzle, Simulation):
            _print_listing(console, _("Expected"), _clipped(found.expected, 2 * most))
            _print_listing(console, _("Got"), _clipped(found.got, 2 * most, keep_end=True) or _("nothing"))
    picture = _picture(report)
    if picture and (details or picture.height <= _LARGEST_BOARD):
        print_story(console, picture if details else replace(picture, notes=()))
        say(console)


def _picture(report: Report) -> Story | None:
    """The program's real board, or else what its misreading or its drawing shows."""
    place = report.location
    if not (place and place.frames and isinstance(report.puzzle, Simulation)):
        return report.contrast and replace(report.contrast, title="")
    same_board = report.counterexample and place.board == report.counterexample.board
    title = (
        _("The first wrong step") if same_board else _("The first wrong step, on a board that shows it alone")
    )
    return replace(report.puzzle.story([Chapter(title, place.frames, compared=True)]), title="")


def _print_rules(console: Console, report: Report) -> None:
    results = report.rule_results
    labels = {"pass": _("Rules that hold: {rules}."), "unknown": _("Not known: {rules}.")}
    for wanted, label in labels.items() if set(results.values()) != {"unknown"} else ():
        if names := [rule.id for rule, result in results.items() if result == wanted]:
            say(console, label.format(rules=", ".join(names)), _RESULTS[wanted])
    for index, rule in enumerate(report.broken_rules):
        heading = _("Broken rule: {name} [{id}].").format(name=_(rule.name), id=rule.id)
        say(console, heading if index > 1 else f"{heading} {_(rule.text)}", "bold yellow")
    for misreading in report.misreadings:
        say(console, f"[{misreading.id}] {_(misreading.behaviour)}")


def _print_listing(console: Console, title: str, text: str) -> None:
    """Flush left and never wrapped, so that it can be pasted."""
    say(console, f"{title}:", "bold")
    console.print(Text(printable(text.expandtabs(4).rstrip("\n"))), soft_wrap=True)
    say(console)


def _clipped(text: str, most: int, keep_end: bool = False) -> str:
    lines: Sequence[str] = [
        line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        for line in text.rstrip().split("\n")
    ]
    if len(lines) > most + 1:
        lines = [*lines[: most // 2], "...", *lines[-most // 2 :]] if keep_end else [*lines[:most], "..."]
    return "\n".join(lines)
