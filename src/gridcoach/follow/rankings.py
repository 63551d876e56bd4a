"""Where a source picks the best of several candidates: by keeping the best so far, or by sorting."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridcoach.follow import nodes
from gridcoach.follow.outline import Outline, Statement
from gridcoach.run.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_ORDERS = {"<", ">", "<=", ">="}
_ORDERING_CALLS = {"sort", "stable_sort", "sorted", "max", "min", "max_element", "min_element", "heappop"}
_ORDERED_TYPES = re.compile(r"\b(?:priority_queue|PriorityQueue|TreeSet)\s*[<(]")
_COMPARATOR = re.compile(r"compare(?:To)?|operator\s*(?:[<>]|\(\))|__[lg]t__")
_ADDING_CALLS = {
    "append",
    "add",
    "offer",
    "push",
    "push_back",
    "emplace",
    "emplace_back",
    "insert",
    "heappush",
}


@dataclass(frozen=True, eq=False)
class Ranking:
    tests: list[Statement]
    """The conditions, the sort or the comparator."""
    updates: list[Statement]
    """What takes a new best, or adds a candidate with its keys."""
    is_queue: bool = False
    """A queue is declared beforehand, and ranks as it is added to."""

    @property
    def statements(self) -> list[Statement]:
        return [*self.tests, *self.updates]


def rankings(outline: Outline) -> list[Ranking]:
    comparators = [
        Ranking(body, [])
        for name, body in outline.functions.items()
        if name and body and _COMPARATOR.fullmatch(name)
    ]
    return [*_best_so_far(outline), *_library_orders(outline), *comparators]


def operands(statement: Statement) -> list["Node"]:
    """The expressions whose values show what a ranking's statement compared."""
    found = []
    for part in statement.parts:
        if part.type in nodes.OPERATIONS and nodes.operator_of(part) in {*_ORDERS, "==", "!=", "-"}:
            found += part.named_children
        elif part.type in nodes.CALLS and nodes.callee(part) in ("compare", "max", "min"):
            found += nodes.arguments(part) if len(nodes.arguments(part)) > 1 else []
        elif part.type == "lambda":
            found += part.named_children[-1:]
        elif part.type in nodes.CALLS and nodes.callee(part) in _ADDING_CALLS:
            found += _keys(part)
    plain = nodes.NAMES | nodes.FIELDS | nodes.SUBSCRIPTS | nodes.CALLS | {"tuple", "list"}
    found = [node for node in found if node.type in plain]
    return [node for node in found if not any(_is_inside(node, other) for other in found)]


def _keys(node: "Node") -> list["Node"]:
    """The parts of a candidate, however it is packed: in a tuple, in braces or by a constructor."""
    inner = nodes.field(node, "arguments", "value") if node.type not in nodes.SUBSCRIPTS else None
    packs = node.type in ("argument_list", "initializer_list", "array_initializer", "tuple", "list")
    if inner and (
        node.type not in nodes.CALLS or nodes.callee(node) in {*_ADDING_CALLS, "make_pair", "make_tuple"}
    ):
        return _keys(inner)
    return [key for part in node.named_children for key in _keys(part)] if packs else [node]


def _is_inside(node: "Node", other: "Node") -> bool:
    return node != other and other.start_byte <= node.start_byte and node.end_byte <= other.end_byte


def _best_so_far(outline: Outline) -> list[Ranking]:
    """Conditions that order a candidate against a variable, which then takes the candidate's value."""
    bodies: dict[object, list[Statement]] = {}
    for statement in outline.statements:
        bodies.setdefault(statement.loops[0] if statement.loops else statement.function, []).append(statement)
    found = []
    for body in bodies.values():
        tests = [each for each in body if each.kind == "branch" and _orders(outline, each)]
        kept = {name for test in tests for name in test.reads if _is_kept(outline, name, test, body)}
        tests = [test for test in tests if test.reads & kept]
        if tests:
            inside = [each for test in tests for each in test.whole]
            first = tests[0].number
            updates = [each for each in body if each.writes & kept and each.number > first]
            branches = [each for each in body if each.kind == "branch" and each.reads & kept]
            branches += [each for each in inside if each.kind == "branch"]
            called = [
                each for test in tests for name in test.calls for each in outline.functions.get(name, ())
            ]
            if any(each.kind == "loop" for each in called):
                called = []
            updates += [each for each in inside if each.kind == "plain"]
            found.append(Ranking(list(dict.fromkeys([*branches, *called])), list(dict.fromkeys(updates))))
    return found


def _orders(outline: Outline, statement: Statement) -> bool:
    called = [each for name in statement.calls for each in outline.functions.get(name, ())]
    operations = [part for each in (statement, *called) for part in each.of(nodes.OPERATIONS)]
    return any(nodes.operator_of(part) in _ORDERS for part in operations)


def _is_kept(outline: Outline, name: str, test: Statement, body: list[Statement]) -> bool:
    writers = [each for each in body if name in each.writes and each.kind == "plain"]
    if not writers or writers[0].number < test.number or (test.loops and name in test.loops[0].writes):
        return False
    # A counter, a mark or a cell of the board is no best so far.
    return any(
        each.of(nodes.ASSIGNMENTS) and name not in each.reads - _containers(outline, each) and _copies(each)
        for each in writers
    )


def _containers(outline: Outline, statement: Statement) -> set[str]:
    """The records whose fields it sets, as in `best.size = size` or `best[0] = size`."""
    return {
        outline.variable(statement.function, target.named_children[0])
        for target in statement.targets
        if target.type in nodes.FIELDS
        or (target.type in nodes.SUBSCRIPTS and text_of(target.named_children[-1]).strip("[]").isdigit())
    } | {nodes.name_of(target) for target in statement.targets if target.type in nodes.FIELDS}


def _copies(statement: Statement) -> bool:
    return len(statement.of(nodes.NAMES)) > len(statement.targets)


def _ranks(outline: Outline, statement: Statement, call: "Node") -> bool:
    """The larger of two numbers is no ranking, unless it is kept in one of them."""
    given = [each for each in nodes.arguments(call) if each.type != "keyword_argument"]
    if nodes.callee(call) in ("max", "min") and len(given) > 1:
        return any(outline.variable(statement.function, each) in statement.writes for each in given)
    return nodes.callee(call) in _ORDERING_CALLS


def _library_orders(outline: Outline) -> list[Ranking]:
    found = []
    for statement in outline.statements:
        ordered = statement.kind == "plain" and _ORDERED_TYPES.search(text_of(statement.node))
        if not ordered and not any(_ranks(outline, statement, call) for call in statement.of(nodes.CALLS)):
            continue
        containers = statement.writes if ordered else statement.reads
        makers = {
            name
            for each in outline.statements
            if each is statement or (each.writes & containers and each.kind != "branch")
            for name in each.calls
        }
        returned = [
            each for name in makers for each in outline.functions.get(name, ()) if each.kind == "return"
        ]
        containers = containers.union(*(each.reads for each in returned))
        adding = [
            each for each in outline.statements if each.writes & containers and each.calls & _ADDING_CALLS
        ]
        named = [
            each for name in statement.reads - statement.calls for each in outline.functions.get(name, ())
        ]
        found.append(
            Ranking(
                [*statement.whole, *named], [each for each in adding if each is not statement], bool(ordered)
            )
        )
    return found
