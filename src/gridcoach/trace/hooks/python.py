"""Record Python, through its own syntax tree, since a function's body must move into a `try`."""

import ast
from functools import cached_property

from gridcoach.run.syntax import python_tree
from gridcoach.trace.instrumenter import Hook
from gridcoach.trace.sites import Moment, Sites
from gridcoach.trace.source.outline import Statement

_FRAME = """
_gridcoach_function = {probe}
_gridcoach_caller = _gridcoach_on[{probe}] and _gridcoach_call({probe})
try:
    pass
except BaseException:
    _gridcoach_thrown(_gridcoach_caller)
    raise
finally:
    _gridcoach_caller and _gridcoach_leave({probe}, _gridcoach_caller)
"""


class PythonRecording(Hook):
    name = "recording"

    def __init__(self, sites: Sites) -> None:
        super().__init__(sites.subject)
        self._sites = sites
        self._statements = {tuple(each.node.start_point): each for each in sites.holder}

    def text(self) -> str:
        return ast.unparse(self._tree)

    def own_line(self, line: int) -> int:
        written, probed = (
            [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
            for tree in (self._tree, python_tree(self.text()))
        )
        return next(
            (own.lineno for own, copy in zip(written, probed, strict=False) if copy.lineno == line), 0
        )

    @cached_property
    def _tree(self) -> ast.Module:
        tree = python_tree(self.outline.source)
        functions = {tuple(each.node.start_point): each for each in self._sites.functions}
        for node in list(ast.walk(tree)):
            for name in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(node, name, None), list):
                    setattr(node, name, [part for each in block for part in self._probed(each)])
            if isinstance(node, ast.For | ast.While) and (loop := self._statements.get(_place(node))):
                node.body.insert(0, self._at("turn", loop))
            if isinstance(node, ast.FunctionDef) and (function := functions.get(_place(node))):
                *entry, guard = python_tree(_FRAME.format(probe=self._sites.probe("enter", function))).body
                assert isinstance(guard, ast.Try)
                guard.body, node.body = node.body, [*entry, guard]
        return tree

    def _probed(self, node: ast.stmt) -> list[ast.stmt]:
        # Nothing may come before an import from the future, which a docstring can.
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or (statement := self._statements.get(_place(node))) is None:
            return [node]
        return [
            self._at("begin", statement),
            node,
            *([self._at("end", statement)] if self.outline.may_end(statement) else []),
        ]

    def _at(self, moment: Moment, statement: Statement) -> ast.stmt:
        probe = self._sites.probe(moment, statement)
        return python_tree(f"if _gridcoach_on[{probe}]: _gridcoach_at({probe})").body[0]


def _place(node: ast.stmt) -> tuple[int, ...]:
    return node.lineno - 1, node.col_offset
