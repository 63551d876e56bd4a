"""Small edits inside one statement: another operator, number or name, a part left out, two parts swapped."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Patch
from gridcoach.trace.source.variables import Variable

if TYPE_CHECKING:
    from tree_sitter import Node

Change = Sequence[Patch]
IsNumber = Callable[["Node"], bool]

_OPERATORS = {
    "<": "<= > == !=", "<=": "< >= ==", ">": ">= < == !=", ">=": "> <= ==",
    "==": "!= <= >= < >", "!=": "== < >",
    "+": "- *", "-": "+", "*": "+", "/": "% *", "//": "% *", "%": "/", "**": "*",
    "&&": "||", "||": "&&", "and": "or", "or": "and", "&": "|", "|": "&",
    "+=": "-= =", "-=": "+= =", "*=": "+= =", "=": "+=", "++": "--", "--": "++",
}  # fmt: skip
_OPPOSITES = [
    *(("min", "max"), ("True", "False"), ("true", "false"), ("any", "all"), ("pop", "popleft")),
    *(("append", "appendleft"), ("front", "back"), ("first", "second"), ("poll", "peek")),
    *(("pollFirst", "pollLast"), ("addFirst", "addLast"), ("greater", "less"), ("break", "continue")),
]
_WORDS = {old: new for pair in _OPPOSITES for old, new in (pair, pair[::-1])}
_COMPARISONS = {*nodes.ORDERINGS, "==", "!="}
_ARITHMETIC = {"+", "-", "*", "/", "//", "%", "**"}
_LOGIC = {"&&", "||", "and", "or"}
_LISTS = {"tuple", "list", "expression_list", "argument_list", *nodes.INITIALISER_LISTS, *nodes.TARGET_LISTS}
# The best so far often starts at such a value, which is then printed where there was nothing to choose.
_ENDLESS = re.compile(r"-(?:float\(.inf.\)|math\.inf|sys\.maxsize|INF|1e\d+)|INT_MIN|Integer\.MIN_VALUE")
_WIDEST_STROKE = 3
_INDICES = {"subscript_argument_list", "slice", *nodes.SUBSCRIPTS}


def other_tokens(outline: Outline, node: "Node", is_number: IsNumber) -> Iterator[Change]:
    """`<=` for `<`, `max` for `min`, a number one more or one less."""
    text = text_of(node)
    if node.type in nodes.OPERATIONS | nodes.ASSIGNMENTS | {"update_expression"}:
        yield from _other_operators(outline, node, any(map(is_number, node.named_children)))
    elif text in _WORDS and not node.named_children and (node.type != "identifier" or _is_called(node)):
        if outline.is_python or text not in ("pop", "append"):
            yield [Patch(node, _WORDS[text])]
    elif (number := _number(node)) is not None:
        for value in dict.fromkeys([number + 1, number - 1, -number, 0, *_other_way(node, number)]):
            if value != number:
                yield [Patch(node, _operand(str(value), node) if value < 0 else str(value))]
    elif _ENDLESS.fullmatch(text) and nodes.type_around(node) not in nodes.NEGATIONS:
        yield [Patch(node, "0")]
    elif node.type == "float" or (node.type.endswith("_literal") and re.fullmatch(r"0?\.\d\d?", text)):
        yield from ([Patch(node, f"{float(text) + step:.2f}")] for step in (0.01, -0.01))


def _other_way(node: "Node", step: int) -> list[int]:
    """`(d + 1) % 4` for `(d + 3) % 4`: the same turn the other way round."""
    around = list(islice(nodes.ancestors(node), 3))[-1]
    modulus = _number(nodes.items(around)[-1]) if nodes.operator_of(around) == "%" else None
    return [modulus - step] if modulus and 0 < step < modulus else []


def _other_operators(outline: Outline, node: "Node", has_number: bool) -> Iterator[Change]:
    is_chained = any("assignment" in kind for kind in (nodes.type_around(node), node.named_children[-1].type))
    for token in (child for child in node.children if not child.is_named):
        for new in () if token.type == "=" and is_chained else _OPERATORS.get(text_of(token), "").split():
            if new in _LOGIC or has_number or _suits_any_type(outline, token.type, new):
                yield [Patch(token, "//" if new == "/" and outline.is_python else new)]
        if token.type in ("in", "not in"):
            yield [Patch(token, "in" if token.type == "not in" else "not in")]


def other_names(
    node: "Node", visible: Mapping[str, Variable], near: Sequence[str], is_written: bool
) -> Iterator[Change]:
    """A nearby variable of the same type for a variable, or for a number that may be a size or a step."""
    text = text_of(node)
    is_name = node.type == "identifier" and text in visible and not nodes.is_member_name(node)
    if is_name and (visible[text].node != node or nodes.type_around(node) in nodes.TARGET_LISTS):
        wanted = visible[text].type
    elif (_number(node) or 0) > (nodes.operator_of(node.parent or node) not in ("+=", "-=")) and _is_quantity(
        node
    ):
        wanted = "int", 0
    else:
        return
    # A slip of the pen, as `cd` for `nd` or `j` for `dj`, keeps the first letter or the last.
    for name in sorted(near, key=lambda name: text[0] != name[0] and text[-1] != name[-1]):
        is_usable = name in visible and not (is_written and visible[name].is_constant)
        if name != text and is_usable and visible[name].type == wanted and wanted[0] != "auto":
            yield [Patch(node, name)]


def other_cells(
    node: "Node", visible: Mapping[str, Variable], pairs: Sequence[tuple[str, str]]
) -> Iterator[Change]:
    """`board[nr][nc]` for `board[r][c]`: both indexes of a cell, from another that is used nearby."""
    if own := index_pair(node):
        for pair in pairs:
            is_known = all(name in visible and visible[name].is_number for name in pair)
            if is_known and set(pair).isdisjoint(map(text_of, own)):
                yield [Patch(own[0], pair[0]), Patch(own[1], pair[1])]


def index_pair(node: "Node") -> "tuple[Node, Node] | None":
    """Those of a cell whose two indexes are plain names."""
    if node.type not in nodes.SUBSCRIPTS or (row := node.named_children[0]).type not in nodes.SUBSCRIPTS:
        return None
    indexes = (nodes.items(each)[-1] for each in (row, node))
    one, other = (
        nodes.items(each)[0] if each.type == "subscript_argument_list" and nodes.items(each) else each
        for each in indexes
    )
    return (one, other) if one.type == other.type == "identifier" else None


def other_members(node: "Node", members: Sequence[Variable]) -> Iterator[Change]:
    """`cell.c` for `cell.r`: another member of the same class and type."""
    is_member = (
        node.type in nodes.NAMES and nodes.type_around(node) in nodes.FIELDS and nodes.is_member_name(node)
    )
    if is_member and not _is_called(node):
        kinds = [(member.scope, member.type) for member in members if member.name == text_of(node)]
        alike = ({member.name for member in members if (member.scope, member.type) == kind} for kind in kinds)
        for name in sorted(set.intersection(*alike) - {text_of(node)}) if kinds else ():
            yield [Patch(node, name)]


def named_tables(node: "Node", visible: Mapping[str, Variable]) -> Iterator[Change]:
    """A table that has a name, for a list that is written out in a loop's head."""
    if node.type in ("list", "tuple") and nodes.type_around(node) in ("for_statement", "for_in_clause"):
        for name, variable in visible.items():
            value = nodes.field(variable.node.parent or node, "right")
            if value and value.type in ("list", "tuple") and len(nodes.items(value)) > len(nodes.items(node)):
                yield [Patch(node, name)]


def widths(statement: Statement) -> Iterator[Change]:
    """The strokes and gaps of a drawing, such as "---", are all made wider or narrower."""
    strokes = [
        each
        for each in statement.of({"string", "string_literal"})
        if re.fullmatch(r"""(["'])([^\w\\])\2*\1""", text_of(each))
    ]
    for width in range(1, _WIDEST_STROKE + 1):
        patches = [
            Patch(each, text[0] + text[1] * width + text[0])
            for each in strokes
            if len(text := text_of(each)) != width + 2
        ]
        yield from ([patch] for patch in patches)
        if len(patches) > 1:
            yield patches


def left_out(outline: Outline, node: "Node", is_number: IsNumber) -> Iterator[Change]:
    """A `not`, a sign, a term or a clause."""
    parts = nodes.items(node)
    if node.type in nodes.NEGATIONS and _number(node) is None:
        yield [Patch(node, text_of(parts[0]))]
    elif node.type in nodes.OPERATIONS and nodes.operator_of(node) in _ARITHMETIC | _LOGIC:
        kept = (
            part
            for part in parts
            if outline.is_python or nodes.operator_of(node) in _LOGIC or is_number(part) == is_number(node)
        )
        yield from ([Patch(node, text_of(part))] for part in kept if _number(part) is None)
    elif node.type == "comparison_operator" and len(parts) == 3:
        first, second = map(text_of, node.children_by_field_name("operators"))
        yield [Patch(node, f"{text_of(parts[0])} {first} {text_of(parts[1])}")]
        yield [Patch(node, f"{text_of(parts[1])} {second} {text_of(parts[2])}")]
    elif node.type in ("keyword_argument", "if_clause") and node.prev_sibling:
        comma = [Patch(node.prev_sibling, "")] if node.prev_sibling.type == "," else []
        yield [*comma, Patch(node, "")]


def put_in(
    outline: Outline, node: "Node", is_number: IsNumber, sizes: Sequence[str], unused: Sequence[str]
) -> Iterator[Change]:
    """A missing `- 1`, `+ 1`, `% n`, sign or `not`, or a term for a variable that nothing uses."""
    text, around = text_of(node), node.parent
    assert around
    is_truth = nodes.operator_of(around) in _LOGIC or nodes.condition_of(around) == node
    is_truth |= bool(around.parent and nodes.condition_of(around.parent) == node)
    if is_truth and node.type in nodes.NAMES | nodes.CALLS | nodes.SUBSCRIPTS | nodes.FIELDS:
        yield [Patch(node, f"not {text}" if outline.is_python else f"!{text}")]
    is_sum = node.type in nodes.OPERATIONS
    if _number(node) is None and node.type not in nodes.NUMBERS and is_number(node) and _is_quantity(node):
        if nodes.operator_of(around) not in ("+", "-") and not _may_be_reference(outline, node):
            for term, sign in product(["1", *unused], "-+"):
                yield [Patch(node, _operand(f"{text} {sign} {term}", node))]
        if is_sum and around.type not in nodes.OPERATIONS and nodes.operator_of(node) in ("+", "-"):
            yield from ([Patch(node, f"({text}) % {size}")] for size in sizes)
        if _is_listed(node) and not is_sum:
            yield [Patch(node, f"-{text}")]


def swapped(outline: Outline, node: "Node", is_number: IsNumber) -> Iterator[Change]:
    """Neighbours in a list, the two indices of a cell, or the sides of a difference."""
    parts = nodes.items(node)
    if node.type in nodes.SUBSCRIPTS and parts[0].type in nodes.SUBSCRIPTS:
        parts = [nodes.items(parts[0])[-1], parts[-1]]
    elif node.type not in _LISTS and not (node.type in nodes.OPERATIONS and nodes.operator_of(node) == "-"):
        return
    for one, other in pairwise(parts):
        is_fixed = any(re.match(r"(?:string|keyword|lambda)", part.type) for part in (one, other))
        is_alike = outline.is_python or node.type != "argument_list" or (is_number(one) and is_number(other))
        if text_of(one) != text_of(other) and is_alike and not is_fixed:
            yield [Patch(one, text_of(other)), Patch(other, text_of(one))]


def _number(node: "Node") -> int | None:
    """With its sign, which some grammars make a node of its own."""
    is_signed = node.type in nodes.NEGATIONS and nodes.items(node)[0].type in nodes.NUMBERS
    is_plain = node.type in nodes.NUMBERS and nodes.type_around(node) not in nodes.NEGATIONS
    text = text_of(node).replace(" ", "")
    return int(text) if (is_signed or is_plain) and re.fullmatch(r"-?\d{1,18}", text) else None


def _suits_any_type(outline: Outline, old: str, new: str) -> bool:
    """A program's own class may have `<` and no `<=`, and an edit that does not compile costs a build."""
    if old in nodes.ORDERINGS and outline.language != "C++":
        return True
    return {old, new} in ({"==", "!="}, {"++", "--"}) or (old, new) in ((">", "<"), ("+=", "="))


def _is_called(name: "Node") -> bool:
    calls = (around for around in nodes.ancestors(name) if around.type in nodes.CALLS)
    return text_of(name) in map(nodes.callee, calls)


def _may_be_reference(outline: Outline, argument: "Node") -> bool:
    call = argument.parent.parent if argument.parent and argument.parent.type == "argument_list" else None
    if call is None or outline.language != "C++":
        return False
    takes_reference = rf"\b{re.escape(nodes.callee(call))}\s*\([^()]*\b(?:int|long)\s*&"
    return nodes.callee(call) in ("tie", "swap") or bool(re.search(takes_reference, outline.source))


def _is_listed(node: "Node") -> bool:
    return nodes.type_around(node) in {"tuple", "list", "expression_list", "lambda", *nodes.INITIALISER_LISTS}


def _is_quantity(node: "Node") -> bool:
    """Whether it is read where a number may stand: as an index, an operand, an item or a value given."""
    if (around := node.parent) is None:
        return False
    outer = around.parent or around
    if around.type == "parenthesized_expression":
        return node.type in nodes.OPERATIONS and _is_quantity(around) and not nodes.operator_of(outer)
    if around.type in nodes.OPERATIONS:
        return nodes.operator_of(around) in _COMPARISONS | _ARITHMETIC
    if around.type in nodes.SUBSCRIPTS:
        return around.named_children[0] != node
    if around.type == "argument_list":
        return node.type not in nodes.CALLS or nodes.callee(outer) == "range"
    if around.type in {*_INDICES, "return_statement"} or _is_listed(node):
        return True
    is_given = node in (nodes.field(around, "right"), nodes.field(around, "value"))
    return is_given and around.type != "attribute" and "for" not in around.type


def _operand(text: str, old: "Node") -> str:
    """In brackets only where it would otherwise bind wrongly, so that a hint reads naturally."""
    around = old.parent or old
    return f"({text})" if around.type in nodes.NEGATIONS or nodes.operator_of(around) in _ARITHMETIC else text
