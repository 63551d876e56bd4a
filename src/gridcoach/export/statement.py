"""A statement's Markdown as LaTeX, for Kattis, and as a page, for DOMjudge."""

from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_LATEX_SIGNS = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {sign: f"${sign}$" for sign in "<>|"}
    | {"^": r"\^{}", "~": r"\~{}", "≤": r"$\le$", "≥": r"$\ge$", "×": r"$\times$", "−": "$-$", "±": r"$\pm$"}
    | {"²": "$^2$", "°": r"$^\circ$", "→": r"$\to$", "…": r"\ldots{}"}
)
_LATEX = {
    "paragraph": "{}\n\n",
    "heading": "\\section*{{{}}}\n\n",
    "strong": "\\textbf{{{}}}",
    "em": "\\emph{{{}}}",
    "ordered_list": "\\begin{{enumerate}}\n{}\\end{{enumerate}}\n\n",
    "bullet_list": "\\begin{{itemize}}\n{}\\end{{itemize}}\n\n",
    "list_item": "\\item {}",
    "softbreak": "\n",
    "inline": "{}",
    "root": "{}",
}


def as_latex(name: str, markdown: str) -> str:
    """Without the title and the examples, which Kattis adds itself."""
    body = markdown.partition("\n")[2].partition("\n## Example")[0]
    return f"\\problemname{{{name}}}\n\n{_latex(SyntaxTreeNode(MarkdownIt().parse(body)))}"


def _latex(node: SyntaxTreeNode) -> str:
    if node.type == "text":
        return node.content.translate(_LATEX_SIGNS)
    if node.type == "code_inline":
        return f"\\texttt{{{node.content.translate(_LATEX_SIGNS).replace('-', '-{}')}}}"
    if node.type == "fence":
        return f"\\begin{{verbatim}}\n{node.content}\\end{{verbatim}}\n\n"
    return _LATEX[node.type].format("".join(map(_latex, node.children)))


def as_html(name: str, statements: Sequence[str]) -> str:
    body = "<hr>\n".join(map(MarkdownIt().render, statements))
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(name)}</title>\n{body}'
