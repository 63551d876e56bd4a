"""Text that a page quotes: an input, an output, or a source with its lines numbered and coloured."""

from collections.abc import Collection, Mapping

from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_for_filename
from pygments.token import Token, is_token_subtype

from gridcoach.core.i18n import _
from gridcoach.render.markup import Content, Html, html, icon, tag

_MOST_LINES, _MOST_CHARACTERS = 3000, 100_000
_STYLES = {
    Token.Comment.Preproc: "keyword",
    Token.Comment.PreprocFile: "string",
    Token.Comment: "comment",
    Token.Keyword.Type: "builtin",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "number",
    Token.Name.Function: "function",
    Token.Name.Class: "function",
    Token.Name.Builtin: "builtin",
}


def copy_button(text: str, label: str) -> Html:
    return tag(
        "button.square.copy",
        icon("copy"),
        icon("pass"),
        title=label,
        aria_label=label,
        data_text=text,
        data_done=_("Copied."),
    )


def listing(title: str, text: str, *tools: Content) -> Html:
    shown = _clipped(text).rstrip("\n")
    # HTML drops a line break that comes straight after <pre>.
    content = tag("samp", shown) if shown.strip() else tag("em", _("nothing"))
    return tag("figure.listing", tag("figcaption", title, tools), tag("pre", content))


def highlighted(text: str, file_name: str) -> list[Html]:
    """A line of markup for each line of the source."""
    lexer: Lexer = (find_lexer_class_for_filename(file_name.lower()) or TextLexer)(stripnl=False)
    lines: list[list[Content]] = [[]]
    for token, value in lexer.get_tokens(_clipped(text)):
        style = next((style for kind, style in _STYLES.items() if is_token_subtype(token, kind)), None)
        for index, part in enumerate(value.split("\n")):
            if index:
                lines.append([])
            lines[-1].append(tag(f"span.{style}", part) if style and part else part)
    return [html(line) for line in lines[:-1]]


def source_view(
    text: str,
    file_name: str,
    marked: Collection[int],
    remarks: Mapping[int, Content],
    unsure: Collection[int] = (),
) -> Html:
    """`assets/source.js` moves the marks, the main one first. A remark stands under its line."""
    lines = (
        (
            tag("div.line.unsure" if number in unsure else "div.line", tag("code", line), data_line=number),
            tag("div.remark", remarks[number]) if number in remarks else None,
        )
        for number, line in enumerate(highlighted(text, file_name), 1)
    )
    return tag(
        "source-view",
        lines,
        data_marked=" ".join(map(str, marked)),
        tabindex=0,
        role="region",
        aria_label=_("Source"),
    )


def _clipped(text: str) -> str:
    kept = "\n".join(text[:_MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    return (kept if kept == text else f"{kept}\n...").expandtabs(4)
