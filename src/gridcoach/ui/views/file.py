"""One file: its report, its run on a board of the learner's own, or what stands in the way of either."""

import time
from typing import Any

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import _, current_language
from gridcoach.render.account import verdict_name
from gridcoach.render.listings import copy_button
from gridcoach.render.markup import Content, Html, icon, menu, tag
from gridcoach.run.other_languages import advice_on_language
from gridcoach.ui.files import File, Result
from gridcoach.ui.jobs import Job
from gridcoach.ui.practice import Practice
from gridcoach.ui.problems import ProblemFolder
from gridcoach.ui.views import links
from gridcoach.ui.views.status import retry_view
from gridcoach.ui.views.trace import trace_view
from gridcoach.ui.views.view import View, message


def file_view(practice: Practice, file_id: str, part: str) -> View:
    if file_id not in practice.files:
        return _gone(practice, file_id)
    file = practice.files[file_id]
    if part == "trace":
        return trace_view(practice, file)
    if file.problem:
        return _report(practice, file, file.problem)
    if advice := advice_on_language(file.path):
        where = tag("p.muted", _("That is an option of gridcoach judge, in a terminal."))
        return View(file.path.name, message(_("This file could not be run"), tag("p", advice), where))
    if file.puzzle is None:
        path = tag("p.location", tag("code", file.path.as_posix()))
        why = catalog.why_no_puzzle(practice.folder.root / file.path)
        text = tag("p", why, " ", _("Pick a puzzle, and the file is judged."))
        other = tag("a", _("Add a problem of your own"), href=links.NEW_PROBLEM)
        watch = tag(
            "a.button.primary", icon("play"), _("Just step through it on an input"), href=links.trace(file)
        )
        puzzles = tag("div.actions", _assignments(file))
        question = message(_("Which puzzle does this file solve?"), path, text, puzzles, other, actions=watch)
        return View(file.path.name, question)
    return (_own_board if part == "board" else _report)(practice, file, file.puzzle)


def _gone(practice: Practice, file_id: str) -> View:
    gone = practice.gone.get(file_id)
    old, new_id = (gone.file, gone.new_id) if gone else (None, None)
    home = tag("a.button", _("All puzzles"), href=links.HOME)
    if old and (new := practice.files.get(new_id or "")):
        title = _("This file was renamed")
        text = tag("p", _("{old} is now {new}.").format(old=old.path, new=new.path))
        onward = tag("a.button.primary", _("Go to {file}").format(file=new.path.name), href=links.result(new))
        return View(title, message(title, text, actions=(onward, home)), old.puzzle)
    title = _("This file is gone")
    text = tag("p", _("It was deleted, or moved out of the folder. Save it again, or pick another file."))
    path = tag("p.location", tag("code", str(old.path))) if old else None
    return View(title, message(title, path, text, actions=home), old.puzzle if old else None)


def _report(practice: Practice, file: File, puzzle: BuiltIn[Any] | ProblemFolder) -> View:
    busy, result = Job(file.id) in practice.jobs, file.judged
    if result and not result.problem:
        onward = _onward(practice, file, file.puzzle) if file.puzzle and result.verdict == "AC" else None
        main = _shown(result, result.summary, result.evidence, onward)
    elif busy:
        main = _waiting(links.cases_switch(file))
    elif result:
        main = _problem(result, (_judge_button(file, ".primary"), links.cases_switch(file)))
    else:
        main = _unjudged(practice, file, puzzle)
    title = f"{'…' if busy else file.verdict or '–'} {file.path.name}"
    return View(title, main, puzzle, file, _strip(file, busy, result, own_board=False))


def _own_board(practice: Practice, file: File, puzzle: BuiltIn[Any]) -> View:
    busy, result = Job(file.id, is_trial=True) in practice.jobs, file.tried
    if result:
        main = (
            _problem(result)
            if result.problem
            else tag("div.views", result.evidence, data_place=str(result.finished))
        )
    elif busy:
        main = _waiting()
    else:
        hint = _("Paste or edit a board, and watch your program and the rules run on it side by side.")
        main = message(_("A board of your own"), tag("p", hint))
    strip, editor = _strip(file, busy, result, own_board=True), _editor(practice, file, puzzle)
    return View(file.path.name, main, puzzle, file, strip, editor, result.summary if result else None)


def _waiting(actions: Content = None) -> Html:
    return message(_("Judging"), tag("p", _("The report will appear here.")), actions=actions)


def _shown(result: Result, *panes: Content) -> Html:
    return tag("div.report", panes, data_place=str(result.finished))


def _strip(file: File, busy: bool, result: Result | None, own_board: bool) -> Content:
    status: Content = None
    if busy:
        status = tag("div.progress", tag("span.phase", _("Waiting")), tag("progress"), data_file=file.id)
    elif result:
        clock = time.strftime("%H:%M:%S", time.localtime(result.finished))
        other_language = result.language != current_language()
        words = _("Run it again for a report in English.") if other_language else clock
        status = retry_view(result.retry), tag("span.muted", words)
    return (
        links.switch(file, links.own_board(file) if own_board else links.result(file)),
        tag("span.path.muted", file.path.as_posix()),
        tag("div.status", status),
        None if file.problem else menu(_("Change puzzle"), _assignments(file), ".quiet"),
        None if own_board else _judge_button(file),
    )


def _judge_button(file: File, style: str = "") -> Html:
    label = _("Judge again") if file.verdict or file.judged else _("Judge now")
    return links.command("judge", icon("again"), tag("span", label), style=style, file=file.id)


def _assignments(file: File) -> Content:
    return [
        links.command("assign", each.short_title, file=file.id, puzzle=each.name)
        for each in catalog.all_puzzles()
    ]


def _unjudged(practice: Practice, file: File, puzzle: BuiltIn[Any] | ProblemFolder) -> Html:
    whole = str(practice.folder.root / file.path)
    path = tag("p.location", tag("code", whole), copy_button(whole, _("Copy the path")))
    read = tag("a.button", _("Read the problem"), href=links.statement(puzzle))
    if file.verdict:
        title = _("Last verdict: {verdict}").format(verdict=verdict_name(file.verdict))
        text = _("Save the file, or judge it again, to see the whole report.")
    else:
        title, text = _("Open this file in your editor"), _("Each time you save it, it is judged here.")
    return message(title, path, tag("p", text), actions=(read, _judge_button(file), links.cases_switch(file)))


def _problem(result: Result, actions: Content = None) -> Html:
    advice = tag("p.muted", _("This is no verdict on your program. Mend the cause, and then run it again."))
    return message(_("This file could not be run"), tag("p.note", result.problem), advice, actions=actions)


def _onward(practice: Practice, file: File, puzzle: BuiltIn[Any]) -> Html:
    puzzles = catalog.all_puzzles()
    after = puzzles.index(puzzle)
    unsolved = [each for each in (*puzzles[after:], *puzzles[:after]) if not practice.is_solved(each)]
    following = [
        tag(
            "a.button.primary",
            _("Next: {puzzle}").format(puzzle=each.short_title),
            href=links.statement(each),
        )
        for each in unsolved[:1]
    ]
    solved = _("{solved} of {count} puzzles solved").format(
        solved=len(puzzles) - len(unsolved), count=len(puzzles)
    )
    actions = (*following, tag("a.button", _("Compare with the editorial"), href=links.editorial(puzzle)))
    content = tag("div.laurel", icon("pass")), tag("h2", _("Every test passed")), tag("p.muted", solved)
    return tag("section.pictures.message.card", tag("div", content, tag("div.actions", actions)))


def _editor(practice: Practice, file: File, puzzle: BuiltIn[Any]) -> Content:
    boards = {
        _("Example {number}").format(number=number): example.input
        for number, example in enumerate(material.examples(puzzle), 1)
    }
    if failing := practice.cache.failing_board(puzzle, practice.folder.root / file.path):
        boards = {_("The failing board"): str(failing), **boards}
    first = str(file.tried.board) if file.tried and file.tried.board else next(iter(boards.values()))
    return (
        tag(
            "div.presets",
            (links.command("try", name, file=file.id, board=text) for name, text in boards.items()),
        ),
        tag(
            "textarea",
            first,
            id="board",
            aria_label=_("Board"),
            spellcheck="false",
            wrap="off",
            data_file=file.id,
        ),
        links.command(
            "try", icon("play"), _("Run both on it"), tag("kbd", "Ctrl+Enter"), style=".primary", file=file.id
        ),
    )
