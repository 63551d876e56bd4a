"""One program's report in the terminal. It ends with what matters most, so that the last screen is enough."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from gridcoach.cli.excerpt import print_departure, print_excerpt
from gridcoach.core.i18n import _
from gridcoach.core.scene import Chapter, Story
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.render.terminal import print_story, say
from gridcoach.render.wrapping import wrapped

_MOST_COLUMNS = 160
_BRIEF_LINES, _DETAILED_LINES = 8, 40
_MOST_CHARACTERS = 20_000
# A board of more rows than this is left to the page, unless the details are asked for.
_LARGEST_BOARD = 10
# Of 24, the word of a hint, the next command and the prompt take the last.
_SCREEN_LINES = 20
_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


class ReportPrinter:
    """It prints each part of a report once, as soon as that part is known."""

    def __init__(self, console: Console, details: bool, shows_hint: bool) -> None:
        self._console, self._details, self._shows_hint = console, details, shows_hint
        self._has_board = False

    def news(self, report: Report) -> None:
        if not self._has_board:
            say(self._console, report.headline, f"bold {verdict_colour(report.verdict)}")
        self._board(report)

    def finish(self, report: Report, next_command: str) -> None:
        console = self._console
        self._board(report)
        self._findings(report)
        if report.hint and self._shows_hint:
            say(console, f"{report.hint.claim} " + _("It may not be the best repair:"), "bold")
            for line in printable(report.hint.diff.expandtabs(4)).split("\n"):
                console.print(Text(line, _DIFF_STYLES.get(line[:1], "")), soft_wrap=True)
        elif report.hint:
            say(console, f"{report.hint.claim} " + _("Add --hint to see it."), "bold")
        if report.verdict != "AC":
            console.print(Text(next_command), soft_wrap=True)

    def _board(self, report: Report) -> None:
        if not self._has_board and report.guessed_format:
            title = _(
                "The guessed format. Hold it against the statement, correct it, and give it as the format"
            )
            _print_listing(self._console, title, report.guessed_format)
        if not self._has_board and report.verdict != "AC":
            _print_board(self._console, report, self._details)
        self._has_board = True

    def _findings(self, report: Report) -> None:
        console = self._console
        if report.verdict != "AC":
            _print_evidence(console, report, self._details)
            _print_sound_rules(console, report)
        for note in report.notes:
            say(console, _("Note: {note}").format(note=note))
        ending = [*_verdict(report, self._details), *_causes(report)]
        for sentence, style in ending:
            say(console, sentence, style)
        room = _SCREEN_LINES - sum(len(wrapped(sentence, console.width)) for sentence, _style in ending)
        room -= print_departure(console, report)
        if report.location and report.main_mark:
            print_excerpt(console, report, report.location, None if self._details else room)


def verdict_colour(verdict: str) -> str:
    return {"AC": "green", "UNSURE": "yellow"}.get(verdict, "red")


def _verdict(report: Report, details: bool) -> Iterator[tuple[str, str]]:
    yield report.headline, f"bold {verdict_colour(report.verdict)}"
    if report.verdict == "AC" or (details and report.verdict != "CE"):
        yield report.figures, "dim"
    if report.verdict != "AC":
        yield report.reason, ""
    elif report.seed is not None:
        yield _("Add --seed {seed} to repeat this hunt.").format(seed=report.seed), "dim"
    if report.basis:
        yield " ".join(report.basis), "yellow" if report.verdict == "UNSURE" else ""


def _causes(report: Report) -> Iterator[tuple[str, str]]:
    names = [f"{_(rule.name)} [{rule.id}]" for rule in report.broken_rules]
    if names:
        heading = _("Broken rule: {rule}.").format(rule=names[0])
        yield f"{heading} {_(report.broken_rules[0].text)}", "bold yellow"
    if names[1:]:
        yield _("Also broken: {rules}.").format(rules=", ".join(names[1:])), "bold yellow"
    for misreading in report.misreadings:
        yield f"[{misreading.id}] {_(misreading.behaviour)}", ""
    if report.sighting:
        yield report.sighting, "bold"
    if report.suspects:
        yield report.suspects, "yellow"


def _print_board(console: Console, report: Report, details: bool) -> None:
    most = _DETAILED_LINES if details else _BRIEF_LINES
    if report.errors.strip():
        errors = _clipped(report.errors, 2 * most if report.verdict == "CE" else most, report.verdict != "CE")
        _print_listing(console, _("Error output"), errors)
    if found := report.counterexample:
        board = report.input_of(found.board)
        if len(board) <= _MOST_CHARACTERS and (board.count("\n") <= _DETAILED_LINES or details):
            _print_listing(console, _("Input"), board)
        else:
            say(console, _("The failing board is large. --save board.txt writes it to a file."))
        # Where answers are drawings, the picture below shows them.
        if details or not report.contrast or isinstance(report.puzzle, Simulation):
            if report.puzzle.has_answer(found.board):
                _print_listing(console, _("Expected"), _clipped(found.expected, 2 * most) or _("nothing"))
            _print_listing(console, _("Got"), _clipped(found.got, 2 * most, keep_end=True) or _("nothing"))


def _print_evidence(console: Console, report: Report, details: bool) -> None:
    if details and report.steps:
        print_story(console, replace(report.steps, title=_("The right steps on the failing board")))
        say(console)
    for result in report.findings.rules if details and report.findings else ():
        if result.board and report.counterexample and result.board != report.counterexample.board:
            _print_listing(
                console,
                _("A board that shows {rule} broken").format(rule=result.rule.id),
                report.input_of(result.board),
            )
    picture = _picture(report)
    if picture and (details or picture.height <= _LARGEST_BOARD):
        print_story(console, picture if details else replace(picture, notes=()))
        say(console)


def _picture(report: Report) -> Story | None:
    """The program's real board, or else what its misreading or its drawing shows."""
    place = report.location
    if parting := report.parting_story:
        return replace(parting, title="")
    if not (place and place.frames and isinstance(report.puzzle, Simulation)):
        return report.contrast and replace(report.contrast, title="")
    title = _("The first wrong step")
    return replace(report.puzzle.story([Chapter(title, place.frames, compared=True)]), title="")


def _print_sound_rules(console: Console, report: Report) -> None:
    results = report.rule_results
    labels = {"pass": _("Rules that were seen to hold: {rules}."), "unknown": _("Not known: {rules}.")}
    for wanted, label in labels.items() if set(results.values()) != {"unknown"} else ():
        if names := [_(rule.name) for rule, result in results.items() if result == wanted]:
            say(console, label.format(rules=", ".join(names)), "green" if wanted == "pass" else "dim")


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
