"""Edits that put in what learners most often leave out: a test, a term, a call or a mark."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

from gridcoach.locate.edits.expressions import Change, IsNumber
from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Patch
from gridcoach.trace.source.variables import Variable, Variables

if TYPE_CHECKING:
    from tree_sitter import Node

_JOINTS = ("&&", "||", "and", "or")
_CELL_WORDS = ("true", "false", "'.'", '"."')
# Each multiplies the edits of every statement, and the nearest few are nearly always the ones meant.
_MOST_CELLS, _MOST_VALUES, _MOST_GRIDS = 2, 3, 3


def cell_values(outline: Outline) -> dict[str, list[str]]:
    """For each array, the constants that the source gives its cells or compares them with."""
    found: dict[str, dict[str, None]] = {}
    for node in walk(outline.root):
        parts = nodes.items(node) if node.type in nodes.OPERATIONS | nodes.ASSIGNMENTS else []
        is_cell = len(parts) == 2 and parts[0].type in nodes.SUBSCRIPTS
        if is_cell and nodes.operator_of(node) in ("", "=", "==", "!="):
            value = text_of(parts[1])
            if value.lstrip("-").isdecimal() or value.isupper() or value.lower() in _CELL_WORDS:
                found.setdefault(text_of(nodes.indexed(parts[0])[0]), {})[value] = None
    return {name: list(values) for name, values in found.items()}


def tests(
    outline: Outline, variables: Variables, values: Mapping[str, list[str]], statement: Statement
) -> Iterator[Change]:
    """A statement runs, or is skipped, only if a cell that is used nearby is, or is not, something."""
    node, condition, is_python = statement.node, nodes.condition_of(statement.node), outline.is_python
    shares_line = outline.indent_of(node) is None or (node.next_sibling and node.next_sibling.type == ";")
    is_simple = statement.kind == "plain" and not statement.is_declaration and not (is_python and shares_line)
    if node.type != "if_statement" and not is_simple:
        return
    visible = variables.at(node)
    used = islice(_cells(_neighbourhood(outline, statement), visible.keys()), _MOST_CELLS)
    cells = {text_of(cell): variables.is_number(cell, visible) for cell in used}
    skips = any(inner.kind in ("jump", "return") for inner in statement.children[:1])
    joints = (("and", "or") if is_python else ("&&", "||"))[: 1 + skips]
    for text, is_number in (cells or (_scanned_cells(statement, visible) if condition else {})).items():
        known = list(dict.fromkeys([*(["0"] if is_number else []), *values.get(text.partition("[")[0], ())]))[
            :_MOST_VALUES
        ]
        named = [value for value in known if value in visible or not value.isupper()]
        alike = [f"{text} {sign} {value}" for sign in ("!=", "==") for value in named]
        for test in [f"{text} > 0", *alike] if is_number else alike:
            if condition:
                yield from ([Patch(condition, f"({text_of(condition)}) {joint} {test}")] for joint in joints)
            elif nodes.type_around(node) in nodes.BLOCKS:
                yield [Patch(node, (f"if {test}: " if is_python else f"if ({test}) ") + text_of(node))]


def markings(
    outline: Outline, variables: Variables, values: Mapping[str, list[str]], statement: Statement
) -> Iterator[Change]:
    """A cell is marked once it has been tested, or as its place is handed on by a push or a call."""
    if statement.kind != "plain":
        return
    visible, test = variables.at(statement.node), statement.parent
    is_first = test and test.kind == "branch" and test.children[0] is statement
    tested = islice(_cells([test] if test and is_first else [], visible.keys()), _MOST_CELLS)
    cells = [(text_of(nodes.indexed(cell)[0]), text_of(cell)) for cell in tested]
    pairs = (
        f"[{text_of(one)}][{text_of(other)}]"
        for listed in statement.of({"tuple", "list", "argument_list", *nodes.INITIALISER_LISTS})
        for one, other in pairwise(nodes.items(listed))
        if statement.calls and variables.is_number(one, visible) and variables.is_number(other, visible)
    )
    near = {name for other in outline.reached(outline.functions[statement.function]) for name in other.names}
    grids = [
        name
        for name, variable in visible.items()
        if len(variable.levels) == 2 and name in near and not variable.is_constant
        if variable.holds_numbers or outline.is_python
    ]
    cells += [(grid, grid + index) for index, grid in product(islice(pairs, 1), grids[-_MOST_GRIDS:])]
    for grid, cell in (pair for pair in cells if pair[0] in grids):
        known = [value for value in values.get(grid, ()) if not value.isupper()]
        plain = ["true"] if visible[grid].base == "boolean" else ["1", "0"]
        for value in islice(dict.fromkeys([*known, *plain]), _MOST_VALUES):
            yield [Patch(statement.node, outline.ended(f"{cell} = {value}"), "before")]


def wrapping(node: "Node", is_number: IsNumber, sizes: Sequence[str]) -> Iterator[Change]:
    """An index or a factor is taken modulo the size."""
    around = node.parent or node
    is_index = (
        around.type in {*nodes.SUBSCRIPTS, "subscript_argument_list"} and around.named_children[-1] == node
    )
    is_factor = around.type == "parenthesized_expression" or nodes.operator_of(around) == "*"
    if node.type == "identifier" and (is_index or is_factor) and is_number(node):
        form = "({} % {})" if around.type in nodes.OPERATIONS else "{} % {}"
        yield from (
            [Patch(node, form.format(text_of(node), size))] for size in sizes if size != text_of(node)
        )


def clauses(
    node: "Node", visible: Mapping[str, Variable], near: Sequence[str], is_python: bool
) -> Iterator[Change]:
    """A bound that is tested for the row is tested for the column too."""
    is_bound = node.type in nodes.OPERATIONS and nodes.operator_of(node) in {*nodes.ORDERINGS, "=="}
    operands = nodes.items(node) if is_bound else []
    name = next((text_of(part) for part in operands if part.type == "identifier"), "")
    if name not in visible or any(part.type in nodes.SUBSCRIPTS | nodes.CALLS for part in operands):
        return
    whole = next(around for around in nodes.ancestors(node) if nodes.operator_of(around) not in _JOINTS)
    joint, row = nodes.operator_of(node.parent or node), visible[name]
    if joint not in _JOINTS:
        joint = "and" if is_python else "&&"
    for column in filter(None, map(visible.get, near)) if whole.type != "for_statement" else ():
        is_beside = abs(nodes.line_of(column.node) - nodes.line_of(row.node)) <= 1
        clause = re.sub(rf"\b{re.escape(name)}\b", column.name, text_of(node))
        is_new = column.name not in map(text_of, operands) and clause not in text_of(whole)
        if column.type == row.type and column.is_number and is_beside and is_new:
            yield [Patch(node, f"{clause} {joint} {text_of(node)}")]


def terms(node: "Node", statement: Statement, usual: Sequence[str]) -> Iterator[Change]:
    """A sum lacks a name that is `usual` in its slot. An index may lack the counter of a loop around it."""
    if node.type in nodes.OPERATIONS and nodes.operator_of(node) in ("+", "-"):
        is_index = nodes.type_around(node) in {*nodes.SUBSCRIPTS, "subscript_argument_list"}
        is_whole = nodes.type_around(node) not in nodes.OPERATIONS
        names = [*(_counters(statement) if is_index else ()), *(usual if is_whole else ())]
        lacking = [name for name in dict.fromkeys(names) if name not in map(text_of, walk(node))]
        for name, sign in product(lacking[:_MOST_VALUES], "+-"):
            yield [Patch(node, f"{text_of(node)} {sign} {name}")]


def calls(outline: Outline, uncalled: Iterable["Node"], statement: Statement) -> Iterator[Change]:
    """A function that nothing calls is called after a statement."""
    node = statement.node
    if (
        nodes.type_around(node) in nodes.BLOCKS
        and not nodes.always_leaves(node)
        and len(statement.loops) <= 1
    ):
        for name in uncalled:
            is_known = name.start_byte < node.start_byte or outline.language in ("Java", "Python")
            if is_known and text_of(name) != statement.function:
                yield [Patch(node, outline.ended(f"{text_of(name)}()"), "after")]


def uncalled(outline: Outline) -> list["Node"]:
    """The names, standing nowhere else, of functions that take no argument and give no value."""
    declared = re.findall(r"\b(?:void|def)\s+(\w+) *\((?:void)?\)", outline.source)
    return [uses[0] for name in declared if name != "main" and len(uses := outline.uses[name]) == 1]


def _counters(statement: Statement) -> list[str]:
    """Those of the two nearest loops around it, the inner first."""
    loops = (loop for loop in statement.loops[:2] if loop.node.type == "for_statement")
    return [text_of(name) for loop in loops for name in loop.of({"identifier"})[:1]]


def _scanned_cells(statement: Statement, visible: Mapping[str, Variable]) -> dict[str, bool]:
    """The cell that the two loops around it have come to, in the first grids. Each holds a number."""
    grids = [name for name, grid in visible.items() if grid.type in (("int", 2), ("", 2))][:_MOST_CELLS]
    index = "".join(f"[{counter}]" for counter in reversed(_counters(statement)))
    return {name + index: True for name in grids if index.count("[") == 2}


def _neighbourhood(outline: Outline, statement: Statement) -> list[Statement]:
    """What it begins with, and then the rest of the same loop or function, the nearest first."""
    return [
        *statement.whole[:3],
        *(other for other in outline.beside(statement, 16) if other.loops == statement.loops),
    ]


def _cells(statements: list[Statement], names: Iterable[str]) -> Iterator["Node"]:
    """Those with two indices, all of whose names are known."""
    seen, known = set(), set(names)
    for cell in (part for statement in statements for part in statement.of(nodes.SUBSCRIPTS)):
        words = {text_of(name) for name in walk(cell) if name.type == "identifier"}
        is_whole = cell.parent is not None and (cell.parent.type not in nodes.SUBSCRIPTS | nodes.FIELDS)
        if nodes.indexed(cell)[1] == 2 and is_whole and words <= known and text_of(cell) not in seen:
            seen.add(text_of(cell))
            yield cell
