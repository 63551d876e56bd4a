"""Changes to a source's text: code of ours around its nodes, and patches that alter what it does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gridcoach.run.syntax import Edit, spliced
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.variables import Variables

if TYPE_CHECKING:
    from tree_sitter import Node

ChangeKind = Literal["changed", "removed", "moved", "added after", "added before"]
"""What a repair does at a line."""


@dataclass(frozen=True)
class Wrap:
    opening: str
    node: "Node"
    closing: str


@dataclass(frozen=True)
class Patch:
    """Text in place of a node, or a statement before or after one. No text leaves a statement out."""

    node: "Node"
    text: str
    where: Literal["instead", "before", "after"] = "instead"


def rewritten(
    outline: Outline, wraps: Sequence[Wrap] = (), patches: Iterable[Patch] = (), span: range | None = None
) -> str:
    """The source, or a span of it. Of two wraps around the same text, the earlier is the outer.

    A patch goes inside the wraps of its own node, and takes the place of those of the node's parts.
    """
    span, patches = span or range(len(outline.data)), list(patches)
    replaced = [patch for patch in patches if patch.where == "instead"]
    wraps = [*(_beside(outline, patch) for patch in patches if patch.where != "instead"), *wraps]
    kept = [
        wrap
        for wrap in wraps
        if span.start <= wrap.node.start_byte
        and wrap.node.end_byte <= span.stop
        and not any(_is_part(wrap.node, patch.node) for patch in replaced)
    ]
    nested = sorted(kept, key=lambda wrap: (wrap.node.start_byte, -wrap.node.end_byte))
    splices = [
        *((wrap.node.end_byte, wrap.node.end_byte, wrap.closing) for wrap in reversed(nested)),
        *((wrap.node.start_byte, wrap.node.start_byte, wrap.opening) for wrap in nested),
        *(_instead(outline, patch) for patch in replaced),
    ]
    return spliced(outline.data, splices, span)


def with_statements(outline: Outline, before: str, node: "Node", after: str = "") -> Wrap:
    """Statements of ours around one of the source's, in the same block or in a new one."""
    if not outline.is_python:
        is_in_block = node.parent and node.parent.type in nodes.BLOCKS
        needs_braces = node.type not in nodes.DECLARATIONS and not is_in_block
        return Wrap("{" + before, node, after + "}") if needs_braces else Wrap(before, node, after)
    indent = outline.indent_of(node)
    between = "; " if indent is None else f"\n{indent}"
    return Wrap(before and before + between, node, after and between + after)


def at_start_of(outline: Outline, body: "Node", statement: str) -> Wrap:
    if outline.is_python:
        return with_statements(outline, statement, nodes.items(body)[0])
    return Wrap("{" + statement, body, "}")


def first_values(outline: Outline, variables: Variables) -> Iterator[Wrap]:
    """Java refuses to read a local variable that may have no value yet, as a probe or an edit may."""
    for variable in variables.all if outline.language == "Java" else ():
        declarator = variable.node.parent
        holder = declarator.parent if declarator else None
        if declarator and holder and holder.type == "local_variable_declaration":
            is_final = any(child.type == "modifiers" for child in holder.children)
            if not nodes.field(declarator, "value") and not is_final:
                is_primitive = not variable.levels and variable.base.islower()
                value = "null" if not is_primitive else "false" if variable.base == "boolean" else "0"
                yield Wrap("", declarator, f" = {value}")


def _is_part(node: "Node", whole: "Node") -> bool:
    is_within = whole.start_byte <= node.start_byte and node.end_byte <= whole.end_byte
    return is_within and node.byte_range != whole.byte_range


def _beside(outline: Outline, patch: Patch) -> Wrap:
    text, indent = patch.text, outline.indent_of(patch.node)
    if not outline.is_python:
        gap = " " if indent is None else f"\n{indent}"
        text = text + gap if patch.where == "before" else gap + text
    before, after = (text, "") if patch.where == "before" else ("", text)
    return with_statements(outline, before, patch.node, after)


def _instead(outline: Outline, patch: Patch) -> Edit:
    is_statement = outline.statement_of(patch.node) is not None
    nothing = "" if not is_statement else "pass" if outline.is_python else ";"
    return patch.node.start_byte, patch.node.end_byte, patch.text or nothing
