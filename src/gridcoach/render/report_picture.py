"""A report as one SVG picture."""

from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.judge.report import Report
from gridcoach.render.account import Account, clipped
from gridcoach.render.evidence import reason_for
from gridcoach.render.svg import Code, Sheet, picture

# A picture without boards gives the input and the outputs, in so many lines each.
_MOST_LINES = 24


def report_picture(report: Report) -> str | None:
    """None unless the program failed on an input."""
    if not (found := report.counterexample):
        return None
    account, source = Account(report), (report.text or "").expandtabs(4).split("\n")
    sentences = [account.headline, report.reason, *account.basis, *account.causes, *account.misreadings]
    lead = list(filter(None, [*sentences, account.sighting, account.suspects]))
    for mark in report.found.marks:
        sign = ">" if mark.is_sure else "?"
        lead += [
            Code(f"{sign} {shown_name(report.source)}:{mark.line} | {source[mark.line - 1].strip()}"),
            reason_for(mark),
        ]
    lead += [*account.notes, *filter(None, [account.claim])]
    if account.story:
        return picture(account.story, lead)
    sheet = Sheet(report.puzzle.title, lead)
    sheet.listing(_("Input"), clipped(report.input_of(found.board), _MOST_LINES))
    if report.puzzle.has_answer(found.board):
        sheet.listing(_("Expected"), account.excerpt(found.expected, _MOST_LINES))
    sheet.listing(_("Got"), account.excerpt(found.got, _MOST_LINES))
    return sheet.finished()
