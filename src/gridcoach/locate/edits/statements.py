"""Small edits of whole statements: one left out, moved or repeated, a condition forced, a loop reversed."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from gridcoach.locate.edits.expressions import Change
from gridcoach.run.syntax import text_of
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Patch
from gridcoach.trace.source.variables import Variable, Variables

if TYPE_CHECKING:
    from tree_sitter import Node

_EMPTIED = re.compile(
    r"(?:std::)?(?:vector|deque|queue|priority_queue|stack|set|map|list)<|\w*(?:List|Queue|Deque|Set|Map)\b"
)


def left_out(outline: Outline, statement: Statement) -> Iterator[Change]:
    # Only where another return then follows, or Java would miss one.
    blocks = takewhile(lambda around: around.type not in nodes.FUNCTIONS, nodes.ancestors(statement.node))
    ends = (nodes.items(block)[-1] for block in blocks if block.type in nodes.BLOCKS)
    is_followed = any(nodes.always_leaves(end) and end.start_byte >= statement.node.end_byte for end in ends)
    is_optional = is_followed or outline.is_python or not nodes.items(statement.node)
    if _is_simple(statement) and (statement.kind != "return" or is_optional):
        yield [Patch(statement.node, "")]
    if statement.kind == "jump" or (statement.kind == "return" and not nodes.items(statement.node)):
        for word in ("break", "continue") if statement.loops else ():
            if not text_of(statement.node).startswith(word):
                yield [Patch(statement.node, outline.ended(word))]


def other_flow(outline: Outline, statement: Statement) -> Iterator[Change]:
    """A condition that always or never holds, `while` for `if` and back, `if` for `else if`, a way out."""
    node, condition = statement.node, nodes.condition_of(statement.node)
    truths = {"Python": ("True", "False"), "C": ("1", "0")}.get(outline.language, ("true", "false"))
    if (
        condition
        and condition.type not in nodes.DECLARATIONS
        and node.type in ("if_statement", "elif_clause")
    ):
        yield from ([Patch(condition, truth)] for truth in truths)
        body = _body(outline, statement)
        if statement.loops and body and body[-1].kind == "plain" and not body[-1].is_declaration:
            for word in ("break", "continue"):
                yield [Patch(body[-1].node, outline.ended(word), "after")]
    # A jump would change its loop, and a body that ends in a return has no second turn.
    leaves = any(inner.kind == "return" for inner in statement.children[-1:]) or any(
        inner.kind == "jump" and set(statement.whole[1:]).isdisjoint(inner.loops) for inner in statement.whole
    )
    other_word = {"if_statement": "while", "while_statement": "if"}.get(node.type)
    if other_word and not leaves and not nodes.field(node, "alternative"):
        yield [Patch(node.children[0], other_word)]
    if node.type == "elif_clause":
        yield [Patch(node.children[0], "if")]
    elif node.type == "if_statement" and node.prev_sibling and node.prev_sibling.type == "else":
        yield [Patch(node.prev_sibling, "")]


def turned_round(outline: Outline, statement: Statement) -> Iterator[Change]:
    node = statement.node
    if node.type != "for_statement":
        return
    if items := nodes.field(node, "right"):
        if items.type == "identifier" or text_of(items).startswith("range("):
            yield [Patch(items, f"reversed({text_of(items)})")]
        elif inner := re.fullmatch(r"reversed\((.*)\)", text_of(items)):
            yield [Patch(items, inner[1])]
        return
    start, test = nodes.field(node, "initializer", "init"), nodes.field(node, "condition")
    step = nodes.field(node, "update")
    if not (start and test and step and step.type == "update_expression" and test.type in nodes.OPERATIONS):
        return
    first = nodes.field(nodes.field(start, "declarator") or start, "value", "right")
    (counter, bound, *_more), operator = map(text_of, nodes.items(test)), nodes.operator_of(test)
    if first and operator in nodes.ORDERINGS and counter == text_of(step.named_children[0]):
        last = {"<": f"{bound} - 1", ">": f"{bound} + 1"}.get(operator, bound)
        sign, back = (">=", "--") if "<" in operator else ("<=", "++")
        until = f"{counter} {sign} {text_of(first)}"
        yield [Patch(first, last), Patch(test, until), Patch(step, counter + back)]


def shifted(statement: Statement) -> Iterator[Change]:
    """A loop counts from 1 to n, and not from 0 to n - 1, or the other way round."""
    node = statement.node
    if node.type != "for_statement":
        return
    if items := nodes.field(node, "right"):
        for old, new in (
            (r"range\((\w+)\)", r"range(1, \1 + 1)"),
            (r"range\(1, ?(\w+) ?\+ ?1\)", r"range(\1)"),
        ):
            if match := re.fullmatch(old, text_of(items)):
                yield [Patch(items, match.expand(new))]
        return
    start, test = nodes.field(node, "initializer", "init"), nodes.field(node, "condition")
    first = start and nodes.field(nodes.field(start, "declarator") or start, "value", "right")
    sign = test and nodes.field(test, "operator")
    if (
        first
        and sign
        and (other := {("0", "<"): ("1", "<="), ("1", "<="): ("0", "<")}.get((text_of(first), text_of(sign))))
    ):
        yield [Patch(first, other[0]), Patch(sign, other[1])]


def moved(outline: Outline, variables: Variables, statement: Statement) -> Iterator[Change]:
    """Past its neighbour, into the block before or after it, or out of its own."""
    if statement.kind != "plain" or statement.is_declaration:
        return
    node, parent = statement.node, statement.parent
    places: list[tuple[Statement, Literal["before", "after"]]] = []
    if before := _neighbour(outline, node.prev_named_sibling, -1):
        places.append((before, "before"))
        places += [(last, "after") for last in _body(outline, before)[-1:]]
    if after := _neighbour(outline, node.next_named_sibling, 1):
        places.append((after, "after"))
        places += [(first, "before") for first in _body(outline, after)[:1]]
    if parent and parent.node.type != "elif_clause":
        places += [] if before else [(parent, "before")]
        places += [] if after else [(parent, "after")]
    for anchor, where in places:
        is_reached = outline.runs_code(anchor) and (where == "before" or not nodes.always_leaves(anchor.node))
        if is_reached and _keeps_its_names(variables, statement, anchor, where == "after"):
            yield [Patch(node, ""), Patch(anchor.node, text_of(node), where)]


def resets(outline: Outline, variables: Variables, statement: Statement) -> Iterator[Change]:
    """At the start of a loop's body or of a function, a first value again for what is changed there."""
    node = statement.node
    holder = node.parent.parent if node.parent and node.parent.type in nodes.BLOCKS else None
    if holder is None or _neighbour(outline, node.prev_named_sibling, -1):
        return
    if holder.type in nodes.FUNCTIONS:
        inside = outline.functions[statement.function]
    elif statement.parent and statement.parent.kind == "loop":
        inside = statement.parent.whole[1:]
    else:
        return
    changed = {name for reached in outline.reached(inside) for name in reached.writes}
    for name, variable in variables.at(node).items():
        if name in changed and (variable.scope != holder or outline.is_python) and not variable.is_constant:
            for text in _first_values(outline, variables, variable, statement, set(inside)):
                yield [Patch(node, text, "before")]


def _first_values(
    outline: Outline, variables: Variables, variable: Variable, anchor: Statement, inside: set[Statement]
) -> list[str]:
    """The source's own ways of setting it from outside, and the plainest way for its type."""
    name, found = variable.name, []
    for statement in outline.statements:
        if statement not in inside and statement.kind == "plain" and not statement.is_declaration:
            text = " ".join(text_of(statement.node).split())
            is_whole = name in map(text_of, statement.targets) and not statement.calls & {"input", "readline"}
            sets = (is_whole and re.match(r"[\w, ]+=[^=]", text)) or re.match(rf"memset\({name}\b", text)
            if sets and _keeps_its_names(variables, statement, anchor):
                found.append(text)
    value = text_of(nodes.field(variable.node.parent or variable.node, "value"))
    if outline.is_python:
        return list(dict.fromkeys(found)) or ([f"{name} = 0"] if variable.is_number else [])
    if value and (variable.is_number or value.startswith("new ")):
        found.append(f"{name} = {' '.join(value.split())};")
    elif variable.is_number:
        found.append(f"{name} = {'false' if variable.base == 'boolean' else 0};")
    elif outline.language == "Java":
        found += [f"{name}.clear();"] if _EMPTIED.match(variable.base) and not variable.levels else []
    elif variable.holds_numbers and set(variable.levels) == {"["}:
        found.append(f"__builtin_memset({name}, 0, sizeof {name});")
    elif _EMPTIED.match(variable.base) and not variable.levels:
        found.append(f"{name} = {{}};")
    return list(dict.fromkeys(found))


def _keeps_its_names(
    variables: Variables, statement: Statement, anchor: Statement, is_after: bool = False
) -> bool:
    here = variables.at(statement.node)
    there = variables.at(anchor.node, anchor.node.end_byte if is_after else None)
    return all(there.get(name) is here[name] for name in statement.names if name in here)


def _is_simple(statement: Statement) -> bool:
    return statement.kind not in ("branch", "loop") and not statement.is_declaration


def _body(outline: Outline, statement: Statement) -> list[Statement]:
    body = nodes.field(statement.node, "body", "consequence")
    inside = [] if body is None else nodes.items(body) if body.type in nodes.BLOCKS else [body]
    return list(filter(None, map(outline.statement_of, inside)))


def _neighbour(outline: Outline, node: "Node | None", direction: int) -> Statement | None:
    """The nearest statement in the same block, past any comments and `global` lines."""
    while node and (node.is_extra or node.type in ("global_statement", "nonlocal_statement")):
        node = node.next_named_sibling if direction > 0 else node.prev_named_sibling
    return outline.statement_of(node) if node and node.parent and node.parent.type in nodes.BLOCKS else None
