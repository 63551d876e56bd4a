"""Recognise right answers hidden by debug prints, or by a loop over test cases."""

from typing import Any

from gridcoach.coach.examiner import Examiner, Trial
from gridcoach.core.budget import Budget
from gridcoach.core.language import _
from gridcoach.core.puzzle import Course

# One right number among many could be luck, so the habit must show on this many boards.
_BOARDS = 16


def clutter_note(examiner: Examiner, course: Course[Any], failure: Trial, budget: Budget) -> str | None:
    def lacks_answer(trial: Trial) -> bool:
        readings = course.answers_within(trial.board, trial.output) if trial.answered else []
        return all(examiner.puzzle.check(trial.board, reading, Budget()) for reading in readings)

    def holds(preamble: str) -> bool:
        boards = [failure.board, *course.witnesses()[:_BOARDS]]
        hit, tried = examiner.search(boards, lacks_answer, budget, examiner.brief_seconds, preamble)
        return hit is None and tried == len(boards)

    if not lacks_answer(failure) and holds(""):
        return _(
            "The right answer is there, but with other text round it. "
            "Remove the debug prints, and any label such as #1."
        )
    if holds("1\n"):
        return _(
            "The program expects a count of test cases first, and is right when given one. "
            "The input is a single board: remove that loop, and any label such as #1."
        )
    return None
