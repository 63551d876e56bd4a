"""From a failure to its report: the verdict in words, a small board, and the misreading."""

from contextlib import suppress
from dataclasses import replace

from gridcoach.core.cases import ONE_CASE, labels_of, limits_in
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import decode_output, quoted
from gridcoach.judge.boards import is_tiny, takes_no_time
from gridcoach.judge.diagnose import diagnose
from gridcoach.judge.endless import ENDLESS
from gridcoach.judge.failures import VARIES, FailureSearch
from gridcoach.judge.overtime import TOO_SLOW
from gridcoach.judge.report import Counterexample, Report
from gridcoach.judge.shrink import STOPPED_EARLY, shrink
from gridcoach.judge.stray_output import answers_on_witnesses, find_stray_output
from gridcoach.judge.tester import SLOW, Tester, Trial
from gridcoach.run.crashes import ENDLESS_RECURSION

# These only end a search, and the report then says so. They are wide, so that a busy machine seldom does.
SHRINK_SECONDS, SHRINK_HANG_SECONDS, DIAGNOSE_SECONDS = 15.0, 3.0, 30.0
# Each step on a large test takes as long as a thousand on a small input.
_CHARACTERS_A_SECOND, _MOST_EXTRA_SECONDS = 10_000, 30.0
_MOST_OUTPUT_KEPT, _REPEATS = 8000, 12


def investigate(
    search: FailureSearch, failure: Trial, report: Report, may_change_board: bool
) -> tuple[Report, Tester | None]:
    """With the tester that showed the failure, if a line could be found that explains it."""
    tester = search.tester
    # A slow run is not shrunk: the smallest board that is too slow would only just be so.
    if failure.kind in (SLOW, TOO_SLOW) or not search.repeatable or search.is_beyond_the_reference:
        # Runs that each go their own way are no evidence together.
        return described(tester, failure, report), None
    tester.tracker.begin("shrinking")
    # A program that crashes or hangs only after some right answers evidently reads its input well.
    doubtful = failure.answered or sum(not trial.failed for trial in tester.trials.values()) < 3
    if doubtful and failure.kind == ENDLESS:
        # Each witness would be waited for, so one run must first show that a count of cases may be the cause.
        doubtful = (
            tester.seeing(ONE_CASE, tester.answer_in).fresh(failure.board, tester.brief_seconds).answered
        )
    answers = answers_on_witnesses(tester) if doubtful else []
    stray = find_stray_output(tester, failure, answers) if doubtful else None
    report = replace(report, wants_cases=bool(stray and stray.wants_cases))
    if stray and stray.tester:
        return _see_through(tester, stray.tester, stray.note, failure, report, may_change_board)
    failure, note = shrunk(tester, failure) if may_change_board else (failure, None)
    report = described(tester, failure, report.noting(note))
    report = _with_smaller(tester, failure, report) if may_change_board and not stray else report
    if stray:
        # A line would only show where it misreads an input that was not meant for it.
        return report.noting(stray.note), None if stray.wants_cases else tester
    if failure.kind == "time" and search.overtime and not search.overtime.runaway:
        # Every watched run on a heavy board would be cut short, and show nothing.
        return report, tester if is_tiny(tester.puzzle, failure.board) else None
    if note := _unchanging_output(tester, failure, answers):
        return report.noting(note), tester
    report = _with_misreading(tester, failure, report, contrasts=True)
    expected = report.counterexample.expected if report.counterexample and not report.in_cases else ""
    if (labels := labels_of(expected)) and labels.count_in(expected) > 1:
        note = _("This input holds many cases, and one may be wrong only after another.")
        return replace(report, wants_cases=True).noting(note), tester
    return report, tester


def _with_smaller(tester: Tester, failure: Trial, report: Report) -> Report:
    """An input that no format describes is cut down all the same, and the verdict still rests on it."""
    if failure.verdict == "TLE" or (loose := tester.puzzle.loosened(failure.board)) is None:
        return report
    small, note = shrunk(tester, replace(failure, board=loose))
    if small.board == failure.board:
        return report
    shown = described(tester, small, report.noting(note))
    assert shown.counterexample
    original = report.counterexample if tester.puzzle.origin(small.board) == "shrunk" else None
    return replace(shown, counterexample=replace(shown.counterexample, original=original))


def _see_through(
    tester: Tester, lenient: Tester, note: str, failure: Trial, report: Report, may_change_board: bool
) -> tuple[Report, Tester | None]:
    """Judge the answers behind stray output. Prints can slow or flood a right program, so only WA counts."""
    boards = lenient.puzzle.standard_boards if may_change_board else [failure.board]
    hit, tried = lenient.search(boards, lambda trial: trial.failed)
    wrong = lenient.fresh(hit.board) if hit and hit.verdict == "WA" else None
    if wrong is None or wrong.verdict != "WA":
        failure, shrinking = shrunk(tester, failure) if may_change_board else (failure, None)
        rest = (
            _("Apart from that, its answers look right.")
            if hit is None
            else _("Apart from that, its answers are right on the {count} smallest boards.").format(
                count=tried - 1
            )
        )
        # One case at a time says nothing of how it fares on many.
        note = f"{note} {rest}" if tried > 1 and not (lenient.preamble or report.in_cases) else note
        return described(tester, failure, report).noting(shrinking, note), None
    wrong, shrinking = shrunk(lenient, wrong) if may_change_board else (wrong, None)
    report = report.noting(f"{note} " + _("Even without that, some answers are wrong."), shrinking)
    # With a count before it, the board would be no input of this puzzle, so the first failure is shown.
    shows_logic = not lenient.preamble
    report = described(tester, wrong if shows_logic else failure, report)
    return _with_misreading(lenient, wrong, report, contrasts=shows_logic), lenient if shows_logic else None


def shrunk(tester: Tester, failure: Trial) -> tuple[Trial, str | None]:
    """With a note, if it may not be the smallest."""
    if failure.kind == ENDLESS or (failure.answered and not tester.puzzle.has_oracle):
        return failure, None
    for_length = min(_MOST_EXTRA_SECONDS, len(str(failure.board)) / _CHARACTERS_A_SECOND)
    seconds = SHRINK_HANG_SECONDS if failure.verdict == "TLE" else SHRINK_SECONDS + for_length
    small, is_minimal = shrink(tester, failure, Deadline(seconds))
    if small is not failure:
        # Shrinking went by warm runs, and waited only briefly for each.
        small = tester.fresh(small.board)
        if not small.fails_like(failure):
            repeats = tester.each([failure.board] * _REPEATS, fresh=True) if failure.verdict != "TLE" else []
            return failure, _(STOPPED_EARLY if all(trial.failed for trial in repeats) else VARIES)
        if not tester.confirm_answer(small.board):
            return failure, _(STOPPED_EARLY)
    return small, None if is_minimal else _(STOPPED_EARLY)


def described(tester: Tester, failure: Trial, report: Report) -> Report:
    puzzle, run, expected, contrast = tester.puzzle, failure.run, "", report.contrast
    if puzzle.has_answer(failure.board):
        expected = str(puzzle.solve(failure.board, Deadline(DEFAULT_SECONDS)))
        expected = framing.labelled([expected]) if (framing := tester.program.one_case) else expected
    if failure.fault:
        with suppress(InputError):
            contrast = puzzle.show_output(failure.board, failure.output)
    got = decode_output((run.labelled or run.output)[: 4 * _MOST_OUTPUT_KEPT])[:_MOST_OUTPUT_KEPT]
    return replace(
        report,
        verdict="UNSURE" if puzzle.is_doubtful(failure.board, failure.verdict) else failure.verdict,
        reason=_reason(tester, failure),
        seconds=max(report.seconds, run.seconds / limits_in(failure.board)),
        megabytes=max(report.megabytes, run.megabytes),
        errors=tester.program.tidy(decode_output(run.errors)),
        counterexample=Counterexample(
            failure.board, expected, got, failure.verdict, failure.fault.line if failure.fault else None
        ),
        contrast=contrast,
    )


def _unchanging_output(tester: Tester, failure: Trial, answers: list[Trial]) -> str | None:
    if failure.answered and not failure.output.strip():
        return _(
            "The program printed nothing. "
            "Look for an early exit, or for a buffered writer that is never flushed."
        )
    if not failure.answered or {trial.output for trial in answers} != {failure.output}:
        return None
    # A program that is merely wrong can print 0 on every tiny board.
    tester.search(tester.puzzle.standard_boards, lambda trial: trial.output != failure.output)
    trials = tester.trials.values()
    answered = filter(tester.puzzle.has_answer, tester.trials)
    expected = (tester.puzzle.solve(board, Deadline(DEFAULT_SECONDS)) for board in answered)
    first = next(expected, None)
    if {trial.output for trial in trials} != {failure.output} or all(each == first for each in expected):
        return None
    message = _(
        "The output never changes: it was {output} on all {count} boards that were tried. "
        "The program may never start its work, or it may use a board in its source instead of its input."
    )
    return message.format(output=quoted(failure.output.strip()), count=len(trials))


def _with_misreading(tester: Tester, failure: Trial, report: Report, contrasts: bool) -> Report:
    puzzle = tester.puzzle
    # Variants are played by the plain rules, which are too slow far past the contest's sizes.
    if (
        not puzzle.rules
        or failure.verdict != "WA"
        or failure.board.size > 2 * puzzle.standard_boards[-1].size
    ):
        return report
    tester.tracker.begin("diagnosing")
    deadline = Deadline(DIAGNOSE_SECONDS)
    variant, any_left = diagnose(tester, failure, deadline)
    if variant:
        contrast = variant.contrast(failure.board, failure.output) if contrasts else None
        misreadings = tuple(each for each in variant.misreadings if not each.lookalike)
        return replace(report, misreadings=misreadings, contrast=contrast or report.contrast)
    if deadline.left <= 0:
        return report.noting(_("There was no time to try every known misreading, so none is named."))
    return replace(report, no_misreading_fits=not any_left)


def _reason(tester: Tester, failure: Trial) -> str:
    if failure.fault and failure.fault.line and "\n" in failure.output.strip():
        return _("Output line {line}: {message}").format(line=failure.fault.line, message=failure.reason)
    if failure.kind in ("time", "memory"):
        if tester.program.recurses_endlessly(str(failure.board).encode(), tester.limits):
            return _(ENDLESS_RECURSION)
        if failure.kind == "time" and takes_no_time(tester.puzzle, failure.board):
            return _(
                "The program does not end on this small board. "
                "Look for a loop whose way out is never reached."
            )
    return failure.reason
