"""What the probes of each statement look at, in any language."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridcoach.follow import nodes
from gridcoach.follow.outline import Outline, Statement, declared_by
from gridcoach.follow.rankings import operands, rankings
from gridcoach.run.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_HAVE_OWN_NAMES = nodes.LAMBDAS | {"for_in_clause"}


@dataclass(frozen=True)
class Look:
    """A look at a variable that may hold a grid."""

    expression: str
    variable: int
    depth: int
    """The most indices that the source gives it."""


@dataclass(frozen=True)
class Operand:
    statement: Statement
    node: "Node"


class Survey:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.rankings = outline, rankings(outline)
        self.variables: list[str] = []
        ranking = dict.fromkeys(each for ranking in self.rankings for each in ranking.statements)
        self.operands = [Operand(statement, node) for statement in ranking for node in operands(statement)]
        self._depths: dict[str, int] = {}
        for statement in outline.statements:
            for part in statement.of(nodes.SUBSCRIPTS | nodes.CALLS):
                container, depth = nodes.indexed(part)
                name = outline.variable(statement.function, container)
                self._depths[name] = max(depth, self._depths.get(name, 0))

    def before(self, statement: Statement) -> list[Look]:
        """A grid may have changed under another name, and that is not this statement's doing."""
        elements = [nodes.indexed(target) for target in statement.targets if not declared_by(statement)]
        return self._looks(statement, [container for container, depth in elements if depth])

    def after(self, statement: Statement) -> list[Look]:
        paths = [nodes.indexed(target)[0] for target in statement.targets]
        # What a call is given, and what `cin >>` is, may be written too.
        given = [each for call in statement.of(nodes.CALLS) for each in nodes.arguments(call)]
        given += [
            each.named_children[-1]
            for each in statement.of(nodes.OPERATIONS)
            if nodes.operator_of(each) == ">>"
        ]
        paths += [nodes.indexed(each)[0] for each in given]
        paths += [grid for path in paths for grid in self._viewed(statement, path)]
        return self._looks(statement, [path for path in paths if not self._is_unset(statement, path)])

    def depth(self, variable: str) -> int:
        """The most indices that the source gives a variable."""
        return self._depths.get(variable, 0)

    def number(self, variable: str) -> int:
        if variable not in self.variables:
            self.variables.append(variable)
        return self.variables.index(variable)

    def _viewed(self, statement: Statement, path: "Node") -> list["Node"]:
        """The grids of which a variable may be a row, as after `for row in board` or `row = board[r]`."""
        name = self.outline.variable(statement.function, path)
        binding = next((each for each in self.outline.earlier(statement) if name in each.writes), None)
        if binding is None or (name not in statement.reads or name not in statement.writes):
            return []
        # The other branch of an `if` has variables that do not exist in this one.
        if binding.node.parent and binding.node.parent.end_byte < statement.node.end_byte:
            return []
        paths = [part for part in binding.parts if nodes.is_path(part) and not _is_local_to(binding, part)]
        paths = [part for part in paths if text_of(part) not in binding.calls]
        return [part for part in paths if part.parent and part.parent.type not in nodes.FIELDS]

    def _looks(self, statement: Statement, paths: list["Node"]) -> list[Look]:
        looks = {}
        for path in paths:
            name = self.outline.variable(statement.function, path)
            depth = self.depth(name)
            may_be_grid = depth or (name in statement.writes and self._may_take_grid(statement))
            if may_be_grid and nodes.is_path(path) and not _is_local_to(statement, path):
                looks[name] = Look(" ".join(text_of(path).split()), self.number(name), depth)
        return list(looks.values())

    def _may_take_grid(self, statement: Statement) -> bool:
        """A grid may be passed around whole, and be indexed only under another name."""
        whole = {"list_comprehension", "dictionary_comprehension"}
        return self.outline.language != "C" and bool(
            statement.calls
            or statement.of(whole)
            or (statement.of(nodes.ASSIGNMENTS) and len(statement.parts) <= 4)
        )

    def _is_unset(self, statement: Statement, path: "Node") -> bool:
        if statement.node.type == "delete_statement":
            return not statement.of(nodes.SUBSCRIPTS)
        declarator = path.parent
        is_declared = self.outline.language == "Java" and declarator and declarator.type in nodes.DECLARATORS
        return bool(is_declared and declarator and not nodes.field(declarator, "value"))


def _is_local_to(statement: Statement, path: "Node") -> bool:
    """A lambda's or a comprehension's own variable is gone after the statement."""
    binders = statement.of(_HAVE_OWN_NAMES)
    heads = [nodes.field(binder, "parameters", "declarator", "left") for binder in binders]
    first_name = text_of(path).partition(".")[0].partition("->")[0]
    return any(first_name in _words(head) for head in heads if head)


def _words(node: "Node") -> set[str]:
    return {text_of(node)} if node.type in nodes.NAMES else set().union(*map(_words, node.named_children))
