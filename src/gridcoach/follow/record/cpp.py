"""Probes for C++. They are templates, which ignore what is no grid."""

from typing import TYPE_CHECKING

from gridcoach.follow.outline import Statement, declared_by
from gridcoach.follow.record.braces import Rewriter
from gridcoach.follow.record.c import FLAGS
from gridcoach.follow.record.insertions import probes_text
from gridcoach.follow.record.survey import Look, Operand, Survey
from gridcoach.run.instrumentation import Instrumentation

if TYPE_CHECKING:
    from tree_sitter import Node


class _Rewriter(Rewriter):
    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self._dimensions = {
            survey.outline.variable(statement.function, name): _dimensions(name)
            for statement in survey.outline.statements
            for name in declared_by(statement)
            if statement.function
        }

    def at(self, statement: Statement) -> str:
        return f"gridcoach_at({statement.number});"

    def see(self, statement: int, look: Look) -> str:
        a, start = look.expression, f"gridcoach::see_local({statement}, {look.variable}"
        dimensions = self._dimensions.get(self.survey.variables[look.variable], 0)
        if dimensions == 1:
            return f"{start}, &{a}[0], 0, sizeof {a} / sizeof {a}[0]);"
        if dimensions == 2:
            return f"{start}, &{a}[0][0], sizeof {a} / sizeof {a}[0], sizeof {a}[0] / sizeof {a}[0][0]);"
        return "" if dimensions else f"gridcoach::see({statement}, {look.variable}, {look.expression}, 0);"

    def value(self, number: int, operand: Operand) -> str:
        return f" gridcoach::value({number}, "


def _dimensions(declarator: "Node") -> int:
    around = declarator.parent
    return 1 + _dimensions(around) if around and around.type == "array_declarator" else 0


def instrumentation(survey: Survey) -> Instrumentation:
    return Instrumentation(_Rewriter(survey).rewrite, FLAGS, probes_text("probes.hpp"))
