"""What to ask a chat model about a failing program. It holds no path and no key."""

import os
import re
from collections.abc import Iterator
from pathlib import PurePath

from gridcoach.core import material
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.judge.report import Report
from gridcoach.own import folder
from gridcoach.own.problem import OwnProblem
from gridcoach.render.account import Account, clipped, verdict_name
from gridcoach.render.evidence import reason_for

KEY_VARIABLE = "OPENAI_API_KEY"
# A small model reads a few thousand words, and a shrunk input has far fewer lines than this.
_MOST_LINES = 60
# Anything shorter is a stand-in, such as `ollama`, which may well be a word of the program too.
_SHORTEST_KEY = 8
_FOLDERS = re.compile(
    r"(?<![\w\\])[A-Za-z]:(?:[\\/]+[^\\/\n\"'<>|:*?]+(?=[\\/]))+[\\/]+"
    r"|(?<=[\"'])(?:~|\.\.?)?(?:/[\w.][^/\n\"']*(?=/))+/"
    r"|(?<![\w)\]])/(?:home|Users|root|tmp|var|mnt|usr)(?:/[^/\s]+(?=/))*/"
)


def question(report: Report) -> str:
    return _shared(_parts(report))


def follow_up(repair: Report) -> str:
    """For one that failed."""
    return _shared(iter([_("I ran that repair, and it fails."), *_failure(repair), _request()]))


def without_key(text: str) -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    return text.replace(key, "...") if len(key) >= _SHORTEST_KEY else text


def _shared(parts: Iterator[str]) -> str:
    return _FOLDERS.sub("", without_key("\n\n".join(parts))) + "\n"


def _parts(report: Report) -> Iterator[str]:
    message = _("My {language} program for a programming problem fails. Find the fault.")
    yield message.format(language=report.language)
    if statement := _statement(report):
        yield _block(_("The problem"), statement, "markdown")
    yield _block(_("My program"), report.text or "", _label(report.source))
    if report.in_cases:
        yield _("It must read several cases from one input, and label each answer.")
    yield from _failure(report)
    seen = [Account(report).sighting, *(f"{each.line}: {reason_for(each)}" for each in report.found.marks)]
    if any(seen):
        yield _block(
            _("What a trace of it showed, with the lines that were marked"), "\n".join(filter(None, seen))
        )
    if reference := report.reference:
        yield _block(_("An accepted program, to compare with"), reference.text, _label(reference.path))
    yield _request()


def _request() -> str:
    return _(
        "Make the smallest change that is right for every legal input. Keep my names and my way of solving "
        "it, and do not treat this input specially. Reply with the whole program in one block of code."
    )


def _failure(report: Report) -> Iterator[str]:
    account, found = Account(report), report.counterexample
    yield f"{verdict_name(found.verdict if found else report.verdict)}. {report.reason}"
    if found:
        yield _block(_("Input"), clipped(report.input_of(found.board), _MOST_LINES))
        if report.puzzle.has_answer(found.board):
            yield _block(_("Expected"), account.excerpt(found.expected, _MOST_LINES))
        yield _block(_("Got"), account.excerpt(found.got, _MOST_LINES))
    if report.errors.strip():
        yield _block(_("Error output"), clipped(report.errors, _MOST_LINES // 3, keeps_end=found is not None))


def _statement(report: Report) -> str | None:
    puzzle = report.puzzle.single if isinstance(report.puzzle, ManyCases) else report.puzzle
    if isinstance(puzzle, OwnProblem) and puzzle.materials.folder:
        return folder.statement(puzzle.materials.folder)
    return material.statement(puzzle.built_in) if puzzle.built_in else None


def _label(path: str) -> str:
    suffix = PurePath(path).suffix.lower().lstrip(".")
    return "python" if suffix == "py" else suffix if suffix.isalnum() else ""


def _block(title: str, text: str, label: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return f"{title}:\n{fence}{label}\n{text.rstrip()}\n{fence}"
