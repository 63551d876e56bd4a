"""See through debug prints, and through a loop over test cases, to the answers behind them."""

from typing import Any, NamedTuple

from gridcoach.coach.examiner import Examiner, Trial
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.values import Board

ONE_TEST_CASE = "1\n"


class Clutter(NamedTuple):
    note: str
    examiner: Examiner
    """Sees the program as it would be without the clutter."""


def find_clutter(
    examiner: Examiner, course: Puzzle[Any], failure: Trial, deadline: Deadline
) -> Clutter | None:
    """One right number among many could be luck, so most of the witnesses must show the habit."""
    suspicions: list[tuple[str, int, str]] = []
    found = course.answers_within(failure.board, failure.output) if failure.answered else []
    if found and found[0].strip() != failure.output.strip():
        note = _(
            "The output has other text round the answer. Remove the debug prints, and any label such as #1."
        )
        suspicions += [("", position, note) for position in range(len(found))]
    # A program that has passed a few boards evidently reads them well.
    if sum(not trial.failed for trial in examiner.trials.values()) < 3:
        note = _(
            "The program expects a count of test cases first. "
            "The input is a single board: remove that loop, and any label such as #1."
        )
        suspicions.append((ONE_TEST_CASE, 0, note))
    boards = course.witnesses
    for preamble, position, note in suspicions:
        lenient = _seeing_only(examiner, course, preamble, position)
        misses = _misses(lenient, boards, deadline, examiner.brief_seconds)
        if 2 * misses < len(boards):
            rest = (
                _("Even without that, some answers are wrong.")
                if misses
                else _("Apart from that, its answers look right.")
            )
            return Clutter(f"{note} {rest}", lenient)
    return None


def _seeing_only(examiner: Examiner, course: Puzzle[Any], preamble: str, position: int) -> Examiner:
    def answer(board: Board, output: str) -> str:
        found = course.answers_within(board, output)
        return found[position] if position < len(found) else output

    return examiner.variant(preamble, answer)


def _misses(examiner: Examiner, boards: list[Board], deadline: Deadline, seconds: float) -> int:
    """The boards that fail. The count stops at half, and those that are not tried count as failed."""
    passed: list[bool] = []

    def too_many(trial: Trial) -> bool:
        passed.append(not trial.failed)
        return 2 * passed.count(False) >= len(boards)

    examiner.search(boards, too_many, deadline, seconds)
    return len(boards) - passed.count(True)
