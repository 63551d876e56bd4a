"""Every small edit of a source, in one list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from gridcoach.locate.edits import expressions, keeping, omissions, statements
from gridcoach.locate.edits.expressions import Change
from gridcoach.locate.edits.slots import Slots
from gridcoach.run.syntax import text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Patch, rewritten
from gridcoach.trace.source.variables import Variables

if TYPE_CHECKING:
    from tree_sitter import Node

# A slip of the pen takes a name from the lines around, or one of the sizes that the whole program uses.
_NEARBY_LINES, _NEARBY_NAMES, _NEARBY_CELLS, _USUAL_NAMES = 2, 6, 2, 4
# More take too long to make, to build and to run. A long source gets only the mildest.
_MOST_EDITS, _MOST_STATEMENTS = 5000, 400
# A longer list is data, and no table of offsets.
_MOST_PARTS = 400
# A compiler needs these as constants, so no choice at run time can stand in them.
_CONSTANT_PLACES = {
    "array_declarator",
    "template_argument_list",
    "switch_label",
    "bitfield_clause",
    "enumerator",
}


@dataclass(frozen=True, eq=False)
class Edit:
    statement: Statement
    line: int
    patches: Change
    boldness: int
    """0 for one token, up to 3 for a statement that is moved. The milder is the likelier."""


def all_edits(outline: Outline, variables: Variables) -> list[Edit]:
    constants, values = _constants(outline), omissions.cell_values(outline)
    uncalled, finals = (
        omissions.uncalled(outline),
        {each.name for each in variables.members if each.is_constant},
    )
    slots, found = Slots(outline), dict[object, Edit]()
    most_boldness, most = (
        (3, _MOST_EDITS) if len(outline.statements) <= _MOST_STATEMENTS else (0, _MOST_EDITS // 4)
    )
    for statement in outline.statements:
        if len(found) > most:
            break
        is_constant = statement.is_declaration and statement.writes & constants and statement.function is None
        is_table = statement.is_declaration and not statement.node.has_error
        # Java refuses a final field that is set twice or never, and each refusal costs a build.
        is_constant = is_constant or (
            nodes.type_around(statement.node) == "constructor_body" and statement.names & finals
        )
        if (
            (outline.runs_code(statement) or is_table)
            and not is_constant
            and len(statement.parts) <= _MOST_PARTS
        ):
            for boldness, changes in _changes_of(outline, variables, values, uncalled, slots, statement):
                for change in changes if boldness <= most_boldness else ():
                    key = tuple((patch.node.id, patch.text, patch.where) for patch in change)
                    found.setdefault(key, Edit(statement, _line_of(change[0]), change, boldness))
    return [*found.values(), *_twins(found.values())]


def _line_of(patch: Patch) -> int:
    """The first that it changes. For what goes after a long statement, the nearest line of code."""
    node, lines = patch.node, text_of(patch.node).split("\n")
    if patch.where == "after" and len(lines) > 1:
        later = (each for each in nodes.items(node.parent or node) if each.start_byte > node.start_byte)
        return nodes.line_of(next(later, None) or [each for each in walk(node) if each.is_named][-1])
    kept = {line.strip() for line in patch.text.split("\n")}
    changed = (at for at, line in enumerate(lines) if patch.where == "instead" and line.strip() not in kept)
    return nodes.line_of(node) + next(changed, 0)


def _constants(outline: Outline) -> set[str]:
    """The names that stand where a compiler needs a constant."""
    return {
        text_of(name)
        for node in walk(outline.root)
        if node.type in _CONSTANT_PLACES or node.type == "case_statement"
        if node.type != "array_declarator" or nodes.field(node, "size")
        for name in walk(nodes.field(node, "size", "value") or node)
        if name.type in ("identifier", "type_identifier")
    }


def _twins(edits: Iterable[Edit]) -> Iterator[Edit]:
    """A slip in a row is often made again in the column, in the same statement or the next."""
    groups: dict[object, list[Edit]] = {}
    for edit in edits:
        patch, *others = edit.patches
        around, is_bound = patch.node.parent, patch.node.type in nodes.NUMBERS | nodes.ORDERINGS
        if not others and is_bound and around and around.type in nodes.OPERATIONS:
            key = text_of(patch.node), patch.text, nodes.operator_of(around), edit.statement.parent
            groups.setdefault(key, []).append(edit)
        elif not others and patch.node.type == "identifier" and patch.text.isidentifier():
            groups.setdefault((text_of(patch.node), patch.text, edit.statement.parent), []).append(edit)
    for group in groups.values():
        for one, other in pairwise(group):
            if other.statement.number - one.statement.number <= 1:
                yield Edit(one.statement, one.line, [*one.patches, *other.patches], 2)


def edited_source(outline: Outline, edit: Edit) -> str:
    """As a person would leave it: a statement that is left out takes its line along."""
    patches = [
        replace(patch, text="\0") if _frees_a_line(outline, patch) else patch for patch in edit.patches
    ]
    text = re.sub(r"(?m)^[ \t]*\x00[ \t]*\n", "", rewritten(outline, (), patches) + "\n")[:-1]
    return text.replace("\0", "pass" if outline.is_python else "")


def _frees_a_line(outline: Outline, patch: Patch) -> bool:
    node, block = patch.node, patch.node.parent
    is_removal = not patch.text and outline.statement_of(node) and outline.indent_of(node) is not None
    return bool(is_removal and block and block.type in nodes.BLOCKS and len(nodes.items(block)) > 1)


def _changes_of(
    outline: Outline,
    variables: Variables,
    values: Mapping[str, list[str]],
    uncalled: list["Node"],
    slots: Slots,
    statement: Statement,
) -> Iterator[tuple[int, Iterable[Change]]]:
    """Each kind of change, with its boldness."""
    sizes = [variable.name for variable in variables.all if variable.type == ("int", 0)][:2]
    near = _nearby_names(outline, variables, statement, sizes)
    cells = (
        expressions.index_pair(cell)
        for other in outline.beside(statement)
        for cell in other.of(nodes.SUBSCRIPTS)
    )
    pairs = list(dict.fromkeys((text_of(one), text_of(other)) for one, other in filter(None, cells)))
    written = [nodes.indexed(target)[0] for target in statement.targets]
    unused = [
        variable.name
        for variable in variables.unused
        if 0 < statement.line - nodes.line_of(variable.node) <= _NEARBY_LINES
        if variable.is_number or outline.is_python
    ]
    for node in filter(_may_change, statement.parts):
        visible = variables.at(node)
        usual = [name for name in slots.usual(statement, node) if name in visible and visible[name].is_number]
        names = sizes if node.type in nodes.NUMBERS else list(dict.fromkeys([*usual[:_USUAL_NAMES], *near]))
        moduli, terms = ([name for name in listed if name in visible] for listed in (sizes[:1], unused))
        is_number = partial(variables.is_number, visible=visible)
        yield 0, expressions.other_tokens(outline, node, is_number)
        yield 1, expressions.left_out(outline, node, is_number)
        yield 1, expressions.swapped(outline, node, is_number)
        yield 1, expressions.put_in(outline, node, is_number, moduli, terms)
        yield 1, keeping.own_rows(node) if outline.is_python else ()
        yield 1, islice(expressions.other_members(node, variables.members), _NEARBY_NAMES)
        yield 2, islice(expressions.other_names(node, visible, names, node in written), _NEARBY_NAMES)
        yield 2, islice(expressions.other_cells(node, visible, pairs), _NEARBY_CELLS)
        yield 2, omissions.clauses(node, visible, near, outline.is_python)
        yield 2, omissions.terms(node, statement, usual)
        yield 2, omissions.wrapping(node, is_number, moduli)
        yield 2, expressions.named_tables(node, visible)
    yield 2, expressions.widths(statement)
    if outline.runs_code(statement):
        yield 1, statements.left_out(outline, statement)
        yield 1, statements.turned_round(outline, statement)
        yield 1, statements.shifted(statement)
        yield 2, statements.other_flow(outline, statement)
        yield 2, statements.resets(outline, variables, statement)
        yield 2, omissions.tests(outline, variables, values, statement)
        yield 2, omissions.markings(outline, variables, values, statement)
        yield 1, keeping.undoings(outline, statement)
        yield 1, keeping.stores(outline, variables, statement)
        yield 2, keeping.clearings(outline, values, statement)
        yield 2, keeping.snapshots(outline, variables, statement)
        yield 2, omissions.calls(outline, uncalled, statement)
        yield 3, statements.moved(outline, variables, statement)


def _may_change(node: "Node") -> bool:
    """Not a type's part, a case's label, or the condition of a loop that is meant to be endless."""
    for around in nodes.ancestors(node):
        if around.type in _CONSTANT_PLACES or (around.type.startswith("preproc_") and node.parent == around):
            return False
        if around.type in nodes.BLOCKS:
            break
        # That only clears an array, which may be far too large to fill at run time.
        if around.type == "initializer_list" and re.fullmatch(
            r"[{},\s]*(?:0|false)*[{},\s]*", text_of(around)
        ):
            return False
        if around.type == "case_statement" and nodes.field(around, "value") == node:
            return False
        if around.type in ("while_statement", "do_statement") and nodes.condition_of(around) == node:
            return bool(node.named_children) or node.type == "identifier"
    return True


def _nearby_names(
    outline: Outline, variables: Variables, statement: Statement, sizes: list[str]
) -> list[str]:
    """Those on the lines around, the nearest first; the program's sizes; and its newest variables."""
    start = statement.node.start_byte
    near = [other for other in outline.beside(statement) if abs(other.line - statement.line) <= _NEARBY_LINES]
    words = (name for other in [*near, *statement.loops] for name in other.of(nodes.NAMES))
    used = [text_of(word) for word in words if not nodes.is_member_name(word)]
    visible = sorted(variables.at(statement.node).values(), key=lambda variable: -variable.node.start_byte)
    newest = [variable.name for variable in visible if variable.node.start_byte < start]
    return list(dict.fromkeys([*used, *sizes, *newest[:_NEARBY_NAMES]]))
