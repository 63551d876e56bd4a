"""A slot is one index of one array, or one argument of one function. Its usual names hint at a slip there."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement

if TYPE_CHECKING:
    from tree_sitter import Node

_WITHIN_A_SLOT = {*nodes.OPERATIONS, *nodes.NEGATIONS, "parenthesized_expression", "subscript_argument_list"}


class Slots:
    def __init__(self, outline: Outline) -> None:
        self._names = defaultdict[object, Counter[str]](Counter)
        for statement in outline.statements:
            for name in statement.of({"identifier"}):
                if slot := _slot_of(name):
                    self._names[statement.function, slot][text_of(name)] += 1

    def usual(self, statement: Statement, node: "Node") -> list[str]:
        """The names that its function has in the node's slot, the commonest first."""
        return [name for name, _count in self._names[statement.function, _slot_of(node)].most_common()]


def _slot_of(node: "Node") -> tuple[str, int] | None:
    while node.parent and node.parent.type in _WITHIN_A_SLOT:
        node = node.parent
    if not (around := node.parent):
        return None
    if around.type in nodes.SUBSCRIPTS and around.named_children[0] != node:
        array, depth = nodes.indexed(around)
        return text_of(array), depth
    if around.type == "argument_list" and around.parent and node.is_named and not node.is_extra:
        return nodes.callee(around.parent), nodes.items(around).index(node)
    return None
