"""A failure in the exam's form: is a case wrong by itself, or only after another?"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from gridcoach.core.cases import LABEL_FAULT, Batch, as_batch, selections
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.judge.failures import FailureSearch
from gridcoach.judge.investigation import SHRINK_SECONDS, described, shrunk
from gridcoach.judge.locating import with_findings
from gridcoach.judge.report import Report
from gridcoach.judge.stray_output import answers_on_witnesses
from gridcoach.judge.tester import SLOW, Tester, Trial
from gridcoach.locate.carried import carried_over
from gridcoach.run.submission import Submission

_OTHER_FAILURES, _OTHER_PAIRS, _OTHERS_SECONDS = 12, 60, 4.0


def narrowed(search: FailureSearch, report: Report, may_change_cases: bool) -> Report:
    """If one case fails alone, the search and the report are now of that case and its puzzle.

    If not, the report has its verdict and its input.
    """
    tester, failure = search.tester, search.failure
    assert failure
    assert isinstance(tester.puzzle, ManyCases)
    batch = as_batch(failure.board)
    is_late_in_all = failure.verdict == "TLE" and batch.has_one_limit and batch.count > 1
    if is_late_in_all:
        message = _("The time limit is for all {count} cases of this input together, as on SWEA.")
        report = report.noting(message.format(count=batch.count))
    # An input that only took too long in all says nothing of what one case leaves for the next.
    is_just_slow = is_late_in_all and failure.kind == SLOW and not failure.fault
    if not search.repeatable or not batch.cases or is_just_slow or search.is_beyond_the_reference:
        return described(tester, failure, report)
    framing = tester.puzzle.framing
    tester.tracker.begin("shrinking")
    alone = _failing_alone(tester, failure)
    if not alone and failure.kind != SLOW:
        failure = _fewest_cases(tester, failure)
        failure, note = shrunk(tester, failure) if may_change_cases else (failure, None)
        alone, report = _failing_alone(tester, failure), report.noting(note)
    if not alone:
        search.failure = failure
        is_still_whole = is_late_in_all and failure.board == batch
        carry_over = "" if is_still_whole else _only_together(tester, failure)
        return replace(described(tester, failure, report), carry_over=carry_over)
    single = replace(tester, puzzle=tester.puzzle.single, answers={}, trials={})
    is_labelled = framing.has_label(decode_output(alone.run.output))
    if not is_labelled and _takes_no_count(single):
        report = replace(report, wants_one_case=True).noting(
            _("The program is right on one board with no count before it. It lacks a loop over the cases.")
        )
    elif is_labelled or not alone.answered or not alone.output.strip():
        tester.program.one_case = framing
        case = as_batch(alone.board).cases[0]
        # Running out of time has been seen often enough.
        again = replace(alone, board=case) if alone.verdict == "TLE" else single.fresh(case)
        if again.failed:
            search.tester, search.failure = single, again
            return replace(report, puzzle=single.puzzle)
        tester.program.one_case = None
    alone, note = shrunk(tester, alone) if may_change_cases and alone.answered else (alone, None)
    return described(tester, alone, report.noting(note))


def with_the_variable(search: FailureSearch, report: Report, submission: Submission) -> Report:
    """That which an earlier case leaves something in."""
    tester, failure = search.tester, search.failure
    assert failure
    tester.tracker.begin("following")
    batches = [as_batch(failure.board), *_other_failures(tester, failure)]
    limits = replace(tester.limits, seconds=tester.brief_seconds)
    return with_findings(
        report, tester.tracker, partial(carried_over, tester.puzzle, submission, limits, batches)
    )


def _failing_alone(tester: Tester, failure: Trial) -> Trial | None:
    batch = as_batch(failure.board)
    if batch.count == 1:
        return failure
    search = FailureSearch(tester)
    search.through(dict.fromkeys(map(batch.framing.join, batch.cases)), fresh=True)
    return search.failure


def _fewest_cases(tester: Tester, failure: Trial) -> Trial:
    best, deadline = failure, Deadline(SHRINK_SECONDS)
    seconds = tester.brief_seconds if failure.verdict == "TLE" else None
    while hit := tester.search(selections(as_batch(best.board)), failure.fails_like, deadline, seconds)[0]:
        best = hit
    best = failure if best is failure else tester.fresh(best.board)
    return best if best.fails_like(failure) else failure


def _only_together(tester: Tester, failure: Trial) -> str:
    """Nothing if the labels are all that is wrong."""
    batch, puzzle = as_batch(failure.board), tester.puzzle
    assert isinstance(puzzle, ManyCases)
    if failure.kind == LABEL_FAULT and failure.output.count(batch.framing.label.format(1)) > 1:
        return ""
    answers = batch.framing.answers_in(failure.output, batch.count)
    if failure.verdict == "WA" and isinstance(answers, list):
        faults = [puzzle.check_case(batch, at, each[1], Deadline()) for at, each in enumerate(answers)]
        if faults[-1] and not any(faults[:-1]):
            message = (
                _("Case #2 is right alone, and wrong after case #1.")
                if batch.count == 2
                else _("Case #{number} is right alone, and wrong after the cases before it.")
            )
            return message.format(number=batch.count)
    return _("Each of these cases passes alone, and the program fails when they are in one run.")


def _takes_no_count(single: Tester) -> bool:
    right = {trial.output for trial in answers_on_witnesses(replace(single, trials={})) if not trial.failed}
    return len(right) > 1


def _other_failures(tester: Tester, failure: Trial) -> list[Batch]:
    """Small inputs that fail too, though each of their cases is right alone."""
    puzzle, random, found = tester.puzzle, SeededRandom("carried"), list[Batch]()
    drawn = (puzzle.small_board(random) for _draw in range(_OTHER_PAIRS))
    deadline = Deadline(_OTHERS_SECONDS)

    def is_enough(trial: Trial) -> bool:
        if trial.verdict == failure.verdict and trial.board != failure.board:
            found.append(as_batch(trial.board))
        return len(found) >= _OTHER_FAILURES

    def passes(boards: Iterable[Board]) -> bool:
        return not any(trial.failed for trial in tester.each(boards, tester.brief_seconds))

    tester.search(drawn, is_enough, deadline, tester.brief_seconds)
    sound = (batch for batch in dict.fromkeys(found) if passes(map(batch.framing.join, batch.cases)))
    return sorted(islice(sound, _OTHER_FAILURES), key=puzzle.weight)
