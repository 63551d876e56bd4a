"""One build of a program that can put any of its variables back as they were when the first case began.

The job lists the numbers of those to reset, in rising order.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import starmap

from gridcoach.core.cases import Batch
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.run.program import Program
from gridcoach.run.syntax import text_of
from gridcoach.trace.instrumenter import END_OF_PIECES, Hook, give_job, instrument, piece
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Outline, Statement
from gridcoach.trace.source.rewriting import at_start_of, first_values, rewritten, with_statements
from gridcoach.trace.source.subject import Subject
from gridcoach.trace.source.variables import Variable

# The runtimes have room for a few more.
_MOST_VARIABLES = 200


def lasting_variables(subject: Subject, loop: Statement) -> list[Variable]:
    """Those that outlive a case and that a case uses: from around the loop, or static in a function."""
    outline, variables = subject.outline, subject.variables
    used = {name for statement in outline.reached(loop.whole) for name in statement.names}
    around = [each for each in variables.at(loop.node).values() if each.name not in loop.writes]
    statics = [each for each in variables.all if _static_declaration(subject, each)]
    found = (each for each in dict.fromkeys([*around, *statics]) if each.name in used)
    return [each for each in found if each.levels or not (each.is_constant and each.is_number)][
        :_MOST_VARIABLES
    ]


def _static_declaration(subject: Subject, variable: Variable) -> Statement | None:
    holder = next((node for node in nodes.ancestors(variable.node) if node.type == "declaration"), None)
    statement = subject.outline.statement_of(holder) if holder else None
    is_static = holder and any(text_of(word) == "static" for word in holder.children)
    return statement if statement and is_static and subject.outline.runs_code(statement) else None


@dataclass(frozen=True)
class ResettingCopy:
    program: Program
    numbers: dict[Variable, int]
    limits: Limits
    """For one case."""

    @property
    def variables(self) -> list[Variable]:
        return list(self.numbers)

    def output(self, reset: Collection[Variable], batch: Batch) -> str | None:
        """None unless the run ends well."""
        worker = self.program.workers[0]
        give_job(worker, sorted(self.numbers[variable] for variable in reset))
        limits = replace(self.limits, seconds=self.limits.seconds * batch.count)
        run = worker.run(str(batch).encode(), limits, warm=True)
        return None if run.code or run.excess else decode_output(run.output)


@contextmanager
def resetting_copy(
    subject: Subject, loop: Statement, variables: Sequence[Variable], limits: Limits, deadline: Deadline
) -> Iterator[ResettingCopy | None]:
    """None if it does not build. A variable that cannot be copied, such as a stream, is left out."""
    hook = _Resetting(subject, loop, variables)
    with instrument(hook, limits.megabytes, deadline) as program:
        yield ResettingCopy(program, hook.numbers, limits) if program else None


class _Resetting(Hook):
    name = "resets"

    def __init__(self, subject: Subject, loop: Statement, variables: Sequence[Variable]) -> None:
        super().__init__(subject)
        self.loop, self._variables = loop, variables

    @property
    def numbers(self) -> dict[Variable, int]:
        return {each: number for number, each in enumerate(self._variables) if number not in self.refused}

    def text(self) -> str:
        subject, outline = self.subject, self.subject.outline
        body = nodes.field(self.loop.node, "body") or self.loop.node
        statics = dict.fromkeys(filter(None, (_static_declaration(subject, each) for each in self.numbers)))
        wraps = [
            *first_values(outline, subject.variables),
            at_start_of(outline, body, self.statement("begin") + self._resets(None)),
            *(with_statements(outline, "", each.node, self._resets(each)) for each in statics),
        ]
        return rewritten(outline, wraps)

    def _resets(self, declaration: Statement | None) -> str:
        outline = self.subject.outline
        codes = {
            number: _reset(outline, variable, number)
            for variable, number in self.numbers.items()
            if _static_declaration(self.subject, variable) is declaration
        }
        if outline.is_python:
            return "".join(f"; {code}" for code in codes.values())
        return "".join(starmap(piece, codes.items())) + END_OF_PIECES


def _reset(outline: Outline, variable: Variable, number: int) -> str:
    name = variable.name
    if outline.is_python:
        if variable.scope == outline.root:
            return f"_gridcoach_reset_global({number}, globals(), {name!r})"
        return f"{name} = _gridcoach_reset({number}, locals().get({name!r}))"
    if outline.language != "Java":
        return f"GRIDCOACH_RESET({number}, {name});"
    # A variable that is final, if only in effect, may not be assigned. Its contents can still be put back.
    is_assigned = any(
        text_of(target) == name
        for each in outline.statements
        for target in each.targets
        if target.parent and target.parent.type in (*nodes.ASSIGNMENTS, "update_expression")
    )
    call = f"GridcoachResets.reset({number}, {name});"
    return f"{name} = {call}" if is_assigned else call
