"""Find the variable that carries something from one case into the next, by resetting it in a copy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import combinations, takewhile
from typing import Any

from gridcoach.core.cases import Batch
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import printable
from gridcoach.locate.carried.lines import marks_of
from gridcoach.locate.carried.resetting import lasting_variables, resetting_copy
from gridcoach.locate.findings import Findings, Leftover
from gridcoach.run.submission import Submission
from gridcoach.trace.probed import probed
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.subject import subject_of
from gridcoach.trace.source.variables import Variable

Group = tuple[Variable, ...]

# Groups of variables are many, so the clock ends the search among them.
_SECONDS = 15.0


def carried_over(
    puzzle: Puzzle[Any], submission: Submission, limits: Limits, batches: Sequence[Batch], deadline: Deadline
) -> Findings:
    """The program fails on each batch, and on none of their cases alone. The report shows the first."""
    if (subject := subject_of(submission, writes_out_loops=True)) is None:
        return Findings(remarks=("unreadable",))
    unnamed = Findings(remarks=("no reset",))
    first_cases = str(batches[0].framing.join(*batches[0].cases[:-1]))
    with ExitStack() as cleanup:
        traced = cleanup.enter_context(probed(subject, deadline))
        layout = traced and traced.layout(first_cases, limits.seconds)
        if not (traced and layout and isinstance(loop := layout.cases or layout.loop, Statement)):
            return unnamed
        copy = cleanup.enter_context(
            resetting_copy(subject, loop, lasting_variables(subject, loop), limits, deadline)
        )
        if copy is None:
            return unnamed

        @cache
        def mends(group: Group, batch: Batch) -> bool:
            deadline.check()
            output = copy.output(group, batch)
            return output is not None and puzzle.accepts(batch, output)

        # A copy is built otherwise, which can hide what is undefined.
        failing = [batch for batch in batches if not mends((), batch)]
        group = _culprits(copy.variables, failing, mends) if batches[0] in failing else ()
        if not group:
            return unnamed
        names = tuple(printable(variable.name) for variable in group)
        mended = sum(mends(group, batch) for batch in failing[1:])
        marks = marks_of(traced, layout, loop, group, first_cases, limits.seconds)
    return Findings(marks, Leftover(names, mended, len(failing) - 1))


def _culprits(
    variables: Sequence[Variable], batches: Sequence[Batch], mends: Callable[[Group, Batch], bool]
) -> Group:
    """A group with none to spare that mends every batch, or else the first and most of the others."""
    deadline, best = Deadline(_SECONDS), Group()

    def score(group: Group) -> int:
        return sum(mends(group, batch) for batch in batches) if mends(group, batches[0]) else 0

    def improvements() -> Iterator[Group]:
        others = [variable for variable in variables if variable not in best]
        groups = (best + more for more in takewhile(lambda more: deadline.left > 0, _groups(others)))
        return (group for group in groups if score(group) > score(best))

    while score(best) < len(batches) and (better := next(improvements(), None)):
        best = better
    if 2 * (most := score(best)) <= len(batches):
        return ()
    for variable in best if len(best) > 1 else ():
        if score(rest := tuple(each for each in best if each is not variable)) >= most:
            best = rest
    return tuple(variable for variable in variables if variable in best)


def _groups(variables: Sequence[Variable]) -> Iterator[Group]:
    """Some must last, such as the output so far and the place in the input, so resetting all may not do."""
    count = len(variables)
    sizes: Iterable[int] = dict.fromkeys((1, count, count - 1, 2, count - 2))
    return (group for size in sizes if size > 0 for group in combinations(variables, size))
