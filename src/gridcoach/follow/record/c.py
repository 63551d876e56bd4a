"""Probes for C."""

from gridcoach.follow import nodes
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.braces import Rewriter
from gridcoach.follow.record.insertions import PROBES, probes_text
from gridcoach.follow.record.survey import Look, Operand, Survey
from gridcoach.run.instrumentation import Instrumentation

# Without the optimiser the copy builds several times sooner.
FLAGS = ("-O0", "-w", str(PROBES / "probes.c"))


class _Rewriter(Rewriter):
    def at(self, statement: Statement) -> str:
        return f"gridcoach_at({statement.number});"

    def see(self, statement: int, look: Look) -> str:
        call = f"GRIDCOACH_SEE{look.depth}({statement}, {look.variable}, {look.expression})"
        return call if look.depth in (1, 2) else ""

    def value(self, number: int, operand: Operand) -> str | None:
        is_scalar = operand.node.parent and operand.node.parent.type in nodes.OPERATIONS
        return f"GRIDCOACH_VALUE({number}, " if is_scalar else None


def instrumentation(survey: Survey) -> Instrumentation:
    return Instrumentation(_Rewriter(survey).rewrite, FLAGS, probes_text("probes.h"))
