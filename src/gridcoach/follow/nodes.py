"""The syntax trees of C, C++, Java and Python, seen alike. No two grammars use a type's name differently."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
LAMBDAS = {"lambda", "lambda_expression"}
BLOCKS = {"block", "compound_statement", "constructor_body"}
DECLARATIONS = {"declaration", "local_variable_declaration", "field_declaration"}
DECLARATORS = {"init_declarator", "variable_declarator"}
FOR_EACH = {"for_range_loop", "enhanced_for_statement"}
ASSIGNMENTS = {"assignment", "augmented_assignment", "assignment_expression", "named_expression"}
CALLS = {"call", "call_expression", "method_invocation"}
SUBSCRIPTS = {"subscript", "subscript_expression", "array_access"}
FIELDS = {"attribute", "field_expression", "field_access"}
NAMES = {"identifier", "field_identifier"}
NUMBERS = {"integer", "number_literal", "decimal_integer_literal"}
OPERATIONS = {"binary_expression", "comparison_operator", "binary_operator"}
TUPLES = {"tuple", "list", "pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"}
_WRAPPERS = {"parenthesized_expression", "pointer_expression", "cast_expression"}


def field(node: "Node", *names: str) -> "Node | None":
    return next(filter(None, map(node.child_by_field_name, names)), None)


def operator_of(node: "Node") -> str:
    return text_of(field(node, "operator", "operators"))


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


def arguments(call: "Node") -> list["Node"]:
    listed = field(call, "arguments")
    return listed.named_children if listed and listed.type == "argument_list" else []


def indexed(node: "Node") -> tuple["Node", int]:
    """What an expression takes an element of, and how many indices deep: (`a`, 2) for `&a[i][j]`."""
    depth = 0
    while True:
        if node.type in SUBSCRIPTS:
            inner, depth = field(node, "value", "argument", "array"), depth + 1
        elif node.type in CALLS and callee(node) in ("get", "at"):
            inner, depth = receiver(node), depth + 1
        elif node.type in _WRAPPERS:
            inner = node.named_children[-1]
        elif node.type in FIELDS and node.named_children[0].type in SUBSCRIPTS:
            inner = node.named_children[0]
        else:
            inner = None
        if inner is None:
            return node, depth
        node = inner


def is_path(node: "Node") -> bool:
    """Whether it is a name or a field of one, which a probe can evaluate with no effect."""
    while node.type in FIELDS:
        node = node.named_children[0]
    return node.type in ("identifier", "this")


def unpacked(target: "Node") -> Iterator["Node"]:
    if target.type in TUPLES:
        for part in target.named_children:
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


def function_name(function: "Node") -> str:
    head = field(function, "name") or _signature(function)
    return name_of(field(head, "declarator") or head) if head else ""


def parameters(function: "Node") -> list[str]:
    listed = field(_signature(function) or function, "parameters")
    return [text_of(name) for each in (listed.named_children if listed else []) for name in declared(each)]


def _signature(function: "Node") -> "Node | None":
    declarator = field(function, "declarator")
    inside = walk(declarator) if declarator else ()
    return next((node for node in inside if node.type == "function_declarator"), None)
