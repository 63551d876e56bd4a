"""How a file stands: its verdict at a glance, and the progress of its run."""

from gridcoach.core.i18n import _
from gridcoach.render.markup import Content, Html, html, icon, tag
from gridcoach.render.report_page import verdict_badge
from gridcoach.ui.files import File, Retry, Running
from gridcoach.ui.jobs import Job
from gridcoach.ui.practice import Practice


def badge(practice: Practice, file: File) -> Html:
    if Job(file.id) in practice.jobs:
        return tag("span.verdict.pending", tag("span.spinner"), title=_("Judging"))
    if file.verdict:
        return verdict_badge(file.verdict)
    if file.judged and file.judged.problem:
        return tag("span.verdict.troubled", "!", title=_("This file could not be run"))
    return tag("span.verdict", "–", title=_("Not judged yet"))


def retry_view(retry: Retry | None) -> Content:
    if retry == "fixed":
        return tag("span.retry.fixed", icon("pass"), _("The board that failed last now passes."))
    return retry and tag("span.retry.unfixed", icon("fail"), _("The board that failed last still fails."))


def progress_view(running: Running) -> Html:
    progress = running.progress
    meter = tag("progress", value=progress.done if progress.total else None, max=progress.total)
    failing = tag("span.retry.unfixed", icon("fail"), _("A test has failed."))
    news = failing if progress.failed and running.retry != "unfixed" else retry_view(running.retry)
    return html((news, tag("span.phase", str(progress)), meter))
