"""Parse C, C++, Java and Python with tree-sitter, and edit a source by the places of its nodes."""

import ast
import threading
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _

if TYPE_CHECKING:
    from tree_sitter import Node

Edit = tuple[int, int, str]
"""The bytes from a start to an end, and the text to put in their place."""

_PARSING = threading.Lock()
_GRAMMARS = {
    "C": "tree_sitter_c",
    "C++": "tree_sitter_cpp",
    "Java": "tree_sitter_java",
    "Python": "tree_sitter_python",
    "PyPy": "tree_sitter_python",
}


def has_parser() -> bool:
    """There is none for 32-bit Windows."""
    return find_spec("tree_sitter") is not None


def parse(text: str, language: str) -> "Node":
    """The root of the tree. What cannot be parsed becomes a node of type `ERROR`."""
    if not has_parser():
        raise GridcoachError(_("Reading this source needs tree-sitter, which needs a 64-bit Python."))
    from tree_sitter import Language, Parser

    return Parser(Language(import_module(_GRAMMARS[language]).language())).parse(_bytes(text)).root_node


def python_tree(source: str | bytes) -> ast.Module:
    """By Python's own parser, which in 3.11 fails now and then if two threads use it at once."""
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def python_expression(source: str) -> ast.expr:
    with _PARSING:
        return ast.parse(source, mode="eval").body


def walk(root: "Node") -> Iterator["Node"]:
    """The node and all below it, in the order of the source."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def text_of(node: "Node | None") -> str:
    return _text(node.text) if node and node.text else ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Edits must not overlap. Insertions at one place keep their order, and every line keeps its number."""
    data, pieces, done = _bytes(text), [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        lost_lines = data.count(b"\n", start, end) - replacement.count("\n")
        pieces += [_text(data[done:start]), replacement, "\n" * lost_lines]
        done = end
    return "".join(pieces) + _text(data[done:])


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
