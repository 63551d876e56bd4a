"""Make each statement store its line as it begins, and each function the line that called it.

A library stores nothing, so its time stays with the line that called it. A function puts both numbers back
as it ends, so the rest of the calling statement counts for the caller.
"""

import ast
from collections.abc import Iterator

from gridcoach.run.syntax import python_expression, python_tree, text_of, walk
from gridcoach.trace.instrumenter import Hook
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import Wrap, rewritten, with_statements

_PYTHON_FRAME = """
_gridcoach_caller = _gridcoach_now[1]
_gridcoach_line = _gridcoach_now[1] = _gridcoach_now[0]
try:
    pass
finally:
    _gridcoach_now[0] = _gridcoach_line
    _gridcoach_now[1] = _gridcoach_caller
"""


class Stamping(Hook):
    """It is optimised as the program is, so that it spends its time alike."""

    name = "stamps"

    def text(self) -> str:
        outline = self.outline
        if outline.is_python:
            return _stamped_python(outline.source)
        stamps = (
            wrap for each in filter(outline.runs_code, outline.statements) for wrap in self._stamps(each)
        )
        return rewritten(outline, [*_frames(outline), *stamps])

    def _stamps(self, statement: Statement) -> Iterator[Wrap]:
        stamp = f"{self.named('stamp')}({statement.line})"
        yield with_statements(self.outline, f"{stamp};", statement.labelled)
        # A loop's condition runs again after its body. Java must still see that `while (true)` never fails.
        condition = nodes.condition_of(statement.node) if statement.kind == "loop" else None
        if condition and condition.type not in ("true", *nodes.DECLARATIONS):
            yield Wrap(f"{stamp} && (", condition, ")")


def _frames(outline: Outline) -> Iterator[Wrap]:
    for node in walk(outline.root):
        body = nodes.field(node, "body") if node.type in nodes.FUNCTIONS | nodes.LAMBDAS else None
        # A Java constructor must begin with its call of another, and a constant expression stores nothing.
        if not body or body.type not in ("block", "compound_statement"):
            continue
        if outline.language == "Java":
            name = f"gridcoach{node.start_byte}"
            opening = f"{{long {name} = GridcoachStamps.enter(); try "
            yield Wrap(opening, body, f" finally {{GridcoachStamps.leave({name});}}}}")
        elif "constexpr" not in text_of(node).partition("(")[0]:
            yield Wrap("{GRIDCOACH_FRAME ", body, "}")


def _stamped_python(source: str) -> str:
    """Through Python's own tree, since a function's body must move into a `try`."""
    tree = python_tree(source)
    for node in list(ast.walk(tree)):
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, name, None), list):
                setattr(node, name, [part for each in block for part in (*_stamp(each), each)])
        if isinstance(node, ast.While):
            node.test = ast.BoolOp(
                ast.Or(), [python_expression(f"_gridcoach_stamp({node.lineno})"), node.test]
            )
        elif isinstance(node, ast.For):
            node.body += _stamp(node)
    for node in list(ast.walk(tree)):
        # A generator is left and entered again at each `yield`, so it has no one caller.
        if isinstance(node, ast.FunctionDef) and not _yields(node):
            *entry, guard = python_tree(_PYTHON_FRAME).body
            assert isinstance(guard, ast.Try)
            guard.body, node.body = node.body, [*entry, guard]
    return ast.unparse(tree)


def _stamp(statement: ast.stmt) -> list[ast.stmt]:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    if is_docstring or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__"):
        return []
    return python_tree(f"_gridcoach_now[0] = {statement.lineno}").body


def _yields(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))
