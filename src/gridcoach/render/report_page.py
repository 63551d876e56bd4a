"""A report as three panes: what was found, the source, and the boards. Every page draws it from here."""

import re
from collections.abc import Callable
from pathlib import PurePath

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.values import Board
from gridcoach.judge.report import Report
from gridcoach.locate.findings import Difference, WrongStep
from gridcoach.render.account import Account, verdict_name
from gridcoach.render.document import banner, document
from gridcoach.render.evidence import reason_for
from gridcoach.render.listings import copy_button, listing, source_view
from gridcoach.render.markup import Content, Html, html, icon, tabs, tag, with_code
from gridcoach.render.report_players import players
from gridcoach.render.trace.page import ASSETS, Opening

Offer = Callable[[Board], Content]
"""What else the reader can do with the board of a broken rule."""

# A longer output is cut round its first wrong line.
_MOST_OUTPUT_LINES = 12


def report_page(report: Report, steps: Html | None = None) -> str:
    """`steps` is the trace of the failing input."""
    title = f"{report.verdict} · {PurePath(report.source).name}"
    main = tag("main", with_steps(_panes(report), steps))
    return document(title, (report_banner(report, report.source), main), ASSETS if steps else ())


def with_steps(panes: Html, steps: Html | None) -> Html:
    return tag("div.views", tabs([(_("Report"), panes), (_("Step through"), steps)])) if steps else panes


def opening_of(report: Report) -> Opening | None:
    """Where the trace of the failing input is first worth a look."""
    seen, puzzle = report.found.sighting, report.puzzle
    if isinstance(seen, Difference | WrongStep):
        opening = Opening(seen.own.round, seen.own.line, seen.own.earlier_passes)
        if isinstance(seen, WrongStep) and isinstance(puzzle, Simulation):
            return opening._replace(beside=puzzle.stage_title(seen.stage))
        return opening
    return Opening() if report.verdict == "RE" else None


def report_banner(report: Report, path: str, *more: Content) -> Html:
    return banner(report.puzzle.title, verdict_badge(report.verdict), tag("p.lead", path), more)


def report_main(report: Report) -> Html:
    return tag("main", _panes(report))


def _panes(report: Report) -> Html:
    return tag("div.report", findings_pane(report), evidence(report))


def verdict_badge(verdict: str) -> Html:
    return tag(f"span.verdict.{verdict_style(verdict)}", verdict, title=verdict_name(verdict))


def verdict_style(verdict: str) -> str:
    return {"AC": "accepted", "UNSURE": "troubled"}.get(verdict, "rejected")


def findings_pane(
    report: Report,
    offer: Offer = lambda board: None,
    way_on: str = "",
    switch: Content = None,
    asking: Content = None,
) -> Html:
    account = Account(report)
    figures = None if report.verdict == "CE" else tag("p.figures", account.figures)
    # What was seen takes the headline from the reason.
    reason = tag("p.reason", report.reason) if account.sighting else None
    basis = tag("p.reason", " ".join(account.basis)) if account.basis else None
    found = report.counterexample
    case = (
        tag("div.case", board_listing(_("Input"), report.input_of(found.board)), outputs(report))
        if found
        else None
    )
    return tag(
        "section.findings.card",
        tag(
            "header",
            tag("h2", verdict_badge(report.verdict), account.verdict_name),
            tag("p.note", report.untried) if report.untried else None,
            reason,
            basis,
            figures,
            switch and tag("p.reason.actions", switch),
        ),
        tag(
            "div.details",
            _attempt(account),
            asking,
            case,
            [
                tag("div.case", (listing(*each) for each in group))
                for group in account.repair_listings(_MOST_OUTPUT_LINES)
            ],
            notes(report),
            _guessed_format(report),
            _rules(report, offer),
            tag("p.way-on", way_on) if way_on else None,
        ),
        tabindex=0,
    )


def _attempt(account: Account) -> Content:
    attempt = account.report.attempt
    return tag("p.attempt.passed" if attempt.passes else "p.attempt", account.attempt) if attempt else None


def board_listing(title: str, text: str) -> Html:
    return listing(title, text, copy_button(text, _("Copy this board")))


def outputs(report: Report) -> Content:
    found = report.counterexample
    if found is None:
        return None
    is_far_down = (found.wrong_line or 0) > _MOST_OUTPUT_LINES and not report.contrast
    expected, got = (
        Account(report).excerpt(each, _MOST_OUTPUT_LINES // 2) if is_far_down else each
        for each in (found.expected, found.got)
    )
    right, own = Account(report).output_titles
    return listing(right, expected) if report.puzzle.has_answer(found.board) else None, listing(own, got)


def notes(report: Report) -> Content:
    sentences = Account(report).notes
    return tag("div", (tag("p.note", note) for note in sentences)) if sentences else None


def evidence(report: Report) -> Html:
    """The sentence that says most, over the source and the boards."""
    account = Account(report)
    sentence = with_code(account.sighting) if account.sighting else report.reason
    aside = tag("span.muted", account.suspects) if account.suspects else None
    headline = tag("p.headline.card", sentence, " ", aside) if sentence else None
    title = _("The compiler's messages") if report.verdict == "CE" else _("Error output")
    errors, boards = listing(title, report.errors) if report.errors.strip() else None, players(account)
    if errors and not boards:
        errors, boards = None, tag("section.pictures.card", errors)
    if report.text is None:
        return html((headline, errors and tag("section.code.card", errors), boards))
    return html((headline, _code(account, report.text, errors), boards))


def _guessed_format(report: Report) -> Content:
    if not (text := report.guessed_format):
        return None
    advice = tag("p.reason", _("Hold it against the statement, correct it, and give it as the format."))
    return tag("div", listing(_("The guessed format"), text, copy_button(text, _("Copy the format"))), advice)


def _rules(report: Report, offer: Offer) -> Content:
    if report.verdict == "CE" or not report.puzzle.rules:
        return None
    broken, results = report.broken_rules, report.rule_results
    words = {"pass": _("kept"), "unknown": _("not known")}
    others = (
        tag(
            f"li.{result}",
            icon(result),
            _(rule.name),
            tag("span.unseen", f": {words[result]}"),
            title=f"{words[result]}: {_(rule.text)}",
        )
        for rule, result in results.items()
        if rule not in broken
    )
    cards = (_broken_rule(report, rule, offer) for rule in broken)
    return tag("div", tag("h3", _("Rule by rule")), cards, tag("ul.rules", others))


def _broken_rule(report: Report, rule: Rule, offer: Offer) -> Html:
    board = next((each.board for each in report.found.blame.results if each.rule == rule), None)
    if report.counterexample and board == report.counterexample.board:
        board = None
    return tag(
        "div.broken",
        tag("strong", icon("fail"), _(rule.name), tag("span.unseen", ": ", _("broken"))),
        (tag("p", _(each.behaviour)) for each in report.misreadings if each.rule == rule),
        tag("p.muted", _("The rule: {rule}").format(rule=_(rule.text))),
        None
        if board is None
        else tag(
            "details",
            tag("summary", _("A small board for this rule")),
            board_listing(_("Input"), report.input_of(board)),
            offer(board),
        ),
    )


def _code(account: Account, source: str, errors: Content) -> Html:
    report, found = account.report, account.report.found
    name = PurePath(report.source).name
    remarks = {
        mark.line: tag("strong" if mark is found.main else "span", with_code(reason_for(mark)))
        for mark in found.marks
    }
    header = tag(
        "header", tag("span", name), tag("div.marks", role="group", aria_label=_("The marked lines"))
    )
    unsure = [mark.line for mark in found.marks if not mark.is_sure]
    own = source_view(source, name, found.lines or _first_error_line(report), remarks, unsure)
    return tag("section.code.card", header, own, _hint(account), _reference(account), errors)


def _reference(account: Account) -> Content:
    held, reference = account.departure and account.departure.other, account.report.reference
    if not (held and reference and (line := held.writer)):
        return None
    name = PurePath(reference.path).name
    header = tag("header", tag("span", _("The reference: {file}").format(file=name)), tag("div.marks"))
    remark = with_code(_("This line wrote the reference's value to `{place}`.").format(place=held.place))
    return tag(
        "div.beside", header, source_view(reference.text, name, [line], {line: tag("span", remark)}, [line])
    )


def _hint(account: Account) -> Content:
    """It stays shut until it is asked for, since our users are practising."""
    if (repair := account.report.found.repair) is None:
        return None
    styles = {"+": "ins", "-": "del"}
    lines = (tag(styles.get(line[:1], "span"), line) for line in repair.diff.expandtabs(4).split("\n"))
    return tag(
        "details.hint",
        tag("summary", account.claim, " ", _("Show it")),
        tag("pre", lines),
        tag("p.muted", _("It may not be the best repair, and your file is not changed.")),
    )


def _first_error_line(report: Report) -> list[int]:
    """As gcc, clang, javac and Python write it."""
    name = re.escape(PurePath(report.source).name)
    found = re.search(rf'{name}(?::(\d+)(?::\d+)?: (?:fatal )?error|(?:"|), line (\d+))', report.errors)
    return [int(found[1] or found[2])] if found and report.verdict == "CE" else []
