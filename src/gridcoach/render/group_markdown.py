"""Many programs' verdicts as Markdown, for a study group's repository or chat."""

import re
from collections.abc import Sequence

from gridcoach.core.i18n import _
from gridcoach.render.group import Outcome, short_paths, summary


def group_markdown(outcomes: Sequence[Outcome]) -> str:
    rows = [
        (name, each.puzzle, each.report.verdict, each.cause)
        if each.report
        else (name, "", _("skipped"), each.cause)
        for name, each in zip(short_paths(outcomes), outcomes, strict=True)
    ]
    header = (_("source"), _("puzzle"), _("verdict"), _("cause"))
    lines = [f"| {' | '.join(map(_escaped, row))} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n\n".join(["\n".join(lines), *map(_escaped, summary(outcomes).sentences)]) + "\n"


def _escaped(text: str) -> str:
    """Besides Markdown's own signs, GitHub acts on mentions, formulas and HTML."""
    return re.sub(r"[\\`*_\[\]|~$@#!]", r"\\\g<0>", text).replace("&", "&amp;").replace("<", "&lt;")
