"""A source as a list of statements: where each stands, and the variables that it reads and writes.

A local variable is named `function.name`. Globals and fields go by their bare names.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gridcoach.follow import nodes
from gridcoach.run.syntax import parse, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

Kind = Literal["plain", "branch", "loop", "return", "jump"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["expression_statement", "delete_statement", *nodes.DECLARATIONS], "plain"),
    **dict.fromkeys(["if_statement", "elif_clause", "switch_statement"], "branch"),
    **dict.fromkeys(["for_statement", "while_statement", "do_statement", *nodes.FOR_EACH], "loop"),
    **dict.fromkeys(["break_statement", "continue_statement", "goto_statement"], "jump"),
    "return_statement": "return",
}
# Library calls that change their first argument. Any other call that stands alone changes its receiver.
_CHANGE_ARGUMENT = {"sort", "stable_sort", "reverse", "fill", "memset", "memcpy", "swap", "heappush"}
_PRINTING = {"print", "println", "printf", "write", "puts", "cout"}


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
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)

    @cached_property
    def line(self) -> int:
        return self.lines[0]

    @cached_property
    def lines(self) -> list[int]:
        named = {part.start_point[0] + 1 for part in self.parts if part.type in nodes.NAMES}
        return sorted({self.node.start_point[0] + 1, *named})

    @cached_property
    def calls(self) -> set[str]:
        return {nodes.callee(part) for part in self.of(nodes.CALLS | {"object_creation_expression"})}

    @cached_property
    def targets(self) -> list["Node"]:
        """The expressions that it assigns to, or changes by a call."""
        return [part for target in _targets(self) if target for part in nodes.unpacked(target)]

    @cached_property
    def ancestors(self) -> list["Statement"]:
        """From the nearest outwards."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @cached_property
    def loops(self) -> list["Statement"]:
        return [each for each in self.ancestors if each.kind == "loop"]

    @cached_property
    def whole(self) -> list["Statement"]:
        """Itself and all that is inside it."""
        return [self, *(each for child in self.children for each in child.whole)]

    @property
    def prints(self) -> bool:
        return any(text_of(name) in _PRINTING for name in self.of(nodes.NAMES))

    def of(self, types: Iterable[str]) -> list["Node"]:
        return [part for part in self.parts if part.type in types]


class Outline:
    def __init__(self, source: str, language: str) -> None:
        self.source, self.language = source, language
        self.root = parse(source, language)
        self.statements: list[Statement] = []
        self.functions: dict[str | None, list[Statement]] = {None: []}
        """Each function's statements. Those outside any function are under None."""
        self.parameters: dict[str | None, list[str]] = {}
        self._locals: dict[str | None, set[str]] = {}
        self._collect()
        for name, statements in self.functions.items():
            if name:
                self._locals[name] = self._declared_in(statements) | set(self.parameters[name])
        for statement in self.statements:
            self._resolve(statement)

    def variable(self, function: str | None, path: "Node") -> str:
        name = nodes.name_of(path)
        is_field = path.type != "identifier" or _is_member_name(path)
        return name if is_field or name not in self._locals.get(function, ()) else f"{function}.{name}"

    def earlier(self, statement: Statement) -> Iterator[Statement]:
        """What stands above it in its own block and in those around it, from the nearest."""
        for each in (statement, *statement.ancestors):
            siblings = each.parent.children if each.parent else self.functions[each.function]
            yield from (s for s in reversed(siblings) if s.number < each.number and s.parent is each.parent)
            if each.parent:
                yield each.parent

    def reached(self, statements: Iterable[Statement]) -> set[Statement]:
        """These statements, and those of the functions that they call, directly or not."""
        found, pending = set(), list(statements)
        while pending:
            if (statement := pending.pop()) not in found:
                found.add(statement)
                pending += [each for name in statement.calls for each in self.functions.get(name, ())]
        return found

    def callers(self, function: str | None) -> list[Statement]:
        return [each for each in self.statements if function in each.calls and each.function != function]

    def at(self, line: int) -> Statement | None:
        return next((each for each in reversed(self.statements) if line in each.lines), None)

    def function_at(self, line: int) -> str | None:
        functions = (node for node in walk(self.root) if node.type in nodes.FUNCTIONS)
        around = [each for each in functions if each.start_point[0] < line <= each.end_point[0] + 1]
        return nodes.function_name(around[-1]) if around else None

    def _collect(self) -> None:
        pending: list[tuple[Node, str | None, Statement | None]] = [(self.root, None, None)]
        while pending:
            node, function, owner = pending.pop()
            if node.type in nodes.FUNCTIONS and (body := nodes.field(node, "body")):
                function, owner, node = nodes.function_name(node), None, body
                self.functions.setdefault(function, [])
                self.parameters.setdefault(function, []).extend(nodes.parameters(body.parent or body))
            elif node.type in _KINDS and not _is_in_head(node):
                parent, owner = (
                    owner,
                    Statement(len(self.statements), _KINDS[node.type], node, function, owner),
                )
                self.statements.append(owner)
                self.functions[function].append(owner)
                if parent:
                    parent.children.append(owner)
            elif owner:
                owner.parts.append(node)
            pending += [(child, function, owner) for child in reversed(node.named_children)]

    def _declared_in(self, statements: list[Statement]) -> set[str]:
        if self.language != "Python":
            return {text_of(name) for each in statements for name in declared_by(each)}
        names = {
            text_of(target)
            for each in statements
            if each.kind == "loop" or each.of(nodes.ASSIGNMENTS)
            for target in each.targets
            if target.type == "identifier"
        }
        body = statements[0].node.parent if statements else None
        shared = (
            [n for n in walk(body) if n.type in ("global_statement", "nonlocal_statement")] if body else []
        )
        return names - {text_of(name) for each in shared for name in each.named_children}

    def _resolve(self, statement: Statement) -> None:
        function = statement.function
        overwritten = set()
        for target in statement.targets:
            container = nodes.indexed(target)[0]
            statement.writes.add(self.variable(function, container))
            if target.type in nodes.FIELDS:
                statement.writes.add(self.variable(function, nodes.indexed(target.named_children[0])[0]))
            elif target.type in nodes.NAMES and not _is_updated(target):
                overwritten.add(target.id)
        names = [part for part in statement.of(nodes.NAMES) if part.id not in overwritten]
        statement.reads = {self.variable(function, name) for name in names}


def declared_by(statement: Statement) -> list["Node"]:
    """The names that a statement of C, C++ or Java declares."""
    holders = [n for n in (statement.node, *statement.parts) if n.type in nodes.DECLARATIONS | nodes.FOR_EACH]
    declarators = [
        each
        for holder in holders
        for name in ("declarator", "name")
        for each in holder.children_by_field_name(name)
    ]
    return [name for declarator in declarators for name in nodes.declared(declarator)]


def _targets(statement: Statement) -> Iterator["Node | None"]:
    yield from declared_by(statement)
    if statement.kind == "loop":
        yield nodes.field(statement.node, "left")
    if statement.node.type == "delete_statement":
        yield from statement.node.named_children
    for part in statement.parts:
        if part.type in nodes.ASSIGNMENTS:
            yield nodes.field(part, "left", "name")
        elif part.type == "update_expression":
            yield part.named_children[0]
        elif part.type in nodes.CALLS and part.parent == statement.node and statement.kind == "plain":
            changes_argument = nodes.callee(part) in _CHANGE_ARGUMENT
            given = [each for each in nodes.arguments(part)[:1] if changes_argument]
            if given and given[0].type != "keyword_argument" and "->" not in text_of(given[0]):
                names = (node for node in walk(given[0]) if node.type in nodes.NAMES)
                yield given[0] if nodes.is_path(nodes.indexed(given[0])[0]) else next(names, None)
            yield nodes.receiver(part)


def _is_in_head(node: "Node") -> bool:
    """A loop's own declaration, as in `for (int i = 0; ...)`, is no statement."""
    around = node.parent.type if node.parent else ""
    in_head = around in ("condition_clause", "init_statement")
    return in_head or (around == "for_statement" and node.type in nodes.DECLARATIONS)


def _is_member_name(name: "Node") -> bool:
    return bool(name.parent and name.parent.type in nodes.FIELDS and name.parent.named_children[0] != name)


def _is_updated(target: "Node") -> bool:
    around = target.parent
    if around is None or around.type in nodes.FIELDS | nodes.CALLS | {"update_expression", "argument_list"}:
        return True
    return around.type in nodes.ASSIGNMENTS and nodes.operator_of(around) not in ("", "=")
