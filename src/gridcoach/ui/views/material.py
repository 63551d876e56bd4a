"""A puzzle's statement beside its examples, and its editorial beside its solution."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gridcoach.core import material
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _, current_language
from gridcoach.render.listings import copy_button, listing, source_view
from gridcoach.render.markup import Html, tabs, tag
from gridcoach.render.player import player
from gridcoach.ui.views.view import View


def statement(puzzle: BuiltIn[Any]) -> View:
    return View(puzzle.short_title, _statement(puzzle, current_language()), puzzle)


def editorial(puzzle: BuiltIn[Any]) -> View:
    approach, _fence, solution = material.editorial(puzzle).rpartition("```python\n")
    solution = solution.removesuffix("```\n")
    header = tag("header", tag("span", "solution.py"), copy_button(solution, _("Copy the solution")))
    code = tag("section.code.card", header, source_view(solution, "solution.py", (), {}))
    return View(puzzle.short_title, tag("div.reading", article(approach), code), puzzle)


@cache
def _statement(puzzle: BuiltIn[Any], language: str) -> Html:
    boards = [puzzle.written(example.input) for example in material.examples(puzzle, language)]
    players = tabs(
        (
            _("Example {number}").format(number=number),
            player(puzzle.explain(board, None, Deadline(DEFAULT_SECONDS)), board=board),
        )
        for number, board in enumerate(boards, 1)
    )
    limits = _("BOJ {number} · {seconds:g} s · {megabytes} MB").format(
        number=puzzle.number, seconds=puzzle.limits.seconds, megabytes=puzzle.limits.megabytes
    )
    text = article(material.statement(puzzle, language), tag("p.limits", limits))
    return tag("div.reading", text, tag("section.card", players, data_autoplay=""))


def article(markdown: str, lead: Html | None = None) -> Html:
    parser = MarkdownIt("commonmark", {"html": False})
    parser.add_render_rule("fence", _fence)
    return tag("article.card", lead, Html(parser.render(markdown)), tabindex=0, data_scroll="")


def _fence(_renderer: object, tokens: Sequence[Token], index: int, *_rest: object) -> str:
    kind, text = tokens[index].info, tokens[index].content
    if kind == "input":
        return listing(_("Input"), text, copy_button(text, _("Copy this board")))
    return listing(_("Output"), text) if kind == "output" else tag("pre", text)
