"""A report as three panes: what was found, the source, and the boards. Every page draws it from here."""

import re
from collections.abc import Callable
from pathlib import PurePath

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.values import Board
from gridcoach.judge.report import Report, verdict_name
from gridcoach.locate.findings import Findings, Mark, Side
from gridcoach.render.document import banner, document
from gridcoach.render.listings import copy_button, listing, source_view
from gridcoach.render.markup import Content, Html, html, icon, tag
from gridcoach.render.report_players import players

Offer = Callable[[Board], Content]
"""What else the reader can do with the board of a broken rule."""


def report_page(report: Report) -> str:
    title = f"{report.verdict} · {PurePath(report.source).name}"
    return document(title, (report_banner(report, report.source), report_main(report)))


def report_banner(report: Report, path: str, *more: Content) -> Html:
    return banner(report.puzzle.title, verdict_badge(report.verdict), tag("p.lead", path), more)


def report_main(report: Report) -> Html:
    return tag("main", tag("div.report", findings_pane(report), evidence(report)))


def verdict_badge(verdict: str) -> Html:
    return tag(f"span.verdict.{verdict_style(verdict)}", verdict, title=verdict_name(verdict))


def verdict_style(verdict: str) -> str:
    return {"AC": "accepted", "UNSURE": "troubled"}.get(verdict, "rejected")


def findings_pane(
    report: Report, offer: Offer = lambda board: None, way_on: str = "", switch: Content = None
) -> Html:
    figures = None if report.verdict == "CE" else tag("p.figures", report.figures)
    # A place takes the headline from the reason, which the outputs make needless where boards are compared.
    followed = report.verdict == "WA" and report.findings and report.findings.replay
    reason = tag("p.reason", report.reason) if report.sighting and not followed else None
    basis = tag("p.reason", " ".join(report.basis)) if report.basis else None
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
            tag("h2", verdict_badge(report.verdict), verdict_name(report.verdict)),
            tag("p.note", report.untried) if report.untried else None,
            reason,
            basis,
            figures,
            switch and tag("p.reason", switch),
        ),
        tag(
            "div.details",
            case,
            notes(report),
            _guessed_format(report),
            _rules(report, offer),
            tag("p.way-on", way_on) if way_on else None,
        ),
        tabindex=0,
    )


def board_listing(title: str, text: str) -> Html:
    return listing(title, text, copy_button(text, _("Copy this board")))


def outputs(report: Report) -> Content:
    found = report.counterexample
    if found is None:
        return None
    expected = listing(_("Expected"), found.expected) if report.puzzle.has_answer(found.board) else None
    return expected, listing(_("Got"), found.got)


def notes(report: Report) -> Content:
    return tag("div", (tag("p.note", note) for note in report.notes)) if report.notes else None


def evidence(report: Report) -> Html:
    """The sentence that says most, over the source and the boards."""
    sentence = report.sighting or report.reason
    aside = tag("span.muted", report.suspects) if report.suspects else None
    headline = tag("p.headline.card", sentence, " ", aside) if sentence else None
    title = _("The compiler's messages") if report.verdict == "CE" else _("Error output")
    errors, boards = listing(title, report.errors) if report.errors.strip() else None, players(report)
    if errors and not boards:
        errors, boards = None, tag("section.pictures.card", errors)
    if report.text is None:
        return html((headline, errors and tag("section.code.card", errors), boards))
    return html((headline, _code(report, report.text, errors), boards))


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
    board = next((each.board for each in (report.findings or Findings()).rules if each.rule == rule), None)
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


def _code(report: Report, source: str, errors: Content) -> Html:
    name, place = PurePath(report.source).name, report.location
    remarks = {mark.line: _remark(mark, is_main=mark is place.main) for mark in place.marks} if place else {}
    marked = place.lines if place and place.marks else _first_error_line(report)
    header = tag(
        "header", tag("span", name), tag("div.marks", role="group", aria_label=_("The marked lines"))
    )
    unsure = [mark.line for mark in place.marks if not mark.is_sure] if place else []
    own = source_view(source, name, marked, remarks, unsure)
    return tag("section.code.card", header, own, _hint(report), _reference(report), errors)


def _reference(report: Report) -> Content:
    if (
        not (parting := report.departure)
        or not (reference := report.reference)
        or not parting.reference.is_written
    ):
        return None
    name, line = PurePath(reference.path).name, parting.reference.line
    header = tag("header", tag("span", _("The reference: {file}").format(file=name)), tag("div.marks"))
    view = source_view(reference.text, name, [line], {line: _written_here(parting.reference)}, [line])
    return tag("div.beside", header, view)


def _written_here(side: Side) -> Html:
    return tag("span", _("This line wrote the reference's value to {place}.").format(place=side.place))


def _remark(mark: Mark, is_main: bool) -> Html:
    return tag("strong" if is_main else "span", mark.reason)


def _hint(report: Report) -> Content:
    """It stays shut until it is asked for, since our users are practising."""
    if report.hint is None:
        return None
    styles = {"+": "ins", "-": "del"}
    lines = (tag(styles.get(line[:1], "span"), line) for line in report.hint.diff.expandtabs(4).split("\n"))
    return tag(
        "details.hint",
        tag("summary", report.hint.claim, " ", _("Show it")),
        tag("pre", lines),
        tag("p.muted", _("It may not be the best repair, and your file is not changed.")),
    )


def _first_error_line(report: Report) -> list[int]:
    """As gcc, clang, javac and Python write it."""
    name = re.escape(PurePath(report.source).name)
    found = re.search(rf'{name}(?::(\d+)(?::\d+)?: (?:fatal )?error|(?:"|), line (\d+))', report.errors)
    return [int(found[1] or found[2])] if found and report.verdict == "CE" else []
