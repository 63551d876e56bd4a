"""Probes for C++. They are templates, which ignore what is no grid."""

from gridcoach.follow.outline import Statement
from gridcoach.follow.record.braces import Rewriter
from gridcoach.follow.record.c import FLAGS
from gridcoach.follow.record.insertions import probes_text
from gridcoach.follow.record.survey import Look, Operand, Survey
from gridcoach.run.instrumentation import Instrumentation


class _Rewriter(Rewriter):
    def at(self, statement: Statement) -> str:
        return f"gridcoach_at({statement.number});"

    def see(self, statement: int, look: Look) -> str:
        return f"gridcoach::see({statement}, {look.variable}, {look.expression}, 0);"

    def value(self, number: int, operand: Operand) -> str:
        return f" gridcoach::value({number}, "


def instrumentation(survey: Survey) -> Instrumentation:
    return Instrumentation(_Rewriter(survey).rewrite, FLAGS, probes_text("probes.hpp"))
