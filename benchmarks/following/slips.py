"""The kinds of slip that people make, as changes to a right program in any of the four languages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from benchmarks.following.labels import RightProgram
from gridcoach.core.seeded import SeededRandom
from gridcoach.run.syntax import parse, text_of, walk

_TOKENS = {
    "comparison": {
        "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"], ">=": [">", "=="], "==": ["!=", ">="],
        "!=": ["==", ">"],
    },
    "arithmetic": {
        "+": ["-"], "-": ["+"], "*": ["+"], "**": ["*"], "/": ["%"], "//": ["%"], "%": ["/"],
        "+=": ["=", "-="], "-=": ["+="], "|=": ["="], "++": ["--"], "--": ["++"],
    },
    "logic": {
        "&&": ["||"], "||": ["&&"], "and": ["or"], "or": ["and"], "!": [""], "True": ["False"],
        "False": ["True"], "true": ["false"], "false": ["true"], "break": ["continue"], "continue": ["break"],
        "while": ["if"], "min": ["max"], "max": ["min"], "min_element": ["max_element"],
    },
}  # fmt: skip
_TWINS = (
    "r/c row/col row/column y/x nr/nc ny/nx dr/dc dy/dx DR/DC sr/sc i/j top/left first/second start/end "
    "r/y c/x r/nr c/nc"
)
_NUMBERS = ("integer", "number_literal", "decimal_integer_literal")
_SUBSCRIPTS = ("subscript", "subscript_expression", "array_access")
_TABLES = ("list", "tuple", "initializer_list", "array_initializer")
_BLOCKS = ("module", "block", "compound_statement", "constructor_body")
_LOOPS = ("for_statement", "while_statement", "for_range_loop", "enhanced_for_statement")
_BINARY = ("binary_expression", "binary_operator", "boolean_operator")
_JOINS = ("&&", "||", "and", "or")
_FUNCTIONS = ("function_definition", "method_declaration")
# People forget a few lines. They do not forget half of a program.
_LONGEST_BLOCK = 5

SINGLE = (
    *_TOKENS, "constant", "table", "name", "indices", "term left out", "clause left out",
    "statement left out", "statement misplaced", "input",
)  # fmt: skip
COMPOUND = ("two slips", "condition replaced", "block left out", "guard left out")
"""No single small edit undoes one of these."""


@dataclass(frozen=True)
class Change:
    kind: str
    node: Node
    """What is changed. Its place gives the rules."""
    start: int
    end: int
    new: str

    @property
    def line(self) -> int:
        return self.node.start_point.row + 1


Slip = tuple[Change, ...]


def applied(source: bytes, slip: Slip) -> bytes:
    for change in sorted(slip, key=lambda change: -change.start):
        source = source[: change.start] + change.new.encode() + source[change.end :]
    return source


class Slips:
    """Draws a kind, then a line, then a change, so that no common token or long line crowds out the rest."""

    def __init__(self, program: RightProgram, language: str) -> None:
        self._changes: dict[str, list[Change]] = defaultdict(list)
        for node in walk(parse(program.source.decode(), language)):
            for change in (*_in_expression(node, program.source), *_in_statement(node, program.source)):
                has_rules = program.rules_between(change.node.start_byte, change.node.end_byte)
                self._changes[change.kind if has_rules or change.kind in COMPOUND else "input"].append(change)

    def draw(self, kind: str, random: SeededRandom) -> Slip | None:
        """None if this draw has led nowhere."""
        if kind == "two slips":
            return self._pair(self._small(), _are_near, random)
        if kind == "condition replaced":
            return self._pair(self._changes["clause left out"], _share_condition, random)
        changes = self._changes[kind]
        return (_by_line(changes, random),) if changes else None

    def _small(self) -> list[Change]:
        return [change for kind in SINGLE for change in self._changes[kind]]

    def _pair(self, firsts: list[Change], belong_together, random: SeededRandom) -> Slip | None:
        if not firsts:
            return None
        first = _by_line(firsts, random)
        apart = (each for each in self._small() if each.end <= first.start or first.end <= each.start)
        seconds = [each for each in apart if belong_together(first, each)]
        return (first, _by_line(seconds, random)) if seconds else None


def _by_line(changes: list[Change], random: SeededRandom) -> Change:
    line = random.pick(sorted({change.line for change in changes}))
    return random.pick([change for change in changes if change.line == line])


def _around(node: Node, types: tuple[str, ...]) -> Node | None:
    while node and node.type not in types:
        node = node.parent
    return node


def _are_near(one: Change, other: Change) -> bool:
    same_function = _around(one.node, _FUNCTIONS) == _around(other.node, _FUNCTIONS)
    return same_function and 0 < abs(one.line - other.line) <= 4


def _share_condition(clause: Change, other: Change) -> bool:
    whole = clause.node.parent
    while _operator(whole.parent) in _JOINS:
        whole = whole.parent
    return whole.start_byte <= other.start and other.end <= whole.end_byte


def _operator(node: Node) -> str:
    return text_of(node.child_by_field_name("operator")) if node.type in _BINARY else ""


def _is_table(node: Node | None) -> bool:
    """A list of several constants, or a row of such a list."""
    if not node or node.type not in _TABLES:
        return False
    return len(node.named_children) > 1 and not re.search(r"[A-Za-z]", text_of(node))


def _in_expression(node: Node, source: bytes) -> Iterator[Change]:
    def becomes(kind: str, *texts: object) -> list[Change]:
        return [Change(kind, node, node.start_byte, node.end_byte, str(text)) for text in texts]

    old, parent = text_of(node), node.parent
    if not parent or re.search(
        "template|type|declarator$|include", parent.type.replace("init_declarator", "")
    ):
        return
    if _is_table(parent) and node.is_named:
        if re.fullmatch(r"-?\d+", old):
            yield from becomes("table", *{int(old) + 1, int(old) - 1, -int(old)} - {int(old)})
        if (after := node.next_named_sibling) and text_of(after) != old:
            between = source[node.end_byte : after.start_byte].decode()
            yield Change("table", node, node.start_byte, after.end_byte, text_of(after) + between + old)
    elif _is_table(parent.parent):
        return
    elif node.type in _NUMBERS and old.isdigit():
        yield from becomes("constant", int(old) + 1, *[int(old) - 1] * (old != "0"))
    elif node.type in _SUBSCRIPTS and (pair := re.fullmatch(r"(\w+)(\[[^][]+\])(\[[^][]+\])", old)):
        yield from becomes("indices", pair[1] + pair[3] + pair[2])
    elif node.type == "not_operator":
        yield from becomes("logic", text_of(node.named_children[0]))
    elif operator := _operator(node):
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if operator in _JOINS:
            yield Change("clause left out", right, left.end_byte, right.end_byte, "")
            if _operator(left) not in _JOINS:
                yield Change("clause left out", left, left.start_byte, right.start_byte, "")
        elif operator in ("+", "-", "%") and not right.children:
            yield Change("term left out", right, left.end_byte, right.end_byte, "")
    elif not node.named_children and node.child_count == 0:
        for kind, replacements in _TOKENS.items():
            yield from becomes(kind, *replacements.get(old, []))
        line = source.split(b"\n")[node.start_point.row].decode()
        twins = [set(pair.split("/")) for pair in _TWINS.split()]
        others = sorted(name for pair in twins if old in pair for name in pair - {old})
        yield from becomes("name", *(name for name in others if re.search(rf"\b{name}\b", line)))


def _statements(block: Node) -> list[Node]:
    return [child for child in block.named_children if "comment" not in child.type]


def _in_statement(node: Node, source: bytes) -> Iterator[Change]:
    """Statements are taken out or moved with their whole lines, so that no trace of them is left."""
    if not node.parent or node.parent.type not in _BLOCKS or not (span := _own_lines(node, source)):
        return
    start, end = span
    lines, siblings = source[start:end].decode(), _statements(node.parent)
    is_short = lines.count("\n") <= _LONGEST_BLOCK
    if node.type == "expression_statement" and len(siblings) > 1:
        yield Change("statement left out", node, start, end, "")
        yield from _misplaced(node, siblings, span, source)
    if node.type in ("if_statement", *_LOOPS) and is_short and len(siblings) > 1:
        yield Change("block left out", node, start, end, "")
    if node.type == "if_statement" and is_short and not node.child_by_field_name("alternative"):
        body = node.child_by_field_name("consequence")
        inner = _statements(body) if body.type in _BLOCKS else [body]
        if all(each.type == "expression_statement" for each in inner):
            indent = " " * node.start_point.column
            yield Change(
                "guard left out", node, start, end, "".join(f"{indent}{text_of(each)}\n" for each in inner)
            )


def _misplaced(node: Node, siblings: list[Node], span: tuple[int, int], source: bytes) -> Iterator[Change]:
    """The last statement of a block falls out of it, or the first of a loop stands before it."""
    owner = node.parent.parent
    if not owner or owner.type not in ("if_statement", *_LOOPS) or owner.parent.type not in _BLOCKS:
        return
    if not (outer := _own_lines(owner, source)) or owner.child_by_field_name("alternative"):
        return
    moved = f"{' ' * owner.start_point.column}{text_of(node)}\n"
    if node == siblings[-1]:
        yield Change(
            "statement misplaced", node, span[0], outer[1], source[span[1] : outer[1]].decode() + moved
        )
    elif node == siblings[0] and owner.type in _LOOPS:
        yield Change(
            "statement misplaced", node, outer[0], span[1], moved + source[outer[0] : span[0]].decode()
        )


def _own_lines(node: Node, source: bytes) -> tuple[int, int] | None:
    """The bytes of the node's whole lines, unless it shares one."""
    start, end = source.rfind(b"\n", 0, node.start_byte) + 1, source.find(b"\n", node.end_byte) + 1
    is_shared = source[start : node.start_byte].strip() or source[node.end_byte : end].strip()
    return None if is_shared or not end else (start, end)
