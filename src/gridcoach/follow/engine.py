"""The whole of following one program, from building its copies to the findings."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits, Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import printable
from gridcoach.core.values import Board
from gridcoach.follow.edits.catalogue import all_edits, edited_source
from gridcoach.follow.edits.copies import EditedCopy, edited_copy
from gridcoach.follow.edits.scoring import Result, try_edits
from gridcoach.follow.evidence import Mending, Recordings, record
from gridcoach.follow.hazards import BOARDS_CHECKED, Hazard, hazards_on, telling, warnings_of
from gridcoach.follow.marks import best_on_each_line, is_well_tried, marks_of, repairs_of
from gridcoach.follow.record import Recorder, Window, recorder_of
from gridcoach.follow.rules import from_answers
from gridcoach.follow.samples import Samples, gather
from gridcoach.follow.states.watcher import BesideRules, Seen
from gridcoach.follow.stops import recursion_note, stop_of
from gridcoach.locate.findings import Failure, Findings, Location, Mark, Parting
from gridcoach.locate.reference import parting_of
from gridcoach.locate.writers import writer_of
from gridcoach.run.guard import GuardError
from gridcoach.run.submission import Submission
from gridcoach.trace.probed import Probed, probed
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.subject import Subject, subject_of, unreadable

# An edited program is a wild one. Its ticks stop a loop, and this stops a long call of a library.
_EDIT_SECONDS = 0.5
_RECORDED_FAILING, _RECORDED_PASSING = 12, 20
_HINTS, _MOST_NOTES, _MOST_STOPS = 3, 2, 2
_READING = {"input", "stdin", "scanf", "cin", "nextInt", "nextToken", "readLine", "nval"}


def follow(
    puzzle: Puzzle[Any],
    submission: Submission,
    limits: Limits,
    failure: Failure,
    deadline: Deadline,
    reference: Submission | None = None,
) -> Findings:
    """A result for each rule, and the lines to look at. `deadline` is checked between runs, and may raise."""
    if (subject := subject_of(submission)) is None:
        return replace(
            from_answers(puzzle, failure, None).findings(puzzle, failure, ()), notes=(unreadable(),)
        )
    failure = _behind_prints(puzzle, failure)
    try:
        return _followed(puzzle, subject, limits, failure, deadline, reference)
    except GuardError as refusal:
        stops = _stops(subject, failure, None, [])
        marks = marks_of(subject.outline, (), (), stops, None)
        return replace(
            from_answers(puzzle, failure, None).findings(puzzle, failure, marks), notes=(str(refusal),)
        )


def _followed(
    puzzle: Puzzle[Any],
    subject: Subject,
    limits: Limits,
    failure: Failure,
    deadline: Deadline,
    reference: Submission | None,
) -> Findings:
    watcher = (
        BesideRules(puzzle, subject, failure) if isinstance(puzzle, Simulation) and not reference else None
    )
    window_of = watcher.window if watcher else None
    # An edit that makes a sound recursion shallower would only hide the cause.
    too_deep = recursion_note(subject.submission, limits, failure, deadline)
    with ExitStack() as cleanup, ThreadPoolExecutor(2) as pool:
        # The copies are built side by side, since a compiler keeps only one core busy.
        probing = pool.submit(cleanup.enter_context, recorder_of(subject, deadline))
        preparing = [
            pool.submit(cleanup.enter_context, _traced(each, deadline))
            for each in ((subject.submission, reference) if reference else ())
        ]
        check = partial(hazards_on, subject, [failure.board, *puzzle.witnesses[:BOARDS_CHECKED]], deadline)
        # Checked runs of an endless loop must be waited for, so they are kept for when no edit mends it.
        checking = None if failure.endless_line else pool.submit(check)
        edits = [] if too_deep else all_edits(subject.outline, subject.variables)
        copy = cleanup.enter_context(
            edited_copy(subject, edits, Limits(_EDIT_SECONDS, limits.megabytes), deadline)
        )
        samples = gather(puzzle, copy, failure, deadline) if copy else None
        recorder = probing.result()
        recordings = _recordings(recorder, window_of, failure, samples) if recorder else None
        parting, refusal = _parting(preparing, failure, samples)
        seen = watcher.watch(recordings, None) if watcher and recordings else None
        suspects = _suspects(subject, seen, parting)
        results = _tried(subject, copy, samples, recordings, suspects, deadline) if copy and samples else []
        perfect = [result for result in results if result.is_perfect]
        if watcher and recordings and perfect and not (seen and seen.is_clear):
            # A step that is nearly always wrong never shows where its result belongs. A mended copy does.
            with recorder_of(subject, deadline, recorder, perfect[0].edit.patches) as mended:
                runs = record(mended, window_of, list(recordings.all)) if mended else None
            seen = (runs and watcher.watch(recordings, runs)) or seen
        checks = checking.result() if checking else [] if perfect else check()
    stops = _stops(subject, failure, recordings, checks)
    wrote = _wrote_beside_reference(parting)
    if seen and not perfect:
        wrote = _wrote(subject, failure, seen, deadline)
    repairs = repairs_of(results, [*stops, *filter(None, [wrote])], seen.leading if seen else ())
    marks = marks_of(subject.outline, results, repairs, stops, wrote)
    if seen:
        findings = seen.findings(marks, _mending([*repairs, *results]))
    elif parting:
        findings = Findings(
            location=Location(marks, parting.sentence, parting.round, frames=parting.frames), parting=parting
        )
    else:
        findings = from_answers(puzzle, failure, samples).findings(puzzle, failure, marks)
    notes = [*_untold(subject, failure, checks, marks), too_deep, refusal]
    if samples is None:
        notes.append(
            _("No edit could be tried: a copy of the program does not build, or does not fail as it does.")
        )
    elif failure.verdict == "WA" and watcher and not findings.replay:
        notes.append(_unwatched(recordings is not None))
    hinted = dict.fromkeys([*best_on_each_line(repairs).values(), *repairs])
    hints = tuple(
        (each.edit.line, edited_source(subject.outline, each.edit)) for each in list(hinted)[:_HINTS]
    )
    return replace(
        findings,
        notes=tuple(filter(None, notes)),
        mended=hints,
        is_well_tried=all(map(is_well_tried, repairs)),
    )


def replay(puzzle: Puzzle[Any], submission: Submission, board: Board, deadline: Deadline) -> Findings:
    """The game on one board beside the program's own, which may be right."""
    subject = subject_of(submission)
    if subject is None or not isinstance(puzzle, Simulation):
        return Findings(notes=() if subject else (unreadable(),))
    random, watcher = SeededRandom("samples"), BesideRules(puzzle, subject, Failure(board, "WA", ""))
    others = [*puzzle.witnesses, *(puzzle.small_board(random) for _draw in range(_RECORDED_PASSING))]
    try:
        with recorder_of(subject, deadline) as recorder:
            runs = record(recorder, watcher.window, list(dict.fromkeys([board, *others]))) if recorder else {}
    except GuardError as refusal:
        return Findings(notes=(str(refusal),))
    right = {
        other: run
        for other, run in runs.items()
        if other != board and puzzle.accepts(other, run.output or "")
    }
    recordings = Recordings({other: run for other, run in runs.items() if other not in right}, right)
    seen = watcher.watch(recordings, None) if runs else None
    is_wrong = seen and (
        seen.statements is not None or not puzzle.accepts(board, recordings.own.output or "")
    )
    wrote = _wrote(subject, watcher.failure, seen, deadline) if is_wrong else None
    findings = seen.findings(marks_of(subject.outline, (), (), (), wrote), Mending()) if seen else Findings()
    return Findings(
        location=findings.location if is_wrong else None,
        notes=() if findings.replay else (_unwatched(bool(runs)),),
        replay=findings.replay,
    )


def _traced(submission: Submission, deadline: Deadline) -> AbstractContextManager[Probed | None]:
    subject = subject_of(submission, writes_out_loops=True)
    return probed(subject, deadline) if subject else nullcontext()


def _parting(
    building: Sequence["Future[Probed | None]"], failure: Failure, samples: Samples | None
) -> tuple[Parting | None, str]:
    """With the guard's reason, if it refuses the reference's copy."""
    try:
        copies = [copy for each in building if (copy := each.result())]
    except GuardError as refusal:
        return None, str(refusal)
    if len(copies) < 2 or samples is None:
        return None, ""
    return parting_of((copies[0], copies[1]), failure, [str(each.board) for each in samples.passing]), ""


def _wrote_beside_reference(parting: Parting | None) -> Hazard | None:
    if not (parting and parting.own.is_written):
        return None
    message = _("This line wrote that value to {place}. The cause may be earlier.")
    return Hazard(parting.own.line, message.format(place=parting.own.place))


def _wrote(subject: Subject, failure: Failure, seen: Seen | None, deadline: Deadline) -> Hazard | None:
    if not (cell := seen and seen.wrong_cell):
        return None
    with _traced(subject.submission, deadline) as copy:
        line = writer_of(copy, str(failure.board), cell) if copy else None
    message = _("This line wrote {value} to {place}, which is wrong there. The cause may be earlier.")
    return Hazard(line, message.format(value=cell.value, place=printable(cell.place))) if line else None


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


def _unwatched(was_recorded: bool) -> str:
    if not was_recorded:
        return _(
            "Its steps could not be watched: a copy with probes does not build, or does not fail as it does."
        )
    return _("None of the program's variables was seen to follow the steps of the game, so no step is shown.")


def _recordings(
    recorder: Recorder, window_of: Callable[[Board], Window] | None, failure: Failure, samples: Samples | None
) -> Recordings | None:
    """None if the probes change how the program fails, as they can where it does something undefined."""
    failing = [sample.board for sample in samples.failing[:_RECORDED_FAILING]] if samples else [failure.board]
    passing = [sample.board for sample in samples.passing[:_RECORDED_PASSING]] if samples else []
    runs = record(recorder, window_of, [*failing, *passing])
    recordings = Recordings(
        {board: runs[board] for board in failing}, {board: runs[board] for board in passing}
    )
    own = recordings.own
    if failure.verdict != "WA":
        return recordings if own.output is None else None
    return recordings if own.was_cut or (own.output or "").startswith(failure.output) else None


def _tried(
    subject: Subject,
    copy: EditedCopy,
    samples: Samples,
    recordings: Recordings | None,
    suspects: Collection[Statement],
    deadline: Deadline,
) -> list[Result]:
    statements, runs = subject.outline.statements, recordings.all if recordings else {}
    unprobed = {statement for statement in statements if not subject.outline.runs_code(statement)}
    ran = {
        sample: unprobed | {statements[number] for number in runs[sample.board].statements()}
        for sample in (*samples.failing, *samples.passing)
        if sample.board in runs and (not runs[sample.board].was_cut or sample.outcome.was_stopped)
    }
    return try_edits(copy, samples, ran, suspects, deadline)


def _suspects(subject: Subject, seen: Seen | None, parting: Parting | None) -> set[Statement]:
    """The statements whose edits are tried first."""
    statements = subject.outline.statements
    if parting and parting.own.is_written:
        near = subject.outline.reached(each for each in statements if each.function == parting.own.function)
    elif seen and seen.statements is not None:
        near = {statements[number] for number in seen.statements}
    else:
        return set(statements)
    # Tables and first values are set once, long before the step that they spoil.
    return near | {
        each
        for each in statements
        if each.function in (None, "main") and each.kind == "plain" and not each.loops
    }


def _stops(
    subject: Subject, failure: Failure, recordings: Recordings | None, checks: Sequence[Sequence[Hazard]]
) -> list[Hazard]:
    stop = stop_of(subject, failure, recordings.own if recordings else None, checks)
    return [*filter(None, [stop]), *telling(checks)][:_MOST_STOPS]


def _untold(
    subject: Subject, failure: Failure, checks: Sequence[Sequence[Hazard]], marks: Sequence[Mark]
) -> list[str]:
    """What a sanitizer or the compiler said of lines that it does not mark."""
    said = [
        *telling(checks),
        *warnings_of(failure.warnings, subject.submission),
        *(checks[0] if checks else ()),
    ]
    by_line = {hazard.line: hazard.sentence for hazard in reversed(said)}
    reasons = {mark.reason for mark in marks}
    return [sentence for sentence in reversed(by_line.values()) if sentence not in reasons][:_MOST_NOTES]


def _mending(results: Sequence[Result]) -> Mending:
    best = [result.edit.statement for result in results if result.score == results[0].score]
    if not best:
        return Mending()
    reads_input = any(inner.names & _READING for inner in best[0].whole)
    return Mending([statement.number for statement in best], results[0].is_perfect, reads_input)
