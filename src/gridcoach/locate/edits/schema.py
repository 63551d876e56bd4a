"""Write all the edits of a C, C++ or Java source into one copy, which chooses among them as it runs.

Each patch belongs to a site: the statement, condition or first value around it. There the copy holds one arm
for each edit, beside the original, as in `site[3] ? (edit == 17 ? (a - b) : (a * b)) : (a + b)`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from gridcoach.locate.edits.catalogue import Edit
from gridcoach.run.syntax import text_of
from gridcoach.trace.instrumenter import END_OF_PIECES, Refusal, piece
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline
from gridcoach.trace.source.rewriting import Patch, Wrap, rewritten, with_statements

if TYPE_CHECKING:
    from tree_sitter import Node

Role = Literal["statement", "condition", "value", "step", "table", "before", "after"]

# A Java method holds 64 KB of code, and a character of source makes well under a byte of it.
_JAVA_CHARACTERS = 60_000
# A compiler needs a few seconds for so much.
_MOST_CHARACTERS = 300_000
_DECLARATORS = {"init_declarator", "variable_declarator"}
_LISTS = {*nodes.INITIALISER_LISTS, "argument_list"}
# These can open a way past the last return.
_FLOW = ("break", "break;", "if", "")
_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|//[^\n]*|/\*.*?\*/""", re.DOTALL)


@dataclass
class _Site:
    node: "Node"
    role: Role
    arms: dict[int, str] = field(default_factory=dict)


class Schema:
    """An edit's number is its place in `edits`, from 1. An arm has the `common` wraps and its `own`."""

    def __init__(
        self,
        outline: Outline,
        edits: Sequence[Edit],
        common: Sequence[Wrap],
        own: Callable[[Edit], list[Wrap]],
        prefix: str,
    ) -> None:
        self._outline, self._common, self._own = outline, common, own
        self._sites: list[_Site] = []
        self._sites_by_place: dict[tuple[int, Role], int] = {}
        self._edits = dict(enumerate(edits, 1))
        self._numbers = {edit: number for number, edit in self._edits.items()}
        self._sites_of: dict[int, list[int]] = {}
        """For each edit that the copy holds, the sites to switch on."""
        room: dict[str | None, int] = {}
        most = _JAVA_CHARACTERS if outline.language == "Java" else _MOST_CHARACTERS
        for number, edit in sorted(self._edits.items(), key=lambda pair: pair[1].boldness):
            function = edit.statement.function
            if (
                room.setdefault(function, most) > 0
                and sum(most - left for left in room.values()) < _MOST_CHARACTERS
            ):
                room[function] -= self._add(number, edit)
        self._edit, self._site = f"{prefix}edit", f"{prefix}site"

    @property
    def held(self) -> list[Edit]:
        return [edit for number, edit in self._edits.items() if number in self._sites_of]

    def job(self, edit: Edit | None) -> list[int]:
        """The edit's number, and then its sites."""
        number = self._numbers[edit] if edit else 0
        return [number, *self._sites_of.get(number, ())]

    def text(self) -> str:
        sites = [(number, site) for number, site in enumerate(self._sites) if self._arms(site)]
        # What stands beside a statement must be outside the choice between its own arms.
        sites.sort(key=lambda pair: pair[1].role not in ("before", "after"))
        wraps = [self._wrap(number, site) for number, site in sites]
        tables = {
            site.node.parent.parent for _number, site in sites if site.role == "table" and site.node.parent
        }
        writable = [
            Patch(word, "")
            for table in filter(None, tables)
            for word in table.children
            if text_of(word) == "const"
        ]
        return rewritten(self._outline, [*self._common, *wraps], writable)

    def leave_out(self, refusal: Refusal) -> bool:
        refused = set(refusal.pieces)
        for line in refusal.lines:
            if not refused.intersection(suspects := self._suspects(line)):
                refused.update(suspects)
        return bool([self._sites_of.pop(number) for number in refused & self._sites_of.keys()])

    def _suspects(self, line: int) -> list[int]:
        """For an error outside every arm: the edits of its line, or else some of its function's."""
        function = self._outline.function_at(line)
        held = {number: self._edits[number] for number in self._sites_of}
        around = [number for number, edit in held.items() if edit.statement.function == function]
        ends = {n: {self._sites[site].node.end_point[0] + 1 for site in self._sites_of[n]} for n in around}
        here = [number for number in around if line in ends[number]]
        if not here and all(line < held[number].line for number in around):
            # At its head, Java says that a method is too large. The bold edits are held last.
            return around[len(around) // 2 :]
        flow = [number for number in around if any(patch.text in _FLOW for patch in held[number].patches)]
        return here or flow or around

    def _add(self, number: int, edit: Edit) -> int:
        """The characters that it takes."""
        by_site: dict[int, list[Patch]] = {}
        for patch in edit.patches:
            if (found := self._site_of(patch)) is None:
                return 0
            if (key := (found[0].id, found[1])) not in self._sites_by_place:
                self._sites_by_place[key] = len(self._sites)
                self._sites.append(_Site(*found))
            by_site.setdefault(self._sites_by_place[key], []).append(patch)
        for index, patches in by_site.items():
            site = self._sites[index]
            span = range(site.node.start_byte, site.node.end_byte)
            is_beside = site.role in ("before", "after")
            wraps = [*self._common, *self._own(edit)]
            text = patches[0].text if is_beside else rewritten(self._outline, wraps, patches, span)
            site.arms[number] = re.sub(r"\\?\n", " ", _COMMENT.sub(lambda match: match[1] or " ", text))
        self._sites_of[number] = list(by_site)
        return sum(len(self._sites[index].arms[number].replace(" ", "")) + 12 for index in by_site)

    def _site_of(self, patch: Patch) -> tuple["Node", Role] | None:
        if patch.where != "instead":
            return patch.node, patch.where
        for node in (patch.node, *nodes.ancestors(patch.node)):
            around = node.parent
            if around is None:
                break
            if statement := self._outline.statement_of(node):
                is_plain = not statement.is_declaration and "\n#" not in text_of(node)
                return (node, "statement") if is_plain and self._outline.runs_code(statement) else None
            if node.is_named and (role := self._role(node, around)):
                return node, role
        return None

    def _role(self, node: "Node", around: "Node") -> Role | None:
        holder = around.parent if around.type in ("condition_clause", "parenthesized_expression") else around
        if holder and holder.type.endswith("_statement") and nodes.condition_of(holder) == node:
            if node.type in nodes.DECLARATIONS:
                return None
            return "value" if holder.type == "switch_statement" else "condition"
        if around.type == "for_statement" and node.type.endswith("_expression"):
            return "step"
        is_first_value = around.type in _DECLARATORS and nodes.field(around, "value") == node
        declaration = next(
            (above for above in nodes.ancestors(node) if above.type in nodes.DECLARATIONS), None
        )
        if self._outline.language == "C" and declaration and declaration.parent == self._outline.root:
            return "table" if is_first_value else None
        is_item = False
        if declaration and around.type in _LISTS:
            between = (above for above in nodes.ancestors(node) if above.start_byte > declaration.start_byte)
            is_item = not any(above.type.endswith("_expression") for above in between)
        if not (is_first_value or is_item) or node.type in _LISTS:
            return None
        return "condition" if nodes.operator_of(node) in ("&&", "||") else "value"

    def _arms(self, site: _Site) -> Mapping[int, str]:
        return {number: text for number, text in site.arms.items() if number in self._sites_of}

    def _wrap(self, index: int, site: _Site) -> Wrap:
        arms, node, is_on = self._arms(site), site.node, f"{self._site}[{index}]"
        *others, last = arms

        def chain(form: str, last_form: str = "") -> str:
            forms = {**dict.fromkeys(others, form), last: last_form or form}
            codes = (
                forms[number].format(test=f"{self._edit} == {number}", arm=arms[number]) for number in arms
            )
            return "".join(map(piece, arms, codes)) + END_OF_PIECES

        if site.role in ("before", "after"):
            code = f"if ({is_on}) {{{chain('if ({test}) {{ {arm} }}')}}}"
            before, after = (code, "") if site.role == "before" else ("", code)
            return with_statements(self._outline, before, node, after)
        if site.role == "statement":
            choice = chain("if ({test}) {{ {arm} }} else", "{{ {arm} }}")
            return Wrap(f"{{if ({is_on}) {{{choice}}} else {{", node, "}}")
        if site.role == "table":
            # C takes only constants for a global's first value, so an edit overwrites it before `main`.
            assert node.parent
            assert node.parent.parent
            name = text_of(nodes.declared(node.parent)[0])
            copying = f"__typeof__({name}) gridcoach_new = {{arm}};"
            copying += f"__builtin_memcpy(&{name}, &gridcoach_new, sizeof {name});"
            head = f"__attribute__((constructor)) static void gridcoach_table{index}(void)"
            return Wrap("", node.parent.parent, f"{head} {{{chain('if ({test}) {{' + copying + '}}')}}}")
        if site.role == "condition":
            # GCC's memory doubles with each level of `?:` among truth values, so these stand side by side.
            choice = chain("{test} && ({arm}) ||", "{test} && ({arm})")
            return Wrap(f"({is_on} && ({choice}) || !{is_on} && (", node, "))")
        is_java = self._outline.language == "Java"
        cast = "(void)" if site.role == "step" and not is_java else ""
        use = "GridcoachEdits.use" if is_java and site.role == "step" else " "
        choice = chain("{test} ? " + cast + "({arm}) :", cast + "({arm})")
        return Wrap(f"{use}({is_on} ? ({choice}) : {cast}(", node, "))")
