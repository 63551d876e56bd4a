"""Edits for state that is not undone, stored or cleared, or that is shared or changed too soon."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from gridcoach.locate.edits.expressions import Change
from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Patch, rewritten
from gridcoach.trace.source.variables import Variable, Variables

if TYPE_CHECKING:
    from tree_sitter import Node

_OPPOSITES = (
    (r"(.+ ?= ?)True", r"\1False"),
    (r"(.+ ?= ?)False", r"\1True"),
    (r"(.+ ?= ?)true", r"\1false"),
    (r"(.+ ?= ?)false", r"\1true"),
    (r"(.+\] ?= ?)(?!true|false|True|False)[^=]+", r"\g<1>0", r"\1-1"),
    (r"(.+)\+=(.+)", r"\1-=\2"),
    (r"(.+)-=(.+)", r"\1+=\2"),
    (r"(.+)\+\+", r"\1--"),
    (r"(.+)\.(?:append|push)\(.*\)", r"\1.pop()"),
    (r"(.+)\.(?:push|emplace)_back\(.*\)", r"\1.pop_back()"),
    (r"(.+)\.insert(\(.*\))", r"\1.erase\2"),
    (r"(.+)\.add(\(.*\))", r"\1.remove\2", r"\1.remove(\1.size() - 1)"),
)
_SHARED_ROWS = (
    (r"([^\W\d][\w.]*?)(?:\[:\]|\.copy\(\))?", r"[row[:] for row in \1]"),
    (r"(?:list|(?:copy\.)?copy)\(([\w.]+)\)", r"[row[:] for row in \1]"),
    (r"\[(\[.*)\] ?\* ?(\w+|\(.+\))", r"[\1 for _ in range(\2)]"),
)
# In statements, from where a value is taken.
_FARTHEST_STORE = 30
_PLACES = nodes.SUBSCRIPTS | nodes.FIELDS
# How a grid is copied, and how the copy is put back.
_SNAPSHOTS = {
    "Python": ("{new} = [row[:] for row in {name}]", "{name}[:] = {new}"),
    "Java": (
        "{base}[][] {new} = {name}.clone(); "
        "for (int k_ = 0; k_ < {new}.length; k_++) {new}[k_] = {name}[k_].clone();",
        "System.arraycopy({new}, 0, {name}, 0, {new}.length);",
    ),
    "array": (
        "static __typeof__({name}) {new}; __builtin_memcpy({new}, {name}, sizeof {new});",
        "__builtin_memcpy({name}, {new}, sizeof {new});",
    ),
    "C++": ("auto {new} = {name};", "{name} = {new};"),
}


def undoings(outline: Outline, statement: Statement) -> Iterator[Change]:
    """What is done on the way into a recursive call is taken back after it, or at the end of its block."""
    block, code = statement.node.parent, text_of(statement.node).removesuffix(";")
    if (
        statement.kind != "plain"
        or statement.is_declaration
        or block is None
        or block.type not in nodes.BLOCKS
        or not outline.is_recursive
    ):
        return
    later = [
        each
        for node in nodes.items(block)
        if node.start_byte > statement.node.start_byte
        if (each := outline.statement_of(node))
    ]
    deeper = [each for each in later if statement in outline.reached(each.whole)]
    for pattern, *opposites in _OPPOSITES if deeper else ():
        for opposite in opposites if re.fullmatch(pattern, code) else ():
            text = outline.ended(re.sub(pattern, opposite, code))
            if not nodes.always_leaves(deeper[-1].node):
                yield [Patch(deeper[-1].node, text, "after")]


def own_rows(node: "Node") -> Iterator[Change]:
    """In Python, a board gets rows of its own, and does not share them."""
    is_value = (
        nodes.type_around(node) == "assignment" and node.parent and nodes.field(node.parent, "right") == node
    )
    for pattern, mended in _SHARED_ROWS if is_value else ():
        if match := re.fullmatch(pattern, text_of(node)):
            yield [Patch(node, match.expand(mended))]


def stores(outline: Outline, variables: Variables, statement: Statement) -> Iterator[Change]:
    """A local that was worked out from a place is stored back there, beside a store to a neighbouring one."""
    if statement.kind != "plain" or statement.is_declaration:
        return
    visible = variables.at(statement.node, statement.node.end_byte)
    roots = {text_of(nodes.indexed(target)[0]) for target in statement.targets}
    for earlier in outline.beside(statement, _FARTHEST_STORE):
        for name, place in _taken(earlier) if earlier.number < statement.number else ():
            words = set(re.findall(r"(?<![.>\w])[^\W\d]\w*", place))
            is_near = name in statement.writes or place.partition("[")[0].partition(".")[0] in roots
            if is_near and {name, *words} <= visible.keys() | {"self", "this"}:
                yield [Patch(statement.node, outline.ended(f"{place} = {name}"), "after")]


def clearings(outline: Outline, values: Mapping[str, list[str]], statement: Statement) -> Iterator[Change]:
    """A cell is emptied once what it held has been taken."""
    for assignment in statement.of({*nodes.ASSIGNMENTS, "init_declarator", "variable_declarator"}):
        cell = nodes.field(assignment, "right", "value")
        if (
            statement.kind == "plain"
            and cell
            and cell.type in nodes.SUBSCRIPTS
            and nodes.indexed(cell)[1] == 2
        ):
            known = values.get(text_of(nodes.indexed(cell)[0]), [])
            for value in dict.fromkeys(
                ["0", *(each for each in known if each.startswith("-") or each.isupper())]
            ):
                if nodes.type_around(statement.node) in nodes.BLOCKS and outline.runs_code(statement):
                    yield [Patch(statement.node, outline.ended(f"{text_of(cell)} = {value}"), "after")]


def snapshots(outline: Outline, variables: Variables, loop: Statement) -> Iterator[Change]:
    """Two loops that change a grid write to a copy, and so read it as it was before they began."""
    inner = [each for each in loop.children if each.kind == "loop"]
    if (
        loop.kind != "loop"
        or len(loop.children) != 1
        or not inner
        or (indent := outline.indent_of(loop.node)) is None
    ):
        return
    targets = {target for each in loop.whole for target in each.targets}
    cells = [cell for each in loop.whole for cell in each.of(nodes.SUBSCRIPTS) if nodes.indexed(cell)[1] == 2]
    for name in sorted({text_of(nodes.indexed(cell)[0]) for cell in cells if cell in targets}):
        own = [cell for cell in cells if text_of(cell).startswith(f"{name}[")]
        grid, new = variables.at(loop.node).get(name), f"new_{name}"
        forms = grid and _snapshot_form(outline, grid)
        if grid and forms and not targets.issuperset(own) and new not in outline.uses:
            copying, back = (form.format(new=new, name=name, base=grid.base) for form in forms)
            writes = [Patch(nodes.indexed(cell)[0], new) for cell in own if cell in targets]
            text = f"\n{indent}".join(
                [copying, rewritten(outline, (), writes, range(*loop.node.byte_range)), back]
            )
            yield [Patch(loop.node, text if outline.is_python else f"{{ {text} }}")]


def _snapshot_form(outline: Outline, grid: Variable) -> tuple[str, str] | None:
    if outline.language in ("Python", "Java"):
        return _SNAPSHOTS[outline.language] if grid.name.isidentifier() and len(grid.levels) == 2 else None
    if grid.levels == "[[":
        return _SNAPSHOTS["array"]
    return _SNAPSHOTS["C++"] if not grid.levels and outline.language == "C++" else None


def _taken(statement: Statement) -> Iterator[tuple[str, str]]:
    """Each name that it gives a value, with the first place in a collection that the value comes from."""
    for part in statement.of({*nodes.ASSIGNMENTS, "init_declarator", "variable_declarator"}):
        target, value = nodes.field(part, "left", "declarator", "name"), nodes.field(part, "right", "value")
        if not (target and value):
            continue
        names = list(nodes.unpacked(target))
        sources = nodes.items(value) if value.type in ("expression_list", "tuple") else [value]
        for at, name in enumerate(names):
            source = sources[at] if len(sources) == len(names) else value
            place = next((each for each in walk(source) if each.type in _PLACES), None)
            if name.type == "identifier" and place and nodes.type_around(place) not in nodes.CALLS:
                yield text_of(name), text_of(place) + ("" if len(sources) == len(names) else f"[{at}]")
