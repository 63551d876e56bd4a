"""The variables of a source: their types, as far as the text tells, and where each can be named."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline

if TYPE_CHECKING:
    from tree_sitter import Node

_NUMBER_TYPE = re.compile(
    r"(?:(?:unsigned|signed|long|short|int|char|bool|boolean|byte|ll|size_t|u?int\d+_t) ?)+"
)
_CONSTANT = {"const", "constexpr", "final"}
_ARITHMETIC = {"", "+", "-", "*", "/", "//", "%", "**"}
_COUNTS = {"size", "length", "abs", "min", "max", "first", "second", "nextInt", "parseInt"}
_COLLECTIONS = {"range", "list", "set", "deque", "tuple"}
_NO_NUMBERS = _COLLECTIONS | {"map", "input", "split", "zip", "sorted", "deepcopy", "print", "enumerate"}
_BINDINGS = {"assignment", "augmented_assignment", "for_statement", "for_in_clause", "named_expression"}
_OWN_SCOPES = nodes.LAMBDAS | {"list_comprehension", "set_comprehension", "dictionary_comprehension"}
_SCOPES = nodes.FUNCTIONS | _OWN_SCOPES | {"generator_expression"}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    base: str
    """The declared type of a value or of its elements. In Python it is "int" or "", by how it is used."""
    levels: str
    """One character for each index that it takes: `[` for an array of known length, and `*` for any other."""
    node: "Node"
    """Its name, where it is declared or first given a value."""
    scope: "Node"
    ready: int = 0
    """The offset from which it has a value."""
    is_constant: bool = False

    @property
    def type(self) -> tuple[str, int]:
        return self.base, len(self.levels)

    @property
    def holds_numbers(self) -> bool:
        return bool(_NUMBER_TYPE.fullmatch(self.base))

    @property
    def is_number(self) -> bool:
        return self.holds_numbers and not self.levels

    @property
    def declaration(self) -> "Node":
        """The statement, member or parameter that declares it. In Python, the whole source."""
        holders = nodes.DECLARATIONS | nodes.PARAMETERS | nodes.FOR_EACH
        return next((node for node in nodes.ancestors(self.node) if node.type in holders), self.scope)

    @property
    def is_static(self) -> bool:
        return _is_static(self.declaration)


class Variables:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.all = list(self._assigned() if outline.is_python else self._declared())

    def at(self, node: "Node", offset: int | None = None) -> dict[str, Variable]:
        """Those that can be named where the node stands, or at an offset in the same block."""
        around = {scope.id: depth for depth, scope in enumerate(nodes.ancestors(node))}
        offset = node.start_byte if offset is None else offset
        found = [variable for variable in self.all if variable.scope.id in around]
        found.sort(key=lambda variable: -around[variable.scope.id])
        return {variable.name: variable for variable in found if self._is_ready(variable, node, offset)}

    def is_number(self, node: "Node", visible: Mapping[str, Variable]) -> bool:
        """Whether an expression may be one. Where types are declared, only if the text shows that it is."""
        if node.type in nodes.NUMBERS:
            return True
        if node.type in nodes.OPERATIONS | nodes.NEGATIONS | {"parenthesized_expression"}:
            return nodes.operator_of(node) in _ARITHMETIC and all(
                self.is_number(part, visible) for part in nodes.items(node)
            )
        if node.type in nodes.FIELDS | nodes.CALLS:
            name = nodes.callee(node) if node.type in nodes.CALLS else nodes.name_of(node)
            return (
                name in _COUNTS
                or any(member.is_number for member in self.members if member.name == name)
                or (self._outline.is_python and name not in _NO_NUMBERS)
            )
        container, depth = nodes.indexed(node)
        variable = visible.get(text_of(container)) if node.type in nodes.SUBSCRIPTS | {"identifier"} else None
        if variable is None or "bool" in variable.base:
            return False
        inner = re.fullmatch(r"((?:(?:std::)?(?:vector|deque) ?< ?)+)(?:int|long long)[ >]+", variable.base)
        levels = len(variable.levels) + (inner[1].count("<") if inner else 0)
        return depth == levels and (
            variable.holds_numbers or bool(inner) or (self._outline.is_python and depth > 0)
        )

    @cached_property
    def members(self) -> list[Variable]:
        own = (replace(each, name=each.name[5:]) for each in self.all if each.name.startswith("self."))
        return [*own, *(variable for variable in self.all if variable.scope.type in nodes.CLASS_BODIES)]

    @cached_property
    def unused(self) -> list[Variable]:
        """Those whose name stands only once in their scope."""

        def uses(variable: Variable) -> int:
            span = range(*variable.scope.byte_range)
            return sum(use.start_byte in span for use in self._outline.uses[variable.name])

        return [variable for variable in self.all if uses(variable) == 1 and variable.name[0] != "_"]

    def _is_ready(self, variable: Variable, node: "Node", offset: int) -> bool:
        if self._outline.is_python:
            return True
        if variable.scope.type not in nodes.CLASS_BODIES:
            return variable.ready <= offset
        # A member that is not static is there only in the methods of its own class that are not either.
        member = next(around for around in (node, *nodes.ancestors(node)) if around.parent == variable.scope)
        holder = next(around for around in nodes.ancestors(variable.node) if around.parent == variable.scope)
        return _is_static(holder) or (member.type in nodes.FUNCTIONS and not _is_static(member))

    def _declared(self) -> Iterator[Variable]:
        for holder in walk(self._outline.root):
            if holder.type not in nodes.DECLARATIONS | nodes.PARAMETERS | nodes.FOR_EACH:
                continue
            base = " ".join(text_of(nodes.field(holder, "type")).split())
            declarators = holder.children_by_field_name("declarator") or holder.children_by_field_name("name")
            for name in (name for declarator in declarators for name in nodes.declared(declarator)):
                around = [node for node in nodes.ancestors(name) if holder.start_byte < node.start_byte]
                kinds = [node.type for node in around]
                # `vector<int> row(n);` reads as a function's declaration, which only stands outside one.
                scope = _scope_of(holder)
                if scope is None or (
                    "function_declarator" in kinds
                    and scope.type not in nodes.BLOCKS
                    and not self._is_a_global_container(name, base, scope)
                ):
                    continue
                levels = levels_of(name, holder)
                if holder.type in nodes.PARAMETERS and levels:
                    levels = "*" + levels[1:]
                dimensions = base + text_of(nodes.field(name.parent or name, "dimensions"))
                levels += "*" * dimensions.count("[") if self._outline.language == "Java" else ""
                element = (
                    "auto" if "structured_binding_declarator" in kinds else base.replace("[]", "").strip()
                )
                ready = nodes.field(holder, "right", "value") or (around or [name])[-1]
                words = text_of(holder)[: declarators[0].start_byte - holder.start_byte].split()
                yield Variable(
                    text_of(name), element, levels, name, scope, ready.end_byte, bool(_CONSTANT & set(words))
                )

    def _is_a_global_container(self, name: "Node", base: str, scope: "Node") -> bool:
        is_called = any(
            nodes.type_around(use) == "call_expression" for use in self._outline.uses[text_of(name)]
        )
        declarators = (
            use
            for use in self._outline.uses[text_of(name)]
            if nodes.type_around(use) == "function_declarator"
        )
        return scope == self._outline.root and "<" in base and not is_called and len(list(declarators)) == 1

    def _assigned(self) -> Iterator[Variable]:
        """A name is taken for a number unless it is indexed, called, iterated over or given a collection."""
        root, depths, others = self._outline.root, Counter[str](), set()
        for node in walk(root):
            if node.type in nodes.SUBSCRIPTS:
                name, depth = nodes.indexed(node)
                depths[text_of(name)] = max(depth, depths[text_of(name)])
            others.add(text_of(_used_as_collection(node)))
        seen = set()
        for name, scope in _bindings(root):
            word = text_of(name)
            if (word, scope.id) not in seen:
                seen.add((word, scope.id))
                base = "" if depths[word] or word in others else "int"
                yield Variable(word, base, "*" * depths[word], name, scope)


def levels_of(name: "Node", holder: "Node") -> str:
    """As in `Variable.levels`, for a name that this declaration introduces."""
    kinds = (node.type for node in nodes.ancestors(name) if holder.start_byte < node.start_byte)
    return "".join({"array_declarator": "[", "pointer_declarator": "*"}.get(kind, "") for kind in kinds)


def _is_static(member: "Node") -> bool:
    return "static" in re.split(r"[(={;]", text_of(member))[0].split()


def _scope_of(holder: "Node") -> "Node | None":
    if holder.type in nodes.FOR_EACH:
        return holder
    if holder.type not in nodes.PARAMETERS:
        return next((node for node in nodes.ancestors(holder) if not node.type.startswith("preproc")), None)
    owners = nodes.FUNCTIONS | nodes.LAMBDAS | nodes.DECLARATIONS
    owner = next((node for node in nodes.ancestors(holder) if node.type in owners), None)
    return owner if owner and owner.type not in nodes.DECLARATIONS else None


def _used_as_collection(node: "Node") -> "Node | None":
    if node.type in ("attribute", "call"):
        is_len = text_of(nodes.field(node, "function")) == "len"
        return node.named_children[-1].named_child(0) if is_len else node.named_children[0]
    if node.type in ("for_statement", "for_in_clause"):
        return nodes.field(node, "right")
    if node.type == "comparison_operator" and nodes.operator_of(node) in ("in", "not in"):
        return node.named_children[-1]
    value = nodes.field(node, "right") if node.type == "assignment" else None
    return nodes.field(node, "left") if value and re.match(r"[\[{]|set\(|list\(", text_of(value)) else None


def _bindings(root: "Node") -> Iterator[tuple["Node", "Node"]]:
    """Each name that Python code binds, with the function, comprehension or module that it belongs to."""
    shared: set[tuple[str, int]] = set()
    for node in walk(root):
        if node.type in ("parameters", "lambda_parameters"):
            names = [name for parameter in nodes.items(node) for name in nodes.declared(parameter)]
        elif node.type in _BINDINGS:
            names = list(nodes.unpacked(nodes.field(node, "left", "name") or node))
        elif node.type in ("global_statement", "nonlocal_statement"):
            names = node.named_children
        else:
            continue
        scope = next((around for around in nodes.ancestors(node) if around.type in _SCOPES), root)
        for name in names:
            if node.type in ("global_statement", "nonlocal_statement"):
                shared.add((text_of(name), scope.id))
            if node.type == "global_statement" or text_of(name).startswith("self."):
                if name.type in ("identifier", "attribute"):
                    yield name, root
            elif name.type == "identifier" and (text_of(name), scope.id) not in shared:
                yield name, scope
