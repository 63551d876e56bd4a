"""A study group's results as one page: a row for each file, from which each failure opens."""

from collections.abc import Sequence

from gridcoach.core.i18n import _
from gridcoach.judge.report import Report
from gridcoach.render.account import Account, verdict_name
from gridcoach.render.document import banner, document
from gridcoach.render.group import Outcome, short_paths, summary
from gridcoach.render.markup import Content, Html, icon, tag
from gridcoach.render.report_page import notes, report_banner, report_main, verdict_badge, verdict_style


def group_page(outcomes: Sequence[Outcome]) -> str:
    named = list(enumerate(zip(short_paths(outcomes), outcomes, strict=True), 1))
    failures = [
        _failure(number, path, outcome.report)
        for number, (path, outcome) in named
        if outcome.report and outcome.report.has_failed
    ]
    header = tag(
        "tr",
        (tag("th", title) for title in (_("source"), _("puzzle"), _("verdict"), _("what is wrong"))),
        (tag("th.figure", title) for title in (_("time"), _("memory"))),
    )
    rows = (tag("tr", _cells(number, path, outcome), id=f"row-{number}") for number, (path, outcome) in named)
    table = tag("div.outcomes.card", tag("table", tag("thead", header), tag("tbody", rows)))
    title = _("Study group report")
    return document(title, (failures, tag("div.group", banner(title), tag("main", table, _totals(outcomes)))))


def _failure(number: int, path: str, report: Report) -> Html:
    back = tag("a.button", icon("back"), _("All files"), href=f"#row-{number}")
    top = report_banner(report, path, back)
    return tag("div.failure", top, report_main(report), id=f"file-{number}", data_place=number)


def _cells(number: int, path: str, outcome: Outcome) -> Content:
    report = outcome.report
    if report is None:
        skipped = tag("td.short", tag("span.verdict", _("skipped")))
        return tag("td", path), tag("td"), skipped, tag("td.cause.muted", outcome.cause, colspan=3)
    name = path if not report.has_failed else tag("a", path, href=f"#file-{number}")
    ran = report.verdict != "CE"
    return (
        tag("td", name),
        tag("td.short", report.puzzle.short_title),
        tag("td.short", verdict_badge(report.verdict), Account(report).verdict_name),
        tag(
            "td.cause",
            outcome.cause
            if report.broken_rules or report.found.marks or (not report.has_failed and Account(report).basis)
            else tag("span.muted", report.reason),
            # A failure has a page of its own for these.
            notes(report) if not report.has_failed else None,
        ),
        tag("td.figure", f"{report.seconds:.2f} s" if ran else None),
        tag("td.figure", f"{report.megabytes:.0f} MB" if ran else None),
    )


def _totals(outcomes: Sequence[Outcome]) -> Html:
    totals = summary(outcomes)

    def bar(label: Content, count: int, style: str = "rejected") -> Html:
        width = f"width: {100 * count / len(outcomes):.1f}%"
        return tag("li", tag("span", label), tag("b", count), tag(f"span.bar.{style}", style=width))

    verdicts = [
        bar(f"{verdict} · {verdict_name(verdict)}", count, verdict_style(verdict))
        for verdict, count in totals.verdicts
    ]
    verdicts += [bar(_("skipped"), totals.skipped, "skipped")] if totals.skipped else []
    rules = [
        bar((_(rule.name), tag("span.muted", f" · {puzzle.short_title}")), count)
        for puzzle, rule, count in totals.broken_rules
    ]
    return tag(
        "aside.totals.card",
        tag("h2", _("Files: {count}").format(count=len(outcomes))),
        tag("ul", verdicts),
        (tag("h2", _("The commonest broken rules")), tag("ul", rules)) if rules else None,
    )
