"""The first view: every puzzle, with the learner's files and their verdicts."""

from functools import cache
from typing import Any

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _
from gridcoach.render.markup import Content, Html, icon, tag
from gridcoach.render.thumbnail import thumbnail
from gridcoach.run.other_languages import advice_on_language
from gridcoach.ui.files import File
from gridcoach.ui.folder import MOST_FOLDERS
from gridcoach.ui.practice import Practice
from gridcoach.ui.problems import ProblemFolder
from gridcoach.ui.views import links
from gridcoach.ui.views.status import badge
from gridcoach.ui.views.view import View

_MOST_FILES = 100


def home(practice: Practice) -> View:
    puzzles = catalog.all_puzzles()
    cards = (_card(practice, number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    problems = (_problem_card(practice, problem) for _path, problem in sorted(practice.scan.problems.items()))
    partial = _("Only the first {count} folders are watched. Start gridcoach ui in a smaller folder.")
    content = (
        _heading(practice, puzzles),
        tag("p.note", partial.format(count=MOST_FOLDERS)) if practice.scan.is_partial else None,
        tag("ul.puzzles", problems, cards, _invitation()),
        _unassigned(practice),
    )
    return View(_("Puzzles"), tag("div.home", content, data_scroll=""))


def _heading(practice: Practice, puzzles: list[BuiltIn[Any]]) -> Html:
    if not practice.scan.folders:
        advice = _("It was renamed or removed, or its drive is away. It is watched again once it is back.")
        return tag("header", tag("h1", _("The folder cannot be read")), tag("p.muted", advice))
    return _progress(practice, puzzles) if practice.files else _beginning()


def _beginning() -> Html:
    steps = (
        _("Pick a puzzle, and make its starter file."),
        _("Open that file in your own editor."),
        _("Save it. Each save is judged here."),
    )
    title = tag("h1", _("This folder has no source yet"))
    return tag("header", title, tag("ol.steps", (tag("li", step) for step in steps)))


def _progress(practice: Practice, puzzles: list[BuiltIn[Any]]) -> Html:
    solved = sum(map(practice.is_solved, puzzles))
    return tag(
        "header",
        tag("h1", _("{solved} of {count} puzzles solved").format(solved=solved, count=len(puzzles))),
        tag("div.segments", (tag(f"span.{_standing(practice, each)}") for each in puzzles)),
        tag("p.muted", _("Save a file in your editor, and it is judged here.")),
    )


def _standing(practice: Practice, puzzle: BuiltIn[Any] | ProblemFolder) -> str:
    return "solved" if practice.is_solved(puzzle) else "begun" if practice.files_of(puzzle) else "untouched"


def _card(practice: Practice, number: int, puzzle: BuiltIn[Any]) -> Html:
    order = tag("span.order", icon("pass") if practice.is_solved(puzzle) else number)
    return tag(
        f"li.puzzle.card.{_standing(practice, puzzle)}",
        tag(
            "a.name",
            tag("div", tag("h2", puzzle.short_title), tag("p.muted", _(puzzle.teaches))),
            _thumbnail(puzzle),
            href=links.statement(puzzle),
        ),
        _files(practice, practice.files_of(puzzle)),
        tag("footer", order, tag("span.muted", f"BOJ {puzzle.number}"), links.starter_menu(puzzle, ".quiet")),
    )


def _problem_card(practice: Practice, problem: ProblemFolder) -> Html:
    kind = _("Its settings need mending.") if problem.error else _("Your own problem")
    name = tag("div", tag("h2", problem.title), tag("p.muted", kind))
    return tag(
        f"li.puzzle.card.{_standing(practice, problem)}",
        tag("a.name", name, href=links.statement(problem)),
        _files(practice, practice.files_of(problem)),
        tag("footer", tag("span.path.muted", f"{problem.path.as_posix()}/")),
    )


def _invitation() -> Html:
    words = _("Paste a sample and an accepted solution of any other problem.")
    link = tag(
        "a",
        icon("add"),
        tag("h2", _("Add a problem of your own")),
        tag("p.muted", words),
        href=links.NEW_PROBLEM,
    )
    return tag("li.invitation.card", link)


@cache
def _thumbnail(puzzle: BuiltIn[Any]) -> Html:
    boards = [puzzle.written(example.input) for example in material.examples(puzzle)]
    return thumbnail(
        puzzle.explain(max(boards, key=lambda board: board.size), None, Deadline(DEFAULT_SECONDS))
    )


def _unassigned(practice: Practice) -> Content:
    def section(title: str, hint: str, files: list[File]) -> Content:
        content = tag("h2", title), tag("p.muted", hint), _files(practice, files)
        return tag("section.unassigned.card", content) if files else None

    files = practice.files_of(None)
    return (
        section(
            _("Files whose path names no puzzle"),
            _("Open one to step through it, or to say which puzzle it solves."),
            [file for file in files if not advice_on_language(file.path)],
        ),
        section(
            _("Files in other languages"),
            _("Open one to see how it can be judged."),
            [file for file in files if advice_on_language(file.path)],
        ),
    )


def _files(practice: Practice, files: list[File]) -> Html:
    def row(file: File) -> Html:
        place = tag("span.muted", file.path.parent.as_posix()) if file.path.parent.name else None
        name = tag("span.path", file.path.name, " ", place)
        return tag(
            "li", tag("a", badge(practice, file), name, href=links.result(file), title=file.path.as_posix())
        )

    more = len(files) - _MOST_FILES
    rest = tag("li.muted", _("and {count} more").format(count=more)) if more > 0 else None
    return tag("ul.files", map(row, files[:_MOST_FILES]), rest)
