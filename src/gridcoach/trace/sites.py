"""What a recording can see of a source: its statements, its functions and its variables, all numbered.

A probe stands before and after each statement, at the start of each turn of a loop, and at both ends of each
function. Their numbers are all that the runtime knows of the source.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.subject import Subject
from gridcoach.trace.source.variables import Variable

if TYPE_CHECKING:
    from tree_sitter import Node

Moment = Literal["begin", "end", "turn", "enter", "leave"]
_OF_STATEMENTS: tuple[Moment, ...] = ("begin", "end", "turn")
_OF_FUNCTIONS: tuple[Moment, ...] = ("enter", "leave")
_CALLABLE = nodes.FUNCTIONS | nodes.LAMBDAS


@dataclass(frozen=True, eq=False)
class Function:
    number: int
    name: str
    node: "Node"
    body: "Node"

    @property
    def line(self) -> int:
        return nodes.line_of(self.node)


@dataclass(frozen=True, eq=False)
class Watched:
    number: int
    name: str
    function: Function | None
    """None for a global."""
    variable: Variable | None
    """None for `this`."""

    @property
    def line(self) -> int:
        return (
            nodes.line_of(self.variable.node) if self.variable else self.function.line if self.function else 0
        )

    @property
    def is_parameter(self) -> bool:
        if self.function is None:
            return False
        return self.variable is None or self.variable.node.start_byte < self.function.body.start_byte


class Sites:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.outline = subject, subject.outline
        found = (
            node for node in walk(self.outline.root) if node.type in _CALLABLE and self._has_a_frame(node)
        )
        self.functions = [
            Function(number, _name_of(node), node, nodes.field(node, "body") or node)
            for number, node in enumerate(found)
        ]
        self._by_node = {function.node.id: function for function in self.functions}
        self.holder: dict[Statement, Function | None] = dict(self._holders())
        """The function of each statement that has probes, or None at the top of a Python source."""
        self.watched = [Watched(number, *each) for number, each in enumerate(self._watched())]
        self._watched_as = {each.variable: each for each in self.watched}
        self._first_of_functions = 3 * len(self.outline.statements)
        self.probes = self._first_of_functions + 2 * len(self.functions)

    def probe(self, moment: Moment, site: Statement | Function) -> int:
        """A function that serves as a loop takes a turn when it is entered, and ends when it is left."""
        if isinstance(site, Function):
            return self._first_of_functions + 2 * site.number + (moment in ("leave", "end"))
        return 3 * site.number + _OF_STATEMENTS.index(moment)

    def meaning(self, probe: int) -> tuple[Moment, Statement | Function]:
        if probe < self._first_of_functions:
            return _OF_STATEMENTS[probe % 3], self.outline.statements[probe // 3]
        number, moment = divmod(probe - self._first_of_functions, 2)
        return _OF_FUNCTIONS[moment], self.functions[number]

    def parent(self, statement: Statement) -> Statement | None:
        """Within its own function, which a lambda's statements do not share with the one around them."""
        parent = statement.parent
        return parent if parent in self.holder and self.holder[parent] is self.holder.get(statement) else None

    def function_of(self, site: Statement | Function) -> Function | None:
        return site if isinstance(site, Function) else self.holder[site]

    def calls_itself_last(self, function: Function) -> bool:
        """Such a function is a loop by another name."""
        inside = self.reached(self.children(function))
        calls = [each for each in inside if function in self.callees(each)]
        return bool(calls) and all(
            self.holder[each] is function
            and each.kind in ("plain", "return")
            and text_of(each.node).count(f"{function.name}(") < 2
            and self._is_last(each)
            for each in calls
        )

    def _is_last(self, statement: Statement) -> bool:
        parent = self.parent(statement)
        siblings = self.children(parent or self.holder[statement])
        later = (
            each
            for each in siblings[siblings.index(statement) + 1 :]
            if each.node.parent == statement.node.parent
        )
        following = (
            next(later, None)
            if statement.node.parent and statement.node.parent.type != "if_statement"
            else None
        )
        if statement.kind == "return" or (following and following.kind == "return" and not following.calls):
            return True
        if following:
            return following.node.type == "break_statement" and any(map(self._is_last, statement.loops[:1]))
        return parent is None or (parent.kind != "loop" and self._is_last(parent))

    def is_recursive(self, function: Function | None) -> bool:
        return function in self._recursive

    @cached_property
    def _recursive(self) -> set[Function]:
        reached = {function: self.reached(self.children(function)) for function in self.functions}
        return {
            function
            for function, inside in reached.items()
            if any(function in self.callees(each) for each in inside)
        }

    def code_of(self, statement: Statement) -> str:
        """Its first line, as the learner wrote it."""
        line, code = (
            self.subject.lines[statement.line - 1],
            text_of(statement.node).partition("\n")[0].strip(),
        )
        return code if code in line else line.strip()

    def function_name(self, statement: Statement) -> str | None:
        holder = self.holder.get(statement)
        return holder.name if holder else None

    def children(self, site: Statement | Function | None) -> list[Statement]:
        return self._children.get(site, [])

    @cached_property
    def entry(self) -> list[Statement]:
        """The statements that the program starts with. Under a driver, any that nothing here calls may."""
        if self.outline.is_python and any(map(self.callees, top := self.children(None))):
            return top
        called = {function for statement in self.holder for function in self.callees(statement)}
        mains = [function for function in self.functions if function.name == "main"]
        starts = mains or [function for function in self.functions if function not in called]
        return [*self.children(None), *(each for function in starts for each in self.children(function))]

    def callees(self, statement: Statement) -> list[Function]:
        """Those that its head calls, or hands to something else that may."""
        return self._callees.get(statement, [])

    def reached(self, statements: Iterable[Statement]) -> set[Statement]:
        """These, all that is inside them, and all of the functions that they lead to."""
        found, pending = set(), list(statements)
        while pending:
            if (statement := pending.pop()) not in found:
                found.add(statement)
                pending += self.children(statement)
                pending += [each for function in self.callees(statement) for each in self.children(function)]
        return found

    @cached_property
    def indexed_as_grids(self) -> set[str]:
        """The last names of what takes two indexes, neither of which is a plain number."""
        cells = (
            node
            for node in walk(self.outline.root)
            if node.type in nodes.SUBSCRIPTS and node.named_children[0].type in nodes.SUBSCRIPTS
        )
        varying = (
            node
            for node in cells
            if not any(
                text_of(each.named_children[-1]).strip("[]-").isdigit()
                for each in (node, node.named_children[0])
            )
        )
        return {nodes.name_of(node.named_children[0].named_children[0]) for node in varying}

    def visible(self, statement: Statement) -> dict[str, Watched]:
        """By their names, at its end."""
        named = self.subject.variables.at(statement.node, statement.node.end_byte).items()
        return {name: self._watched_as[each] for name, each in named if each in self._watched_as}

    @cached_property
    def _children(self) -> dict[Statement | Function | None, list[Statement]]:
        found: dict[Statement | Function | None, list[Statement]] = {}
        for statement, function in self.holder.items():
            found.setdefault(self.parent(statement) or function, []).append(statement)
        return found

    @cached_property
    def _callees(self) -> dict[Statement, list[Function]]:
        values = {each.name for each in self.watched} - {
            function.name for function in self.functions if function.node.type in nodes.LAMBDAS
        }

        def callees(statement: Statement) -> list[Function]:
            calls = (call for call in statement.of(nodes.CALLS) if not self._calls_a_library(call))
            handed = (name for name in statement.of({"identifier"}) if not nodes.is_member_name(name))
            names = {*map(nodes.callee, calls), *set(map(text_of, handed)) - values}
            names -= statement.writes if statement.is_declaration else set()
            return [each for each in self.functions if each.name in names or _class_made_by(each) in names]

        return {statement: callees(statement) for statement in self.holder}

    def _calls_a_library(self, call: "Node") -> bool:
        """As `q.pop()` does, though the program has a plain function `pop` of its own."""
        methods = (each for each in self.functions if _is_method(each.node))
        return bool(nodes.receiver(call)) and all(each.name != nodes.callee(call) for each in methods)

    def _has_a_frame(self, node: "Node") -> bool:
        body, head = nodes.field(node, "body"), text_of(node).partition("(")[0].split()
        if body is None or body.type not in ("block", "compound_statement") or "constexpr" in head:
            return False
        if self.outline.is_python:
            # A generator is left and entered again at each `yield`.
            return "async" not in head and not any(each.type == "yield" for each in walk(body))
        if node.type in nodes.LAMBDAS:
            return self.outline.language == "C++"
        # What looks like a function inside another is a macro such as `FOR(i, n)`, with its block.
        return nodes.type_around(node) != "compound_statement"

    def _around(self, node: "Node") -> "Node | None":
        around = (each for each in nodes.ancestors(node) if each.type in _CALLABLE)
        return next((each for each in around if nodes.type_around(each) != "compound_statement"), None)

    def _holders(self) -> Iterator[tuple[Statement, Function | None]]:
        for statement in filter(self.outline.runs_code, self.outline.statements):
            around = self._around(statement.node)
            if around and around.id in self._by_node:
                yield statement, self._by_node[around.id]
            elif around is None and self.outline.is_python and not _is_in_a_class(statement.node):
                yield statement, None

    def _watched(self) -> list[tuple[str, Function | None, Variable | None]]:
        """Of two names for one object, the earlier here is the one that is shown."""
        found: list[tuple[str, Function | None, Variable | None]] = []
        for variable in self.subject.variables.all:
            scope = variable.scope
            around = scope if scope.type in _CALLABLE else self._around(scope)
            is_field = scope.type == "field_declaration_list" or variable.name.startswith("self.")
            if is_field or scope.type.endswith(("comprehension", "generator_expression")):
                continue
            if scope.type == "class_body":
                found += [(variable.name, None, variable)] if variable.is_static else []
            elif around is None or around.id in self._by_node:
                found.append((variable.name, self._by_node[around.id] if around else None, variable))
        if not self.outline.is_python:
            found += [("this", each, None) for each in self.functions if _has_this(each.node)]

        def order(each: tuple[str, Function | None, Variable | None]) -> tuple[bool, ...]:
            function = each[1]
            return Watched(0, *each).is_parameter, bool(function), bool(function and function.name != "main")

        return sorted(found, key=order)


def _name_of(function: "Node") -> str:
    if function.type in nodes.FUNCTIONS:
        return nodes.function_name(function)
    holder = function.parent
    names = nodes.declared(holder) if holder and holder.type == "init_declarator" else []
    return text_of(names[0]) if names else "lambda"


def _class_made_by(function: Function) -> str | None:
    owners = (node for node in nodes.ancestors(function.node) if node.type == "class_definition")
    return (
        next((text_of(nodes.field(node, "name")) for node in owners), None)
        if function.name == "__init__"
        else None
    )


def sets_nothing(statement: Statement) -> bool:
    """As `int x;` does."""
    return statement.is_declaration and not re.search("[=({]", text_of(statement.node))


def _is_in_a_class(node: "Node") -> bool:
    return any(
        each.type in ("class_definition", "class_body", "field_declaration_list")
        for each in nodes.ancestors(node)
    )


def _is_method(function: "Node") -> bool:
    return _is_in_a_class(function) or "::" in text_of(nodes.field(function, "declarator")).partition("(")[0]


def _has_this(function: "Node") -> bool:
    is_static = "static" in text_of(function).partition("(")[0].split()
    return function.type in nodes.FUNCTIONS and _is_method(function) and not is_static
