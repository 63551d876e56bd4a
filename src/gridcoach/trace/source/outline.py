"""A source as a list of statements: where each stands, and the names that it uses."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gridcoach.run.syntax import parse, text_of, walk
from gridcoach.trace.source import nodes

if TYPE_CHECKING:
    from tree_sitter import Node

Kind = Literal["plain", "branch", "loop", "return", "jump"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        ["expression_statement", "delete_statement", "pass_statement", *nodes.DECLARATIONS], "plain"
    ),
    **dict.fromkeys(["if_statement", "elif_clause", "switch_statement"], "branch"),
    **dict.fromkeys(["for_statement", "while_statement", "do_statement", *nodes.FOR_EACH], "loop"),
    **dict.fromkeys(["break_statement", "continue_statement", "goto_statement"], "jump"),
    "return_statement": "return",
}


@dataclass(eq=False)
class Statement:
    """For a branch or a loop, only its head: the statements of its body have it for their `parent`."""

    number: int
    kind: Kind
    node: "Node"
    function: str | None
    parent: "Statement | None"
    parts: list["Node"] = field(default_factory=list)
    """Its nodes, less those of the statements inside it."""
    children: list["Statement"] = field(default_factory=list)
    depth: int = 0

    @property
    def line(self) -> int:
        return nodes.line_of(self.node)

    @cached_property
    def names(self) -> set[str]:
        return set(map(text_of, self.of(nodes.NAMES)))

    @cached_property
    def calls(self) -> set[str]:
        return set(map(nodes.callee, self.of(nodes.CALLS)))

    @cached_property
    def targets(self) -> list["Node"]:
        """The expressions that it assigns to, and those on which it calls a method for its effect."""
        return [part for target in self._targets() if target for part in nodes.unpacked(target)]

    @cached_property
    def writes(self) -> set[str]:
        return {text_of(nodes.indexed(target)[0]) for target in self.targets}

    @cached_property
    def loops(self) -> list["Statement"]:
        """Those around it, from the nearest outwards."""
        if self.parent is None:
            return []
        return [self.parent, *self.parent.loops] if self.parent.kind == "loop" else self.parent.loops

    @cached_property
    def whole(self) -> list["Statement"]:
        """Itself and all that is inside it."""
        return [self, *(statement for child in self.children for statement in child.whole)]

    @property
    def labelled(self) -> "Node":
        """Its node, with the labels of a loop. Java lets nothing come between those and the loop."""
        node = self.node
        while self.kind == "loop" and node.parent and node.parent.type == "labeled_statement":
            node = node.parent
        return node

    @property
    def is_declaration(self) -> bool:
        return self.node.type in nodes.DECLARATIONS

    def of(self, types: Container[str]) -> list["Node"]:
        return [part for part in self.parts if part.type in types]

    def _targets(self) -> Iterator["Node | None"]:
        if self.is_declaration:
            for declarator in self.node.children_by_field_name("declarator"):
                yield from nodes.declared(declarator)
        elif self.node.type == "delete_statement":
            yield from self.node.named_children
        for part in self.parts:
            if part.type in nodes.ASSIGNMENTS:
                yield nodes.field(part, "left")
            elif part.type == "update_expression":
                yield part.named_children[0]
            elif part.type in nodes.CALLS and part.parent == self.node and self.kind == "plain":
                yield nodes.receiver(part)


class Outline:
    def __init__(self, source: str, language: str) -> None:
        self.source, self.language = source, language
        self.data = source.encode("utf-8", "surrogateescape")
        """What the nodes' offsets count in."""
        self.root = parse(source, language)
        self.statements: list[Statement] = []
        self.functions: dict[str | None, list[Statement]] = {None: []}
        """Each function's statements. Those outside any function are under None."""
        self._collect()
        self._by_node = {statement.node.id: statement for statement in self.statements}

    @property
    def is_python(self) -> bool:
        return self.language == "Python"

    @cached_property
    def uses(self) -> Mapping[str, list["Node"]]:
        """Each name, wherever it stands."""
        found = defaultdict(list)
        for node in walk(self.root):
            if node.type in {*nodes.NAMES, "type_identifier"}:
                found[text_of(node)].append(node)
        return found

    @cached_property
    def is_recursive(self) -> bool:
        """Whether a function calls itself, directly or not."""
        return any(
            name in each.calls for name, inside in self.functions.items() for each in self.reached(inside)
        )

    def beside(self, statement: Statement, reach: int = 8) -> list[Statement]:
        """It, and up to so many of its function's on either side, the nearest first."""
        near = self.statements[max(0, statement.number - reach) : statement.number + reach + 1]
        same = (other for other in near if other.function == statement.function)
        return sorted(same, key=lambda other: abs(other.number - statement.number))

    def ended(self, code: str) -> str:
        """As a whole statement."""
        return code if self.is_python else f"{code};"

    def statement_of(self, node: "Node") -> Statement | None:
        return self._by_node.get(node.id)

    def reached(self, statements: Iterable[Statement]) -> set[Statement]:
        """These statements, and those of the functions that they call, directly or not."""
        found, pending = set(), list(statements)
        while pending:
            if (statement := pending.pop()) not in found:
                found.add(statement)
                pending += [called for name in statement.calls for called in self.functions.get(name, ())]
        return found

    def function_at(self, line: int) -> str | None:
        functions = (node for node in walk(self.root) if node.type in nodes.FUNCTIONS)
        around = [node for node in functions if node.start_point[0] < line <= node.end_point[0] + 1]
        return nodes.function_name(around[-1]) if around else None

    def runs_code(self, statement: Statement) -> bool:
        """Whether other statements may be put beside it. A macro such as `FOR(i, n)` leaves a broken tree."""
        node = statement.node
        if self.is_python:
            return not node.has_error
        if node.type == "field_declaration" or (statement.function is None and statement.parent is None):
            return False
        body = nodes.field(node, "body") if statement.kind == "loop" else None
        has_error = any(child.has_error for child in node.children if child != body)
        if (has_error and statement.kind != "branch") or node.children[-1].is_missing:
            return False
        if (node.parent and node.parent.type in ("ERROR", "switch_rule")) or _ends_unparsed(node):
            return False
        function = next((around for around in nodes.ancestors(node) if around.type in nodes.FUNCTIONS), None)
        return "constexpr" not in text_of(function).partition("(")[0]

    def may_end(self, statement: Statement) -> bool:
        """Whether what follows it can be reached. Java refuses a statement that cannot."""
        node, is_java = statement.node, self.language == "Java"
        if is_java and statement.kind == "loop" and node.type != "enhanced_for_statement":
            breaks = (inner for inner in statement.whole if inner.node.type == "break_statement")
            is_left = any(inner.node.named_children or inner.loops[0] is statement for inner in breaks)
            return is_left or text_of(nodes.condition_of(node)) not in ("", "true")
        if is_java and statement.kind == "branch" and nodes.field(node, "alternative"):
            arms = filter(None, (nodes.field(node, name) for name in ("consequence", "alternative")))
            ends = ((nodes.items(arm) or [arm])[-1] if arm.type == "block" else arm for arm in arms)
            return any(end is None or self.may_end(end) for end in map(self.statement_of, ends))
        return statement.kind not in ("return", "jump")

    def indent_of(self, node: "Node") -> str | None:
        """None unless the node begins its line."""
        before = self.data[node.start_byte - node.start_point[1] : node.start_byte]
        return None if before.strip() else before.decode()

    def _collect(self) -> None:
        pending: list[tuple[Node, str | None, Statement | None]] = [(self.root, None, None)]
        while pending:
            node, function, owner = pending.pop()
            if node.type in nodes.FUNCTIONS and (body := nodes.field(node, "body")):
                function, owner, node = nodes.function_name(node), None, body
                self.functions.setdefault(function, [])
            elif node.type in _KINDS and not _is_in_head(node):
                statement = Statement(len(self.statements), _KINDS[node.type], node, function, owner)
                self.statements.append(statement)
                self.functions[function].append(statement)
                if owner:
                    owner.children.append(statement)
                    statement.depth = owner.depth + 1
                owner = statement
            elif owner:
                owner.parts.append(node)
            pending += [(child, function, owner) for child in reversed(node.named_children)]


def _ends_unparsed(node: "Node") -> bool:
    while node.children:
        node = node.children[-1]
    return node.is_missing


def _is_in_head(node: "Node") -> bool:
    """A loop's own declaration, as in `for (int i = 0; ...)`, is no statement."""
    around = nodes.type_around(node)
    in_head = around in ("condition_clause", "init_statement")
    return in_head or (around == "for_statement" and node.type in nodes.DECLARATIONS)
