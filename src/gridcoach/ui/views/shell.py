"""The page's frame, its top bar, and which view an address means."""

from pathlib import Path
from typing import Any

from gridcoach import catalog
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import _, current_language
from gridcoach.core.text import printable
from gridcoach.render.document import LOGO, document
from gridcoach.render.markup import Content, Html, html, icon, menu, tag
from gridcoach.render.trace.page import ASSETS as TRACE_ASSETS
from gridcoach.ui.files import File, file_id
from gridcoach.ui.practice import Practice
from gridcoach.ui.problems import ProblemFolder
from gridcoach.ui.views import links, material
from gridcoach.ui.views.file import file_view
from gridcoach.ui.views.form import form_view
from gridcoach.ui.views.home import home
from gridcoach.ui.views.problem import problem_view
from gridcoach.ui.views.status import badge
from gridcoach.ui.views.view import View

_ASSETS = [
    Path(__file__).parent.parent / "assets" / name
    for name in (
        "frame.css",
        "views.css",
        "server.js",
        "editor.js",
        "views.js",
        "commands.js",
        "form.js",
        "news.js",
    )
]
_MOST_FILE_TABS = 4
_OTHER_LANGUAGE = {"en": ("ko", "한국어"), "ko": ("en", "English")}


def shell() -> str:
    stopped = (
        tag("strong", _("gridcoach has stopped, so saves are not judged.")),
        _("Run gridcoach ui again, and open the new address. Your verdicts are kept."),
    )
    # The complaint stands outside the editor, which may be drawn anew just after a board is refused.
    editor = tag("div", tag("div", id="editor"), tag("p.note", id="board-problem", role="alert"))
    body = (
        tag("header.banner", id="bar"),
        tag("p.alert", stopped, id="stopped", role="alert", hidden=""),
        tag("p.alert", id="problem", role="alert"),
        tag("div", id="strip"),
        tag("main", tag("aside.findings.card", editor, tag("div", id="outcome")), tag("div", id="view")),
        tag("p.unseen", id="announcement", role="status"),
    )
    return document(_("Puzzles"), body, [*TRACE_ASSETS, *_ASSETS], served=True)


def view_at(practice: Practice, address: str) -> dict[str, object]:
    """Its title, and the markup of each part by the part's id."""
    view = _view(practice, address)
    parts = {
        "bar": _bar(practice, view, address),
        "strip": view.strip,
        "editor": view.editor,
        "outcome": view.outcome,
        "view": view.main,
    }
    return {"title": printable(view.title), "parts": {name: html(content) for name, content in parts.items()}}


def _view(practice: Practice, address: str) -> View:
    match address.removeprefix(links.HOME).split("/"):
        case ["file", wanted, *rest]:
            return file_view(practice, wanted, "/".join(rest))
        case ["own", wanted]:
            for path, problem in practice.scan.problems.items():
                if file_id(path) == wanted:
                    return problem_view(problem)
        case ["new"]:
            return form_view()
        case [name, *rest] if name and (puzzle := catalog.find(name)):
            return material.editorial(puzzle) if rest == ["editorial"] else material.statement(puzzle)
    return home(practice)


def _bar(practice: Practice, view: View, address: str) -> Content:
    code, name = _OTHER_LANGUAGE[current_language()]
    folder = tag("span.path.muted", str(practice.folder.root))
    return (
        tag("a.brand", LOGO, tag("span", "gridcoach"), href=links.HOME, title=_("All puzzles")),
        _puzzle_bar(practice, view.puzzle, view.file, address) if view.puzzle else folder,
        links.command("speak", name, style=".quiet.language", language=code),
    )


def _puzzle_bar(
    practice: Practice, puzzle: BuiltIn[Any] | ProblemFolder, current: File | None, address: str
) -> Content:
    def tab(href: str, *label: Content, title: str | None = None) -> Html:
        here = href == (links.result(current) if current else address)
        return tag("a", label, href=href, title=title, aria_current="page" if here else None)

    latest = sorted(practice.files_of(puzzle), key=lambda file: file is not current)[:_MOST_FILE_TABS]
    names = [file.path.name for file in latest]
    files = (
        tab(
            links.result(file),
            tag("span.path", file.path.name if names.count(file.path.name) == 1 else file.path.as_posix()),
            badge(practice, file),
            title=file.path.as_posix(),
        )
        for file in sorted(latest, key=lambda file: file.path)
    )
    choices: list[BuiltIn[Any] | ProblemFolder] = [*catalog.all_puzzles(), *practice.scan.problems.values()]
    others = (
        tag(
            "a.button",
            _title(each),
            icon("pass") if practice.is_solved(each) else None,
            href=links.statement(each),
        )
        for each in choices
    )
    built_in = None if isinstance(puzzle, ProblemFolder) else puzzle
    return (
        menu((tag("span.path", _title(puzzle)), icon("down")), others, ".quiet.title"),
        tag(
            "nav",
            tab(links.statement(puzzle), _("Problem")),
            tab(links.editorial(built_in), _("Editorial")) if built_in else None,
            files,
        ),
        links.starter_menu(built_in, ".quiet" if latest else ".primary") if built_in else None,
    )


def _title(puzzle: BuiltIn[Any] | ProblemFolder) -> str:
    return puzzle.title if isinstance(puzzle, ProblemFolder) else puzzle.short_title
