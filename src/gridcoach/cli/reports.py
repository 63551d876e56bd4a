"""One program's report in the terminal. The verdict comes first, and the cause fills the last screen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from rich.console import Console
from rich.text import Text

from gridcoach.cli.excerpt import print_excerpt, print_reference_line
from gridcoach.core.i18n import _
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.render.account import Account, clipped
from gridcoach.render.terminal import print_story, say
from gridcoach.render.wrapping import wrapped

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
        self._has_begun = False

    def news(self, report: Report) -> None:
        if self._has_begun:
            return
        self._has_begun = True
        say(self._console, Account(report).headline, f"bold {verdict_colour(report.verdict)}")
        if report.guessed_format:
            title = _(
                "The guessed format. Hold it against the statement, correct it, and give it as the format"
            )
            _print_listing(self._console, title, report.guessed_format)
        if report.has_failed:
            _print_board(self._console, Account(report), self._details)

    def finish(self, report: Report, next_command: str) -> None:
        console, account = self._console, Account(report)
        self.news(report)
        self._findings(account)
        if account.attempt:
            say(console, account.attempt, "bold" if report.attempt and report.attempt.passes else "bold red")
        if (repair := report.found.repair) and self._shows_hint:
            say(console, f"{account.claim} " + _("It may not be the best repair:"), "bold")
            for line in printable(repair.diff.expandtabs(4)).split("\n"):
                console.print(Text(line, _DIFF_STYLES.get(line[:1], "")), soft_wrap=True)
        elif repair:
            say(console, f"{account.claim} " + _("Add --hint to see it."), "bold")
        elif account.can_be_repaired and not (report.attempt or report.carry_over):
            say(
                console,
                _("--question writes a question for a chat model, and --repair proves its answer."),
                "dim",
            )
        if report.has_failed:
            console.print(Text(next_command), soft_wrap=True)

    def _findings(self, account: Account) -> None:
        console, report = self._console, account.report
        if report.has_failed:
            _print_evidence(console, account, self._details)
            _print_sound_rules(console, report)
        for title, text in chain(
            *account.repair_listings(_DETAILED_LINES if self._details else _BRIEF_LINES)
        ):
            _print_listing(console, title, text or _("nothing"))
        for note in account.notes:
            say(console, _("Note: {note}").format(note=note))
        ending = [(sentence, style) for sentence, style in _ending(account, self._details) if sentence]
        for sentence, style in ending:
            say(console, sentence, style)
        room = _SCREEN_LINES - sum(len(wrapped(sentence, console.width)) for sentence, _style in ending)
        room -= len(wrapped(account.attempt, console.width)) if account.attempt else 0
        room -= print_reference_line(console, account)
        if report.found.marks:
            print_excerpt(console, report, None if self._details else room)


def verdict_colour(verdict: str) -> str:
    return {"AC": "green", "UNSURE": "yellow"}.get(verdict, "red")


def _ending(account: Account, details: bool) -> Iterator[tuple[str, str]]:
    report = account.report
    if not report.has_failed or (details and report.verdict != "CE"):
        yield account.figures, "dim"
    if not report.has_failed and report.seed is not None:
        yield _("Add --seed {seed} to repeat this hunt.").format(seed=report.seed), "dim"
    yield report.reason, ""
    yield " ".join(account.basis), "yellow" if report.verdict == "UNSURE" else ""
    yield from ((sentence, "bold yellow") for sentence in account.causes)
    yield from ((sentence, "") for sentence in account.misreadings)
    yield account.sighting, "bold"
    yield account.suspects, "yellow"


def _print_board(console: Console, account: Account, details: bool) -> None:
    report, most = account.report, _DETAILED_LINES if details else _BRIEF_LINES
    if report.errors.strip():
        errors = clipped(report.errors, 2 * most if report.verdict == "CE" else most, report.verdict != "CE")
        _print_listing(console, _("Error output"), errors)
    if found := report.counterexample:
        board = report.input_of(found.board)
        if len(board) <= _MOST_CHARACTERS and (board.count("\n") <= _DETAILED_LINES or details):
            _print_listing(console, _("Input"), board)
        else:
            say(console, _("The failing input is large. --save input.txt writes it to a file."))
        # Where answers are drawings, the picture below shows them.
        if details or not report.contrast or isinstance(report.puzzle, Simulation):
            expected, got = account.output_titles
            if report.puzzle.has_answer(found.board):
                _print_listing(console, expected, account.excerpt(found.expected, 2 * most) or _("nothing"))
            _print_listing(console, got, account.excerpt(found.got, 2 * most, keeps_end=True) or _("nothing"))


def _print_evidence(console: Console, account: Account, details: bool) -> None:
    report = account.report
    if details and report.steps:
        print_story(console, replace(report.steps, title=_("The right steps on the failing board")))
        say(console)
    for result in report.found.blame.results if details else ():
        if result.board and report.counterexample and result.board != report.counterexample.board:
            title = _("A board that shows {rule} broken").format(rule=result.rule.id)
            _print_listing(console, title, report.input_of(result.board))
    # The program's real board says more than what its misreading or its drawing shows.
    picture = account.picture or report.contrast
    if picture and (details or picture.height <= _LARGEST_BOARD):
        print_story(console, replace(picture, title="", notes=picture.notes if details else ()))
        say(console)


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
