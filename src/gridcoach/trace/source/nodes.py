"""The syntax trees of C, C++, Java and Python, seen alike. No two grammars use a type's name differently."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
LAMBDAS = {"lambda", "lambda_expression"}
BLOCKS = {"block", "compound_statement", "constructor_body", "module"}
CLASS_BODIES = {"class_body", "field_declaration_list"}
DECLARATIONS = {"declaration", "local_variable_declaration", "field_declaration"}
PARAMETERS = {"parameter_declaration", "optional_parameter_declaration", "formal_parameter"}
FOR_EACH = {"for_range_loop", "enhanced_for_statement"}
ASSIGNMENTS = {"assignment", "augmented_assignment", "assignment_expression"}
CALLS = {"call", "call_expression", "method_invocation"}
SUBSCRIPTS = {"subscript", "subscript_expression", "array_access"}
FIELDS = {"attribute", "field_expression", "field_access"}
NAMES = {"identifier", "field_identifier"}
NUMBERS = {"integer", "number_literal", "decimal_integer_literal"}
OPERATIONS = {"binary_expression", "comparison_operator", "binary_operator", "boolean_operator"}
ORDERINGS = {"<", "<=", ">", ">="}
NEGATIONS = {"unary_expression", "unary_operator", "not_operator"}
TARGET_LISTS = {"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"}
INITIALISER_LISTS = {"initializer_list", "array_initializer"}
_WRAPPERS = {"parenthesized_expression", "pointer_expression", "cast_expression"}


def field(node: "Node", *names: str) -> "Node | None":
    return next(filter(None, map(node.child_by_field_name, names)), None)


def items(node: "Node") -> list["Node"]:
    """Its named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]


def ancestors(node: "Node") -> Iterator["Node"]:
    while node.parent:
        yield (node := node.parent)


def line_of(node: "Node") -> int:
    return node.start_point[0] + 1


def operator_of(node: "Node") -> str:
    return text_of(field(node, "operator", "operators"))


def type_around(node: "Node") -> str:
    return node.parent.type if node.parent else ""


def name_of(path: "Node | None") -> str:
    """The last name of a path: `rows` in `self.rows`."""
    while path and path.type not in NAMES and (inner := field(path, "attribute", "field", "name")):
        path = inner
    return text_of(path)


def callee(call: "Node") -> str:
    return name_of(field(call, "function", "name", "type"))


def receiver(call: "Node") -> "Node | None":
    function = field(call, "function") or call
    return field(function, "object", "argument") if function.type in FIELDS | CALLS else None


def indexed(node: "Node") -> tuple["Node", int]:
    """What an expression takes an element of, and how many indices deep: (`a`, 2) for `&a[i][j].x`."""
    depth = 0
    while True:
        if node.type in SUBSCRIPTS:
            inner, depth = field(node, "value", "argument", "array"), depth + 1
        elif node.type in CALLS and callee(node) in ("get", "at"):
            inner, depth = receiver(node), depth + 1
        elif node.type in _WRAPPERS and node.named_children:
            inner = node.named_children[-1]
        elif node.type in FIELDS and text_of(node.named_children[0]) not in ("self", "this"):
            inner = node.named_children[0]
        else:
            inner = None
        if inner is None:
            return node, depth
        node = inner


def unpacked(target: "Node") -> Iterator["Node"]:
    if target.type in TARGET_LISTS:
        for part in items(target):
            yield from unpacked(part)
    else:
        yield target


def declared(declarator: "Node") -> list["Node"]:
    """The names that a declarator or a parameter introduces."""
    while declarator.type not in NAMES:
        if declarator.type == "structured_binding_declarator":
            return declarator.named_children
        inner = field(declarator, "declarator", "name") or next(iter(declarator.named_children), None)
        if inner is None:
            return []
        declarator = inner
    return [declarator]


def condition_of(statement: "Node") -> "Node | None":
    """Without the brackets that the statement itself needs."""
    condition = field(statement, "condition")
    if condition and condition.type in ("condition_clause", "parenthesized_expression") and items(condition):
        return items(condition)[-1]
    return condition


def function_name(function: "Node") -> str:
    declarator = field(function, "declarator")
    inside = walk(declarator) if declarator else ()
    head = field(function, "name") or next(
        (node for node in inside if node.type == "function_declarator"), None
    )
    return name_of(field(head, "declarator") or head) if head else ""


def is_member_name(name: "Node") -> bool:
    """Whether it stands after a dot, or is a keyword's name, and so is no variable."""
    around = name.parent
    if around and around.type in FIELDS:
        return around.named_children[0] != name
    return bool(
        around and around.type in ("keyword_argument", "method_invocation") and field(around, "name") == name
    )


def always_leaves(node: "Node | None") -> bool:
    if node and node.type in BLOCKS | {"else_clause"}:
        return any(map(always_leaves, items(node)))
    if node and node.type == "if_statement":
        return always_leaves(field(node, "consequence")) and always_leaves(field(node, "alternative"))
    return node is not None and node.type.removesuffix("_statement") in (
        "return",
        "break",
        "continue",
        "goto",
    )
