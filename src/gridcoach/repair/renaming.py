"""Give a repair the program's own names back. Whatever names it gets, it means what it meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from gridcoach.repair.units import CLASSES, Text, Unit
from gridcoach.run.syntax import spliced, text_of, walk
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.variables import Variable, Variables

if TYPE_CHECKING:
    from tree_sitter import Node

_DEFINITIONS = CLASSES | {"preproc_def", "preproc_function_def", "enumerator", "alias_declaration"}
_WIDE_SCOPES = nodes.CLASS_BODIES | {"module", "program", "translation_unit"}
_WORD = re.compile(r"[^\W\d]\w*")


@dataclass(eq=False)
class _Thing:
    """One local variable, or all else that has one name."""

    name: str
    scope: range
    is_declared: bool
    bare_uses: list[int] = field(default_factory=list)
    is_a_member: bool = False

    def clashes_with(self, other: "_Thing") -> bool:
        return (self.is_a_member and other.is_a_member) or (
            self._is_used_in(other) and other._is_used_in(self)
        )

    def _is_used_in(self, other: "_Thing") -> bool:
        return any(offset in other.scope for offset in self.bare_uses)


def with_names_of(program: Text, repair: Text) -> Text:
    things = _things_by_place(repair)
    votes = Counter(
        (things[new.byte_range], text_of(old))
        for one, other in _alike(program, repair)
        for old, new in zip(one.names, other.names, strict=True)
        if new.byte_range in things
    )
    every = dict.fromkeys(things.values())
    names = {each: each.name for each in every if not each.is_declared}

    def take(thing: _Thing, name: str) -> None:
        if thing not in names and not any(names[each] == name and thing.clashes_with(each) for each in names):
            names[thing] = name

    for (thing, name), _count in votes.most_common():
        take(thing, name)
    for thing in every:
        name = thing.name
        while thing not in names:
            take(thing, name)
            name += "_"
    edits = [(*place, names[thing]) for place, thing in things.items()]
    return Text(spliced(repair.data, edits, range(len(repair.data))), repair.language)


def _alike(program: Text, repair: Text) -> Iterator[tuple[Unit, Unit]]:
    """Heads that differ only in their names: those in the same order, and then those that have moved."""
    old, new = list(program.top.whole), list(repair.top.whole)
    while True:
        shapes = [*map(_shape, old)], [*map(_shape, new)]
        blocks = SequenceMatcher(None, *shapes, autojunk=False).get_matching_blocks()
        pairs = {old[one + at]: new[other + at] for one, other, size in blocks for at in range(size)}
        if not pairs:
            return
        yield from pairs.items()
        paired = {*pairs, *pairs.values()}
        old, new = ([each for each in side if each not in paired] for side in (old, new))


def _shape(unit: Unit) -> tuple[object, ...]:
    names = set(map(text_of, unit.names))
    return len(unit.names), *("" if word in names else word for word in unit.words)


def _things_by_place(text: Text) -> dict[tuple[int, int], _Thing]:
    outline = Outline(text.source, text.language)
    variables, everywhere = Variables(outline), range(len(text.data))
    defined = {
        nodes.function_name(node)
        if node.type in nodes.FUNCTIONS
        else text_of(nodes.field(node, "declarator" if node.type == "type_definition" else "name"))
        for node in walk(outline.root)
        if node.type in nodes.FUNCTIONS | _DEFINITIONS | {"type_definition"}
    }
    members = {each.name for each in variables.members}
    declared = defined | members | {each.name for each in variables.all if each.scope.type in _WIDE_SCOPES}
    locals_by_name = defaultdict[str, list[Variable]](list)
    for each in variables.all:
        locals_by_name[each.name] += [] if each.scope.type in _WIDE_SCOPES else [each]
    things: dict[Variable | str, _Thing] = {}
    found = {}

    def note(
        name: str, place: tuple[int, int], local: Variable | None = None, is_a_member: bool = False
    ) -> None:
        scope = _span(local) if local else everywhere
        thing = found[place] = things.setdefault(
            local or name, _Thing(name, scope, bool(local) or name in declared)
        )
        thing.is_a_member |= is_a_member
        thing.bare_uses += [] if is_a_member else place[:1]

    for name, uses in outline.uses.items():
        for use in uses:
            if nodes.type_around(use) == "keyword_argument" and not use.prev_sibling:
                continue
            if not (nodes.is_member_name(use) or use.type == "field_identifier"):
                note(name, use.byte_range, _local_at(use, locals_by_name[name], outline.is_python))
            elif name in (defined if _is_called(use) else members):
                note(name, use.byte_range, is_a_member=True)
    for macro in (node for node in walk(outline.root) if node.type == "preproc_arg"):
        for word in _WORD.finditer(body := text_of(macro)):
            start = macro.start_byte + len(body[: word.start()].encode())
            note(word[0], (start, start + len(word[0].encode())))
    return found


def _local_at(use: "Node", candidates: list[Variable], is_python: bool) -> Variable | None:
    visible = (
        each
        for each in candidates
        if use.start_byte in _span(each)
        if is_python or each.node.start_byte <= use.start_byte
    )
    return min(visible, key=lambda each: len(_span(each)), default=None)


def _span(local: Variable) -> range:
    """What a condition declares can be named in all of its statement."""
    around = (local.scope, *nodes.ancestors(local.scope))
    return range(
        *next(each for each in around if each.type not in ("condition_clause", "init_statement")).byte_range
    )


def _is_called(member: "Node") -> bool:
    after = member.next_sibling or (member.parent and member.parent.next_sibling)
    return bool(after and after.type in ("argument_list", "parameter_list"))
