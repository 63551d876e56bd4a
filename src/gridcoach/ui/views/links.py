"""The page's addresses, and the buttons that send its commands."""

from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import _
from gridcoach.core.values import Board
from gridcoach.render.markup import Content, Html, icon, menu, tag
from gridcoach.ui.files import File, file_id
from gridcoach.ui.problems import ProblemFolder

HOME, NEW_PROBLEM = "#/", "#/new"
_LANGUAGES = {"python": "Python", "cpp": "C++", "c": "C", "java": "Java"}


def statement(puzzle: BuiltIn[Any] | ProblemFolder) -> str:
    return f"#/own/{file_id(puzzle.path)}" if isinstance(puzzle, ProblemFolder) else f"#/{puzzle.name}"


def editorial(puzzle: BuiltIn[Any]) -> str:
    return f"#/{puzzle.name}/editorial"


def result(file: File) -> str:
    return f"#/file/{file.id}"


def own_board(file: File) -> str:
    return f"#/file/{file.id}/board"


def trace(file: File) -> str:
    return f"#/file/{file.id}/trace"


def switch(file: File, here: str) -> Html:
    """Between the views of one file."""
    views = {
        result(file): _("Report"),
        own_board(file): _("Your own board") if file.puzzle else None,
        trace(file): _("Step through"),
    }
    tabs = (
        tag("a", name, href=href, aria_current="page" if href == here else None)
        for href, name in views.items()
        if name
    )
    return tag("nav.switch", tabs)


def command(name: str, *label: Content, style: str = "", **fields: str) -> Html:
    """`assets/commands.js` posts the fields."""
    return tag(
        f"button{style}", label, data_do=name, **{f"data_{key}": value for key, value in fields.items()}
    )


def starter_menu(puzzle: BuiltIn[Any], style: str = "") -> Html:
    entries = (command("start", name, puzzle=puzzle.name, language=key) for key, name in _LANGUAGES.items())
    return menu((icon("add"), _("Starter file")), entries, style)


def board_offer(file: File, board: Board) -> Html:
    return command("try", icon("play"), _("Run both on it"), file=file.id, board=str(board))


def trace_offer(file: File, text: str) -> Html:
    return command("trace", icon("play"), _("Step through it"), file=file.id, board=text)


def cases_switch(file: File, is_advised: bool = False) -> Html:
    has_cases, style = file.form.has_cases, ".primary" if is_advised else ""
    label = _("Go back to one board in each run") if has_cases else _("Judge with many cases in one run")
    return command("cases", label, style=style, file=file.id, form="one" if has_cases else "many")
