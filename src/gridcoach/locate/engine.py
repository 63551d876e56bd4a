"""From one failure to its findings: try the edits, compare the traces, prove a repair, and mark the lines."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits, Origin, Puzzle
from gridcoach.core.simulation import Simulation
from gridcoach.core.values import Board
from gridcoach.locate import blame
from gridcoach.locate.compare.rules import Progress
from gridcoach.locate.compare.sides import Sides
from gridcoach.locate.edits.catalogue import all_edits, edited_source
from gridcoach.locate.edits.copies import edited_copy
from gridcoach.locate.edits.scoring import Result, try_edits
from gridcoach.locate.findings import (
    Failure,
    Findings,
    Remark,
    Repair,
    Sighting,
)
from gridcoach.locate.marks import best_on_each_line, choosing, marks_of, repairs_of, writer_of
from gridcoach.locate.samples import Samples, gather
from gridcoach.locate.stops import ends_with_more_depth, stops_of
from gridcoach.run.submission import Submission
from gridcoach.trace.probed import Probed, probed
from gridcoach.trace.source.subject import Subject, subject_of

Prove = Callable[[str], Mapping[Origin, int] | None]
"""Puts a source through the whole judge. If it passes, this gives the inputs that it was tried on."""

# An edited program is a wild one. Its ticks stop a loop, and this stops a long call of a library.
_EDIT_SECONDS = 0.5
# An edit is run on the failing input, and there are thousands of edits.
_MOST_CHARACTERS = 100_000
# Each may cost a whole judging.
_MOST_PROOFS = 3


@dataclass(frozen=True)
class _Compared:
    sighting: Sighting | None = None
    leading: Sequence[set[int]] = ()
    """The lines that the trace leads to, the likeliest first."""
    progress: Sequence[Progress] = field(default_factory=list)


def locate(
    puzzle: Puzzle[Any],
    submission: Submission,
    limits: Limits,
    failure: Failure,
    reference: Submission | None,
    prove: Prove,
    deadline: Deadline,
) -> Findings:
    """Raises `GuardError` if a copy may not be run. `deadline` is checked between runs, and may raise."""
    if (subject := subject_of(submission)) is None:
        return Findings(blame=blame.from_answers(puzzle, failure, None), remarks=("unreadable",))
    failure = _behind_prints(puzzle, failure)
    # An edit that makes a sound recursion shallower would only hide the cause.
    if ends_with_more_depth(submission, limits, failure, deadline):
        return Findings(stops_of(subject, puzzle, failure, deadline)[0], remarks=("deep recursion",))
    # With no answer to check, any edit that only stops a crash would pass.
    if (is_large := len(str(failure.board)) > _MOST_CHARACTERS) or not puzzle.has_answer(failure.board):
        stops, asides = stops_of(subject, puzzle, failure, deadline)
        asides = tuple(each for each in asides if each not in stops)
        return Findings(stops, asides=asides, remarks=("too large",) if is_large else ())
    with ExitStack() as cleanup, ThreadPoolExecutor(1) as pool:
        # It is built meanwhile, since a compiler keeps only one core busy.
        traced = pool.submit(cleanup.enter_context, _tracing(subject, puzzle, failure, deadline))
        samples, results = _tried(puzzle, subject, Limits(_EDIT_SECONDS, limits.megabytes), failure, deadline)
        mended = next((edited_source(subject.outline, each.edit) for each in repairs_of(results)), None)
        stops, asides = stops_of(subject, puzzle, failure, deadline, is_mended=mended is not None)
        # A crash that one line mends needs no more explaining.
        copy = traced.result() if failure.verdict == "WA" or not mended else None
        sides = Sides(copy, failure, samples, cleanup, deadline) if copy else None
        compared = _compared(sides, puzzle, reference, mended) if sides else _Compared()
        repairs = repairs_of(results, {stop.line for stop in stops}, *compared.leading)
        proven, repair = _proven(subject, repairs, prove)
        if sides and proven and not compared.sighting:
            found = sides.beside_repair(edited_source(subject.outline, proven.edit))
            compared = replace(compared, sighting=found and found[0])
    marks = marks_of(subject.outline, results, repairs, proven, stops, writer_of(compared.sighting))
    remarks: tuple[Remark, ...] = () if samples else ("no edits",)
    return Findings(
        marks,
        compared.sighting,
        blame.from_steps(compared.progress, failure, sides.passing, marks[0].line if repairs else None)
        if sides and compared.progress
        else blame.from_answers(puzzle, failure, samples),
        repair,
        tuple(each for each in asides if each not in marks),
        remarks,
    )


def beside_repair(
    puzzle: Puzzle[Any], submission: Submission, failure: Failure, mended: str, deadline: Deadline
) -> Findings:
    """What a repair from elsewhere shows of the failure. It raises as `locate` does."""
    subject, blamed = subject_of(submission), blame.from_answers(puzzle, failure, None)
    if subject is None or len(str(failure.board)) > _MOST_CHARACTERS:
        return Findings(blame=blamed)
    stops = stops_of(subject, puzzle, failure, deadline, is_mended=True)[0] if failure.verdict == "RE" else ()
    with ExitStack() as cleanup:
        copy = cleanup.enter_context(_tracing(subject, puzzle, failure, deadline))
        found = copy and Sides(copy, failure, None, cleanup, deadline).beside_repair(mended)
    sighting = found[0] if found else None
    return Findings((*stops, *filter(None, [writer_of(sighting)])), sighting, blamed)


def _tracing(
    subject: Subject, puzzle: Puzzle[Any], failure: Failure, deadline: Deadline
) -> AbstractContextManager[Probed | None]:
    # Where several answers are right, a right program may differ from any other.
    if puzzle.has_many_answers or puzzle.has_checker or failure.never_ended:
        return nullcontext()
    return probed(subject.with_source(subject.outline.source, writes_out_loops=True), deadline, is_warm=True)


def _tried(
    puzzle: Puzzle[Any], subject: Subject, limits: Limits, failure: Failure, deadline: Deadline
) -> tuple[Samples | None, list[Result]]:
    with edited_copy(subject, all_edits(subject.outline, subject.variables), limits, deadline) as copy:
        samples = gather(puzzle, copy, failure, deadline) if copy else None
        is_a_search = subject.outline.is_recursive and not isinstance(puzzle, Simulation)
        return samples, try_edits(copy, samples, is_a_search, deadline) if copy and samples else []


def _compared(
    sides: Sides, puzzle: Puzzle[Any], reference: Submission | None, mended: str | None
) -> _Compared:
    if reference and (other := subject_of(reference, writes_out_loops=True)):
        difference, lines = sides.beside_reference(other, mended) or (None, set())
        return _Compared(difference, [_written_by(difference), lines])
    if not (isinstance(puzzle, Simulation) and (runs := sides.beside_rules(puzzle, mended))):
        return _Compared()
    sighting, ran = runs[0].sighting(), runs[0].statements
    first = {each.line for each in choosing(ran)} if runs[0].choice else _written_by(sighting)
    return _Compared(sighting, [first, {each.line for each in ran}], runs)


def _written_by(sighting: Sighting | None) -> set[int]:
    return {mark.line} if (mark := writer_of(sighting)) else set()


def _proven(subject: Subject, repairs: Sequence[Result], prove: Prove) -> tuple[Result | None, Repair | None]:
    """An edit can mend every sample by luck, so only the whole judge makes it a repair."""
    for result in list(dict.fromkeys([*best_on_each_line(repairs), *repairs]))[:_MOST_PROOFS]:
        source = edited_source(subject.outline, result.edit)
        if (inputs := prove(source)) is not None:
            return result, Repair.of(result.edit.line, subject.outline.source, source, inputs)
    return None, None


def _behind_prints(puzzle: Puzzle[Any], failure: Failure) -> Failure:
    """Debug prints can hide a wrong answer so well that the judge finds no right one among them."""
    if (
        not isinstance(puzzle, Simulation)
        or failure.answer_in(failure.board, failure.output) != failure.output
    ):
        return failure

    def last_lines(board: Board, output: str) -> str:
        return "\n".join(output.strip().split("\n")[-len(puzzle.outputs) :])

    fault = puzzle.check(failure.board, last_lines(failure.board, failure.output), Deadline())
    is_hidden = fault and fault.kind != "format" and len(failure.output.split()) > len(puzzle.outputs)
    return replace(failure, answer_in=last_lines) if is_hidden and failure.output.endswith("\n") else failure
