"""See through debug prints, and through a loop over test cases, to the answers behind them."""

from dataclasses import dataclass
from typing import Any

from gridcoach.core.cases import ONE_CASE, labels_of
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board
from gridcoach.judge.tester import Tester, Trial

_MOST_UNANSWERED = 3


@dataclass(frozen=True)
class StrayOutput:
    note: str
    tester: Tester | None
    """Sees the program as it would be without the habit, if an answer can be found in its output."""
    wants_cases: bool = False


def answers_on_witnesses(tester: Tester) -> list[Trial]:
    """It gives up on a program that keeps crashing or hanging."""
    trials: list[Trial] = []

    def hopeless(trial: Trial) -> bool:
        trials.append(trial)
        return sum(not each.answered for each in trials) >= _MOST_UNANSWERED

    tester.search(tester.puzzle.witnesses, hopeless, seconds=tester.brief_seconds)
    return [trial for trial in trials if trial.answered]


def find_stray_output(tester: Tester, failure: Trial, answers: list[Trial]) -> StrayOutput | None:
    puzzle, passed = tester.puzzle, sum(not trial.failed for trial in answers)
    answers = [*answers, failure] if failure.answered else answers
    rescued = {at: sum(trial.failed and _is_right(puzzle, trial, at) for trial in answers) for at in (0, 1)}
    # One right number among many could be luck, so it takes a good share of the witnesses.
    enough = len(puzzle.witnesses) / 3
    if not tester.program.one_case and passed + max(rescued.values()) < 2 * enough:
        counting = _seeing_only(tester, ONE_CASE, 0)
        counted = answers_on_witnesses(counting)
        passed_so = sum(not trial.failed for trial in counted)
        note = _(
            "The program expects a count of test cases first, as in the exam, and this input is one case."
        )
        if puzzle.built_in and passed_so >= passed + max(rescued.values()) + enough:
            return StrayOutput(note, counting, wants_cases=True)
        # There may be only a test or two, and a program that misreads them can hit one answer by luck.
        if passed_so == len(puzzle.witnesses) and len({trial.output for trial in counted}) > 1:
            return StrayOutput(note, counting, wants_cases=True)
        if _labels_two_cases(tester):
            return StrayOutput(note, None, wants_cases=True)
    wordy = [trial for trial in answers if _has_more_than_an_answer(puzzle, trial)]
    if not any(rescued.values()) and not any(trial.kind == "format" for trial in wordy):
        return None
    note = (
        _("The output has other text round the answer. Remove the debug prints, and any label such as #1.")
        if puzzle.built_in and not tester.program.one_case
        else _("The output has other text round the answer. If that is debug prints, remove them.")
    )
    position = max(rescued, key=rescued.__getitem__)
    return StrayOutput(
        note, _seeing_only(tester, "", position) if passed + rescued[position] >= enough else None
    )


def _labels_two_cases(tester: Tester) -> bool:
    """Whether its labels follow a count that goes before the board, where no right answer has any."""
    board = tester.puzzle.witnesses[0]
    if labels_of(str(tester.puzzle.solve(board, Deadline(DEFAULT_SECONDS)))):
        return False
    one, two = (
        tester.seeing(preamble, tester.answer_in).fresh(board, tester.brief_seconds).output
        for preamble in (ONE_CASE, f"2\n{board}")
    )
    labels = labels_of(one)
    return labels is not None and (labels.count_in(one), labels.count_in(two)) == (1, 2)


def _picked(puzzle: Puzzle[Any], board: Board, output: str, position: int) -> str:
    found = puzzle.answers_within(board, output)
    return found[position] if position < len(found) else output


def _has_more_than_an_answer(puzzle: Puzzle[Any], trial: Trial) -> bool:
    return _picked(puzzle, trial.board, trial.output, 0).split() != trial.output.split()


def _is_right(puzzle: Puzzle[Any], trial: Trial, position: int) -> bool:
    answer = _picked(puzzle, trial.board, trial.output, position)
    return _has_more_than_an_answer(puzzle, trial) and not puzzle.check(trial.board, answer, Deadline())


def _seeing_only(tester: Tester, preamble: str, position: int) -> Tester:
    return tester.seeing(preamble, lambda board, output: _picked(tester.puzzle, board, output, position))
