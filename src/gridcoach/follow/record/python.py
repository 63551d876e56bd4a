"""Probes for Python. They share a line with their statement, after a semicolon or inside an expression."""

from collections.abc import Iterator

from gridcoach.follow import nodes
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.insertions import Wrap, probes_text, wrapped
from gridcoach.follow.record.survey import Survey
from gridcoach.run.instrumentation import Instrumentation


def instrumentation(survey: Survey) -> Instrumentation:
    wraps = [wrap for statement in survey.outline.statements for wrap in _wraps(survey, statement)]
    wraps += [Wrap(f"_gridcoach_value({k}, (", each.node, "))") for k, each in enumerate(survey.operands)]
    return Instrumentation(
        lambda source: wrapped(survey.outline.source, wraps), prelude=probes_text("probes.py")
    )


def _wraps(survey: Survey, statement: Statement) -> Iterator[Wrap]:
    node, number = statement.node, statement.number
    # A string, ready for the log, saves a conversion in the commonest probe.
    at = f"_gridcoach_at('{number} ')"
    if condition := nodes.field(node, "condition"):
        yield Wrap(f" {at} or (", condition, ")")
    elif items := nodes.field(node, "right"):
        yield Wrap(f" _gridcoach_each('{number} ', (", items, "))")
    elif not node.named_children or node.named_children[0].type != "string":
        before = [
            f"_gridcoach_see(-1, {look.variable}, {look.expression}); " for look in survey.before(statement)
        ]
        looks = survey.after(statement) if statement.kind == "plain" else []
        after = [f"; _gridcoach_see({number}, {look.variable}, {look.expression})" for look in looks]
        yield Wrap(f"{at}; {''.join(before)}", node, "".join(after))
        if statement.kind == "return" and node.named_children:
            result = survey.number(f"{statement.function}()")
            yield Wrap(f" _gridcoach_see({number}, {result}, (", node.named_children[0], "))")
