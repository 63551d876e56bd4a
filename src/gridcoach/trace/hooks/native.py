"""Record C and C++. Each variable gives the runtime its address and its type, for as long as it lives."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.hooks.compiled import CompiledRecording
from gridcoach.trace.instrumenter import UNOPTIMISED
from gridcoach.trace.sites import Function, Moment, Watched
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.rewriting import Wrap
from gridcoach.trace.source.variables import Variable, levels_of

if TYPE_CHECKING:
    from tree_sitter import Node

_STRUCTS = {"struct_specifier", "class_specifier"}
_ALLOCATORS = {"malloc": slice(1), "calloc": slice(2), "realloc": slice(1, 2)}
_DEEPEST_STRUCT = 3
# With streams that are not synchronised, `cout` keeps what it is given in a buffer of its own.
_FLUSHING = """
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM){}
#endif
"""
_FLUSH = "static const bool gridcoach_flushes = (gridcoach_flush = [] { std::cout.flush(); });"


class NativeRecording(CompiledRecording):
    native_flags = UNOPTIMISED

    def text(self) -> str:
        return super().text() + _FLUSHING.format(self.optional("flush", _FLUSH))

    def frame(self, function: Function) -> Wrap:
        parameters = (each for each in self.sites.watched if each.function is function and each.is_parameter)
        calling = f"GRIDCOACH_CALL({self.sites.probe('enter', function)})"
        return Wrap(f"{{{self._watching(parameters)}{calling}", function.body, "}")

    def beside(self, moment: Moment, statement: Statement) -> str:
        if moment == "turn":
            return self._watching(self._declared_in.get(statement.node.id, ()))
        if moment == "begin" or not statement.is_declaration or self._may_be_jumped_over(statement):
            return ""
        declared = self._declared_in.get(statement.node.id, [])
        return "".join(map(self._cleared, declared)) + self._watching(declared)

    def others(self) -> Iterator[Wrap]:
        for each in self.sites.watched:
            if each.function is None and each.variable and "extern" not in text_of(each.variable.declaration):
                yield Wrap("", each.variable.declaration, self._watching([each]))
        for node in walk(self.outline.root):
            if (
                node.type in _STRUCTS
                and (body := nodes.field(node, "body"))
                and self.outline.language == "C++"
            ):
                yield Wrap(self.optional(node.id, self._fields_method(node, body)), body.children[-1], "")
            yield from _counted(node)

    @cached_property
    def _declared_in(self) -> dict[int, list[Watched]]:
        """By the node of a declaration, or of the loop whose head holds it."""
        found: dict[int, list[Watched]] = {}
        for each in self.sites.watched:
            if variable := each.variable:
                is_in_head = variable.scope.type in ("for_statement", *nodes.FOR_EACH)
                found.setdefault((variable.scope if is_in_head else variable.declaration).id, []).append(each)
        return found

    def _may_be_jumped_over(self, declaration: Statement) -> bool:
        block, node = declaration.node.parent, declaration.node
        if block is None or block.type != "compound_statement":
            return True
        later = {each.type for each in block.children if each.start_byte > node.start_byte}
        function, before = self.sites.holder[declaration], self.outline.statements[: declaration.number]
        jumps = (
            each
            for each in before
            if each.node.type == "goto_statement" and self.sites.holder.get(each) is function
        )
        return "case_statement" in later or ("labeled_statement" in later and any(jumps))

    def _cleared(self, watched: Watched) -> str:
        """What an unset variable holds is noise, and would hide which part of an array is used."""
        variable, name = watched.variable, watched.name
        assert variable
        holder = variable.declaration
        is_set = any(
            each.type == "init_declarator"
            for each in nodes.ancestors(variable.node)
            if each.start_byte > holder.start_byte
        )
        is_used = sum(text_of(each) == name for each in walk(holder) if each.type == "identifier") > 1
        if is_set or is_used or re.search(r"\b(?:static|extern)\b|\(", text_of(holder)):
            return ""
        element = name + "[0]" * (len(variable.levels) - len(variable.levels.lstrip("[")))
        return self.optional((watched, "cleared"), f"GRIDCOACH_CLEAR({name}, {element})")

    def _watching(self, variables: Iterable[Watched]) -> str:
        def code(each: Watched) -> str:
            place, variable = each.name if each.variable else "(*this)", each.variable
            parts = (
                self._parts(place, _base_of(variable), _levels(variable))
                if variable
                else self._parts(place, None, "")
            )
            macro = "GRIDCOACH_LOCAL" if each.function else "GRIDCOACH_GLOBAL"
            return f"{macro}({each.number}, {place}, {', '.join(parts)})"

        return "".join(self.optional(each, code(each)) for each in variables)

    def _parts(
        self, value: str, base: "Node | None", levels: str, field: str = "0, 0", depth: int = 0
    ) -> list[str]:
        """As `runtime.h` describes them. C has no templates, and none takes an array whose length varies."""

        def part(kind: str) -> str:
            return f"{{{kind}, sizeof({value}), {field}, 0}}"

        if levels == "*" and (text_of(base) in ("void", "FILE") or depth == _DEEPEST_STRUCT):
            return [part("'?'")]
        if levels:
            return [part(f"'{levels[0]}'"), *self._parts(f"{value}[0]", base, levels[1:], depth=depth)]
        if self.outline.language == "C++":
            kind = f"__typeof__({value})"
            return [f"{{'v', sizeof({value}), __is_class({kind}), 0, gridcoach::put_at<{kind}>}}"]
        if base and base.type not in _STRUCTS and text_of(base) in self._typedefs:
            return self._parts(value, *self._typedefs[text_of(base)], field, depth)
        if not (body := self._body_of(base)):
            return [part(f"GRIDCOACH_KIND({value})")]
        parts = [part("'{'")]
        for member in _members(body):
            word, is_bits = text_of(member), ":" in text_of(holder := _declaration_of(member))
            place = f'__builtin_offsetof(__typeof__({value}), {word}), "{word}"'
            inner = nodes.field(holder, "type"), levels_of(member, holder), place, depth + 1
            if inner[1] == "*" and self._body_of(inner[0]) == body:
                parts.append(f"{{'^', sizeof(void *), {place}, 0}}")
            elif not is_bits:
                parts += self._parts(f"{value}.{word}", *inner)
        return [*parts, "{'}'}"]

    def _body_of(self, base: "Node | None") -> "Node | None":
        """That of the struct which a type is, by its own name or another."""
        if base and base.type in _STRUCTS:
            return nodes.field(base, "body") or self._structs.get(text_of(nodes.field(base, "name")))
        other, levels = self._typedefs.get(text_of(base), (None, ""))
        return self._body_of(other) if other and other.type in _STRUCTS and not levels else None

    @cached_property
    def _structs(self) -> dict[str, "Node"]:
        structs = (node for node in walk(self.outline.root) if node.type in _STRUCTS)
        return {
            text_of(nodes.field(node, "name")): body
            for node in structs
            if (body := nodes.field(node, "body"))
        }

    @cached_property
    def _typedefs(self) -> dict[str, tuple["Node | None", str]]:
        return {
            text_of(name): (nodes.field(node, "type"), levels_of(name, node))
            for node in walk(self.outline.root)
            if node.type == "type_definition"
            for declarator in node.children_by_field_name("declarator")
            for name in [each for each in walk(declarator) if each.type == "type_identifier"][:1]
        }

    def _fields_method(self, struct: "Node", body: "Node") -> str:
        clauses = (child for child in struct.children if child.type == "base_class_clause")
        bases = (text_of(each) for clause in clauses for each in clause.named_children)
        inherited = "".join(f"{base}::gridcoach_fields();" for base in bases if base in self._structs)
        own = "".join(f'gridcoach::field("{name}", {name});' for name in map(text_of, _members(body)))
        return f"public: void gridcoach_fields() const {{{inherited}{own}}}"


def _base_of(variable: Variable) -> "Node | None":
    return nodes.field(variable.declaration, "type")


def _levels(variable: Variable) -> str:
    """A parameter that is written as an array is a pointer, unless it is a reference to one."""
    is_reference = re.search(r"\(\s*&", text_of(variable.declaration))
    return levels_of(variable.node, variable.declaration) if is_reference else variable.levels


def _declaration_of(member: "Node") -> "Node":
    return next(node for node in nodes.ancestors(member) if node.type == "field_declaration")


def _members(body: "Node") -> Iterator["Node"]:
    for holder in body.named_children:
        if holder.type == "field_declaration" and not re.match(r"\s*(?:inline\s+)?static\b", text_of(holder)):
            for declarator in holder.children_by_field_name("declarator"):
                if all(each.type != "function_declarator" for each in walk(declarator)):
                    yield from nodes.declared(declarator)


def _counted(node: "Node") -> Iterator[Wrap]:
    """The runtime learns how far a pointer reaches from the allocation that gave it."""
    if node.type == "new_expression" and (size := nodes.field(node, "declarator")) and size.named_children:
        yield from (
            Wrap("gridcoach::made(", node, ")"),
            Wrap("gridcoach_count(", size.named_children[0], ")"),
        )
    elif node.type == "call_expression" and (
        sizes := _ALLOCATORS.get(text_of(nodes.field(node, "function")))
    ):
        yield Wrap("gridcoach_made(", node, ", 1)")
        yield from (
            Wrap("gridcoach_count(", each, ")") for each in nodes.items(node.named_children[-1])[sizes]
        )
