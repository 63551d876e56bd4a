"""HTML built from calls, in which every string stays text unless it is marked as `Html`."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from gridcoach.core.text import printable


class Html(str):
    """Markup that we wrote ourselves."""


Content: TypeAlias = "str | int | Iterable[Content] | None"

_VOID = ("input", "link", "meta")
_ICONS = {
    "back": "M15 6l-6 6 6 6",
    "forward": "M9 6l6 6-6 6",
    "down": "M7 10l5 5 5-5",
    "play": "M8 5v14l11-7z",
    "pause": "M9 5v14M15 5v14",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "save": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "enlarge": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "pass": "M5 13l4 4L19 7",
    "fail": "M6 6l12 12M18 6L6 18",
    "unknown": "M9 9a3 3 0 1 1 5 2c-1 1-2 1.5-2 3M12 18v.1",
    "add": "M12 5v14M5 12h14",
    "closer": "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l5 5M8 10h4M10 8v4",
    "further": "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l5 5M8 10h4",
    "earlier": "M12 6l-6 6 6 6M19 6l-6 6 6 6",
    "later": "M12 6l6 6-6 6M5 6l6 6-6 6",
    "into": "M12 4v11M7 10l5 5 5-5M12 20v.1",
    "out": "M12 15V4M7 9l5-5 5 5M12 20v.1",
    "pin": "M9 4h6v6l3 4H6l3-4zM12 14v6",
    "hide": "M3 12c5-8 13-8 18 0c-5 8-13 8-18 0M4 20L20 4",
    "again": "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
}


def html(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return Html(escape(printable(str(content))))
    return Html("".join(map(html, content or ())))


def tag(selector: str, /, *content: Content, **attributes: str | int | None) -> Html:
    """`tag("a.button", "Go", aria_label="Go on")`. An attribute that is None is left out."""
    name, *classes = selector.split(".")
    named = {"class": " ".join(classes) or None} | attributes
    opening = name + "".join(
        f' {key.replace("_", "-")}="{escape(printable(str(value)))}"'
        for key, value in named.items()
        if value is not None
    )
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{html(content)}</{name}>")


def icon(name: str) -> Html:
    return tag(f"svg.icon.icon-{name}", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden="true")


def icon_button(name: str, label: str, **attributes: str) -> Html:
    return tag(f"button.square.{name}", icon(name), title=label, aria_label=label, **attributes)


def with_code(sentence: str) -> Html:
    """What stands between backquotes is set as code."""
    return html(tag("code", part) if at % 2 else part for at, part in enumerate(sentence.split("`")))


def paragraphs(sentences: Iterable[str]) -> Html:
    return html(tag("p", sentence) for sentence in sentences if sentence)


def menu(label: Content, entries: Content, style: str = "", **attributes: str) -> Html:
    return tag("details.menu", tag(f"summary.button{style}", label, **attributes), tag("div.card", entries))


def tabs(panels: Iterable[tuple[str, Content]]) -> Html:
    """One panel at a time, each under its label. `assets/tabs.js` switches them."""
    labelled = list(panels)
    return tag(
        "tab-group",
        tag("div", (tag("button", label, role="tab") for label, _panel in labelled), role="tablist"),
        (tag("div", panel, role="tabpanel", aria_label=label) for label, panel in labelled),
    )
