"""The places at which a program's state is looked at, and the variables that are looked at there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gridcoach.follow.source import nodes
from gridcoach.follow.source.outline import Outline, Statement
from gridcoach.follow.source.variables import Variable, Variables
from gridcoach.run.syntax import text_of


@dataclass(frozen=True, eq=False)
class Place:
    """Just after a statement. A loop has a second place, its head, passed before each turn and after the
    last."""

    number: int
    statement: Statement
    is_head: bool
    variables: tuple[Variable, ...]

    @cached_property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]


def places_of(outline: Outline, variables: Variables) -> list[Place]:
    found = (
        (statement, is_head, watched)
        for statement in outline.statements
        if _may_be_watched(outline, statement) and (watched := tuple(_watched(outline, variables, statement)))
        for is_head in ((False, True) if statement.kind == "loop" else (False,))
    )
    return [Place(number, *place) for number, place in enumerate(found)]


def _may_be_watched(outline: Outline, statement: Statement) -> bool:
    """A lambda may not name all that is around it, and an `else if` ends where its `if` does."""
    node = statement.node
    is_else = node.type == "elif_clause" or bool(node.prev_sibling and node.prev_sibling.type == "else")
    in_lambda = any(around.type in nodes.LAMBDAS for around in nodes.ancestors(node))
    return (
        outline.runs_code(statement)
        and _may_end(outline, statement)
        and not (is_else and statement.kind == "branch")
        and not in_lambda
    )


def _may_end(outline: Outline, statement: Statement) -> bool:
    """Java refuses a probe that nothing can reach."""
    if statement.kind == "loop" and outline.language == "Java":
        is_endless = statement.node.type != "enhanced_for_statement" and text_of(
            nodes.condition_of(statement.node)
        ) in ("", "true")
        return not is_endless or any(
            inner.node.type == "break_statement"
            and (inner.loops[0] is statement or inner.node.named_children)
            for inner in statement.whole
        )
    if (
        statement.kind == "branch"
        and outline.language == "Java"
        and nodes.field(statement.node, "alternative")
    ):
        arms = [nodes.field(statement.node, name) for name in ("consequence", "alternative")]
        ends = [
            outline.statement_of((nodes.items(arm) or [arm])[-1] if arm.type == "block" else arm)
            for arm in arms
            if arm
        ]
        return any(end is None or _may_end(outline, end) for end in ends)
    return statement.kind not in ("return", "jump")


def _watched(outline: Outline, variables: Variables, statement: Statement) -> Iterator[Variable]:
    """What the statement writes. A loop or a call may write through any other name, so there: all
    collections."""
    reached = outline.reached(statement.whole)
    written = {name for inner in reached for name in inner.writes}
    is_broad = statement.kind != "plain" or bool(statement.calls)
    used = {name for inner in outline.reached(outline.functions[statement.function]) for name in inner.names}
    for name, variable in variables.at(statement.node, statement.node.end_byte).items():
        if name in written or (is_broad and not variable.is_number and name.removeprefix("self.") in used):
            yield variable
