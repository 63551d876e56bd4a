"""Get a repair from a chat model, by hand or with one button, and have it proven."""

from gridcoach.ask.model import Model
from gridcoach.ask.question import question
from gridcoach.core.i18n import _
from gridcoach.judge.report import Report
from gridcoach.render.account import Account
from gridcoach.render.markup import Content, icon, tag
from gridcoach.repair.reading import RepairError
from gridcoach.ui.files import File
from gridcoach.ui.views.links import command


def repair_box(file: File, report: Report) -> Content:
    """It is open where the report has nothing better to offer."""
    if not Account(report).can_be_repaired:
        return None
    label = _("Copy the question")
    copying = tag(
        "button.copy", icon("copy"), icon("pass"), label, data_text=question(report), data_done=_("Copied.")
    )
    answer = _("Paste its answer here, or any mended version of your program.")
    return tag(
        "details.repair",
        tag("summary", _("Prove a repair from a chat model")),
        None if report.found.repair else _asking(file),
        tag("p.actions", copying),
        tag(
            "textarea",
            id="repair",
            rows=3,
            aria_label=answer,
            placeholder=answer,
            spellcheck="false",
            wrap="off",
        ),
        tag("p.actions", command("repair", icon("play"), _("Prove it"), file=file.id)),
        open=None if report.found.repair or report.broken_rules else "",
    )


def _asking(file: File) -> Content:
    try:
        model = Model.from_environment()
    except RepairError:
        return None
    button = command(
        "ask", model.worded(_("Send the code to {model} at {host}")), style=".primary", file=file.id
    )
    return tag("p.actions", button)
