"""Probes for the languages with braces, which differ only in how a probe is spelled."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridcoach.follow import nodes
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.insertions import Wrap, wrapped
from gridcoach.follow.record.survey import Look, Operand, Survey
from gridcoach.run.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node


class Rewriter(ABC):
    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    @abstractmethod
    def at(self, statement: Statement) -> str: ...

    @abstractmethod
    def see(self, statement: int, look: Look) -> str: ...

    @abstractmethod
    def value(self, number: int, operand: Operand) -> str | None:
        """The opening of a call that logs the operand and returns it, if the language allows one there."""

    def wraps(self) -> Iterator[Wrap]:
        for statement in filter(_takes_probes, self.survey.outline.statements):
            yield from self._around(statement)
        for number, operand in enumerate(self.survey.operands):
            if _takes_probes(operand.statement) and (opening := self.value(number, operand)):
                yield Wrap(opening, operand.node, ")")

    def rewrite(self, source: str) -> str:
        return wrapped(self.survey.outline.source, list(self.wraps()))

    def _around(self, statement: Statement) -> Iterator[Wrap]:
        node, before, after = statement.node, self.at(statement), ""
        if statement.kind == "loop":
            # Java would lose its proof that `while (true)` never ends to a probe in the condition.
            if (body := nodes.field(node, "body")) and not body.has_error:
                yield Wrap("{" + before, body, "}")
            while node.parent and node.parent.type == "labeled_statement":
                node = node.parent
            if node.has_error:
                return
        elif statement.kind == "plain":
            before += "".join(self.see(-1, look) for look in self.survey.before(statement))
            after = "".join(self.see(statement.number, look) for look in self.survey.after(statement))
        if node.type in nodes.DECLARATIONS:
            yield Wrap(before, node, after)
        elif not node.has_error:
            yield Wrap("{" + before, node, after + "}")


def _takes_probes(statement: Statement) -> bool:
    """A macro that looks like no statement, such as `FOR(i, n)`, leaves errors in the tree, and gets none."""
    node = statement.node
    is_member = node.type == "field_declaration" or (statement.function is None and statement.parent is None)
    if is_member or (statement.kind == "plain" and node.has_error):
        return False
    around: Node | None = node.parent
    if around and around.type in ("ERROR", "switch_rule"):
        return False
    while around and around.type not in nodes.FUNCTIONS:
        around = around.parent
    return not (around and "constexpr" in text_of(around).partition("(")[0])
