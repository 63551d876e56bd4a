"""What one address shows, and the card that says what to do next."""

from dataclasses import dataclass
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.render.markup import Content, Html, tag
from gridcoach.ui.files import File
from gridcoach.ui.problems import ProblemFolder


@dataclass(frozen=True)
class View:
    """The page replaces only the parts that have changed, so typing and stepping go on undisturbed."""

    title: str
    main: Content
    puzzle: BuiltIn[Any] | ProblemFolder | None = None
    file: File | None = None
    strip: Content = None
    editor: Content = None
    outcome: Content = None
    """What stands under the editor."""


def message(title: str, *text: Content, actions: Content = None) -> Html:
    return tag("div.message.card", tag("div", tag("h2", title), text, tag("div.actions", actions)))
