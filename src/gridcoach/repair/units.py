"""A source as a tree of units, in which comments, spacing and needless brackets make no difference.

A unit is a statement, or the head of one with the body that follows it. An `else` stands beside its `if`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from gridcoach.run.syntax import parse, spliced, text_of, walk
from gridcoach.trace.source import nodes

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = nodes.NAMES | {"type_identifier"}
CLASSES = {"class_definition", "class_declaration", "struct_specifier", "class_specifier"}
_BODIES = nodes.BLOCKS | nodes.CLASS_BODIES | {"declaration_list", "switch_block"}
_HOLDERS = nodes.FOR_EACH | {f"{word}_statement" for word in ("if", "for", "while", "do")}
_TUPLES = {"tuple", "tuple_pattern", "expression_list", "pattern_list"}
_OPENING, _CLOSING = "\0(", "\0)"


@dataclass(frozen=True, eq=False)
class Body:
    units: list["Unit"]
    start: int
    depth: int
    has_braces: bool

    @property
    def whole(self) -> Iterator["Unit"]:
        for unit in self.units:
            yield unit
            yield from unit.body.whole if unit.body else ()


@dataclass(frozen=True, eq=False)
class Unit:
    tokens: list["Node"]
    words: tuple[str, ...]
    """Those of its head, with marks for how they are grouped."""
    start: int
    end: int
    body: Body | None

    @property
    def head_end(self) -> int:
        return self.tokens[-1].end_byte if self.tokens else self.start

    @cached_property
    def key(self) -> object:
        """Equal for two units that mean the same."""
        return self.words, self.body and tuple(each.key for each in self.body.units)

    @cached_property
    def names(self) -> list["Node"]:
        return [token for token in self.tokens if token.type in NAMES]

    @cached_property
    def vocabulary(self) -> Counter[str]:
        inner = self.body.whole if self.body else ()
        return Counter(text_of(token) for unit in (self, *inner) for token in unit.tokens)

    @cached_property
    def defines(self) -> str:
        """The name of its function or class."""
        around = (each for token in self.tokens[-1:] for each in nodes.ancestors(token))
        for node in around if self.body else ():
            if node.type in nodes.FUNCTIONS | CLASSES and node.start_byte >= self.start:
                return text_of(nodes.field(node, "name")) or nodes.function_name(node)
        return ""


class Text:
    def __init__(self, source: str, language: str) -> None:
        self.source, self.language = source, language
        self.data = source.encode("utf-8", "surrogateescape")
        self.root = parse(source, language)
        self.top = Body(_units_in(self.root, 0), 0, 0, has_braces=True)

    @property
    def is_python(self) -> bool:
        return self.language == "Python"

    @property
    def key(self) -> object:
        return [each.key for each in self.top.units]

    def between(self, start: int, end: int) -> str:
        return spliced(self.data, (), range(start, end))

    def line_at(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def before(self, offset: int) -> str:
        """On its line."""
        return self.between(self.data.rfind(b"\n", 0, offset) + 1, offset)

    def indent_at(self, offset: int) -> str:
        return indent_of(self.before(offset))

    def moved(self, start: int, end: int, indent: str) -> str:
        """For a line with another indent."""
        return re.sub(f"\n{self.indent_at(start)}", f"\n{indent}", self.between(start, end))


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def without_comments(source: str, language: str) -> str:
    """Whoever wrote a repair, only its code is tried, and so only its code is shown."""
    text = Text(source, language)
    comments = [
        (*node.byte_range, "\0")
        for node in walk(text.root)
        if node.type.endswith("comment") or (_is_a_docstring(node) and node.next_named_sibling)
    ]
    marked = spliced(text.data, comments, range(len(text.data)))
    return re.sub(r"[ \t\0]*\0$", "", re.sub(r"(?m)^[ \t\0]*\0[ \t]*\n", "", marked), flags=re.M).replace(
        "\0", " "
    )


def likeness(one: Unit, other: Unit) -> float:
    """From 0 to 1."""
    total = one.vocabulary.total() + other.vocabulary.total()
    return 2 * (one.vocabulary & other.vocabulary).total() / total if total else 1.0


def _is_a_docstring(node: "Node") -> bool:
    return node.type == "expression_statement" and [each.type for each in node.children] == ["string"]


def _units_in(block: "Node", depth: int) -> list[Unit]:
    statements = (each for each in block.named_children if not each.is_extra or each.is_error)
    return [unit for each in statements if not _is_a_docstring(each) for unit in _units_of(each, depth)]


def _units_of(statement: "Node", depth: int) -> list[Unit]:
    units, tokens, words = list[Unit](), list["Node"](), list[str]()
    pending: list[Node | None] = [statement]
    while pending:
        if (node := pending.pop()) is None:
            words.append(_CLOSING)
        elif node.type in _BODIES or (node != statement and _is_a_bare_body(node)):
            inner = (_units_in if node.type in _BODIES else _units_of)(node, depth + 1)
            has_braces = node.type in _BODIES and text_of(node).startswith("{")
            body = Body(inner, node.start_byte + has_braces, depth + 1, has_braces)
            start, end = (
                (tokens or [node])[0].start_byte,
                inner[-1].end if inner and not has_braces else node.end_byte,
            )
            units.append(Unit(tokens, _trimmed(words), start, end, body))
            tokens, words = [], []
        elif node.is_extra and not node.is_error:
            continue
        elif node.children and node.type != "string_content":
            is_a_group = node.child_count > 1 and node.type != "parenthesized_expression"
            words += [_OPENING] if is_a_group else []
            pending += [*([None] if is_a_group else []), *reversed(node.children)]
        elif node.is_named or text_of(node).strip():
            tokens.append(node)
            words += filter(None, [_word(node)])
    after = statement.next_sibling
    last = after if after and after.type == ";" else tokens[-1] if tokens else None
    if units and last and not any(token.is_named for token in tokens):
        units[-1] = replace(units[-1], end=last.end_byte)
    elif tokens and last:
        units.append(Unit(tokens, _trimmed(words), tokens[0].start_byte, last.end_byte, None))
    return units


def _is_a_bare_body(node: "Node") -> bool:
    holder = node.parent
    if holder is None or node.type in ("else", "else_clause", "elif_clause", ":") or node.is_extra:
        return False
    if holder.type == "else_clause" or (
        holder.type == "if_statement" and nodes.field(holder, "alternative") == node
    ):
        return node.type != "if_statement"
    return holder.type in _HOLDERS and nodes.field(holder, "body", "consequence") == node


def _word(token: "Node") -> str:
    text = text_of(token)
    is_bracket = token.type in ("(", ")") and nodes.type_around(token) in {
        *_TUPLES,
        "parenthesized_expression",
    }
    if is_bracket or token.type == ",":
        return ""
    if token.type == "preproc_arg":
        return " ".join(re.findall(r"\w+|\S", text.partition("//")[0]))
    return text.replace("'", '"') if token.type in ("string_start", "string_end") else text


def _trimmed(words: list[str]) -> tuple[str, ...]:
    """The marks at either end depend on what stands round it."""
    real = [at for at, word in enumerate(words) if word not in (_OPENING, _CLOSING)]
    return tuple(words[real[0] : real[-1] + 1]) if real else ()
