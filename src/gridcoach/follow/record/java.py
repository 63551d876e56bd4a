"""Probes for Java. They take an `Object`, and ignore what is no grid."""

from collections.abc import Iterator

from gridcoach.follow import nodes
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.braces import Rewriter
from gridcoach.follow.record.insertions import Wrap, probes_text
from gridcoach.follow.record.survey import Look, Operand, Survey
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.syntax import walk

_SAVE = "GridcoachProbes.save();"


class _Rewriter(Rewriter):
    def at(self, statement: Statement) -> str:
        # Many runs share a process, so no shutdown hook can save the log.
        may_be_last = statement.calls & {"exit", "println", "flush"}
        return f"GridcoachProbes.at({statement.number});" + (_SAVE if may_be_last else "")

    def see(self, statement: int, look: Look) -> str:
        return f"GridcoachProbes.see({statement}, {look.variable}, {look.expression});" if look.depth else ""

    def value(self, number: int, operand: Operand) -> str:
        return f" GridcoachProbes.value({number}, "

    def wraps(self) -> Iterator[Wrap]:
        for node in walk(self.survey.outline.root):
            body = nodes.field(node, "body") if node.type in nodes.FUNCTIONS else None
            if body and nodes.function_name(node) in ("main", "run"):
                yield Wrap("{try", body, f"finally {{{_SAVE}}}}}")
        yield from super().wraps()


def instrumentation(survey: Survey) -> Instrumentation:
    return Instrumentation(_Rewriter(survey).rewrite, prelude=probes_text("GridcoachProbes.java"))
