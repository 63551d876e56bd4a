"""Parse C, C++, Java and Python with tree-sitter, and edit a source by the places of its nodes."""

import ast
import threading
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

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


def parse(text: str, language: str) -> "Node":
    """The root of the tree. What cannot be parsed becomes a node of type `ERROR`."""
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
    """The node and all below it, in the order of the source.

    A tree-sitter query would need a text for each grammar, and for C++ takes ten walks' time to compile.
    """
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def text_of(node: "Node | None") -> str:
    return _text(node.text) if node and node.text else ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """As `spliced`, and every line keeps its number."""
    data = _bytes(text)
    padded = [
        (start, end, new + "\n" * (data.count(b"\n", start, end) - new.count("\n")))
        for start, end, new in edits
    ]
    return spliced(data, padded, range(len(data)))


def spliced(data: bytes, edits: Iterable[Edit], span: range) -> str:
    """That part of the text. Edits must not overlap, and insertions at one place keep their order."""
    pieces, done = [], span.start
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [_text(data[done:start]), replacement]
        done = end
    return "".join(pieces) + _text(data[done : span.stop])


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
