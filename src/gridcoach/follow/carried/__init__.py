"""Find the variable that carries something from one case into the next, by resetting it in a copy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import combinations, takewhile
from typing import Any

from gridcoach.core.cases import Batch
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.text import printable
from gridcoach.follow.carried.lines import marks_of
from gridcoach.follow.carried.resetting import case_loop, lasting_variables, resetting_copy
from gridcoach.follow.record import Window, recorder_of
from gridcoach.locate.findings import MOST_MARKS, Findings, Location
from gridcoach.run.submission import Submission
from gridcoach.trace.source.subject import subject_of, unreadable
from gridcoach.trace.source.variables import Variable

Group = tuple[Variable, ...]

_SECONDS, _STATEMENTS = 15.0, 300_000


def carried_over(
    puzzle: Puzzle[Any], submission: Submission, limits: Limits, batches: Sequence[Batch], deadline: Deadline
) -> Findings:
    """The program fails on each batch, and on none of their cases alone. The report shows the first."""
    if (subject := subject_of(submission)) is None:
        return Findings(notes=(unreadable(),))
    unnamed = Findings(notes=(_advice(),))
    if (loop := case_loop(subject.outline)) is None:
        return unnamed
    with ExitStack() as cleanup, ThreadPoolExecutor(1) as pool:
        probing = pool.submit(cleanup.enter_context, recorder_of(subject, deadline))
        variables = lasting_variables(subject, loop)
        copy = cleanup.enter_context(resetting_copy(subject, loop, variables, limits, deadline))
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
        first_cases = batches[0].framing.join(*batches[0].cases[:-1])
        recorder = probing.result()
        trace = recorder.record([(first_cases, Window(0, 0, _STATEMENTS))])[0].trace if recorder else []
        mended = sum(mends(group, batch) for batch in failing[1:])
    marks = marks_of(subject, loop, group, trace)[:MOST_MARKS]
    return Findings(location=Location(marks, _sentence(group, mended, len(failing) - 1)))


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


def _sentence(group: Group, mended: int, others: int) -> str:
    names = ", ".join(printable(variable.name) for variable in group)
    sentences = [_("What an earlier case leaves in {names} is not reset.").format(names=names)]
    message = (
        _("A copy that resets before each case passes this and {mended} of {others} more that failed.")
        if others
        else _("A copy that resets before each case passes this input.")
    )
    return " ".join([*sentences, message.format(mended=mended, others=others)])


def _advice() -> str:
    return _(
        "No variable was found whose reset mends it. Look for something that the case before leaves behind, "
        "for input that it leaves unread, and for a return or exit inside the loop."
    )
