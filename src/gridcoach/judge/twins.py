"""Tell a learner whose program seems to be written for a puzzle's twin, which has other rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import _
from gridcoach.core.misreading import Variant
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.twin import Twin
from gridcoach.core.values import Board
from gridcoach.judge.report import Report
from gridcoach.judge.tester import Tester

# Enough that a misreading which shares only some of a twin's rules does not pass for it.
_BOARDS = 30


def with_twin(report: Report, tester: Tester | None = None) -> Report:
    """The evidence is the program's answers, if there is a tester to get them, or else its path."""
    puzzle = report.puzzle
    if not (isinstance(puzzle, BuiltIn) and (twin := puzzle.twin) and twin.rules):
        return report
    theirs = puzzle.variant((), [twin.rules])
    # A program that ran out of time or memory is not waited for again.
    if tester and report.verdict in ("WA", "RE") and _answers_as(puzzle, twin, theirs, tester):
        evidence = _(
            "The program behaves like a solution of Codetree's {twin}: it gave that problem's answer "
            "on all {count} boards that were tried to tell it from {puzzle}."
        )
    elif twin.is_in_path(report.source):
        evidence = _("The path names Codetree's {twin}, but the program was judged as {puzzle}.")
    else:
        return report
    evidence = evidence.format(twin=twin.title, count=_BOARDS, puzzle=puzzle.name)
    advice = _(
        "To judge it by those rules, leave out the puzzle, "
        "and give an accepted solution with --against and an input with --sample."
    )
    report = replace(report, may_solve=twin if report.verdict != "AC" else None)
    return report.noting(f"{evidence} {_(twin.difference)} {advice}")


def _distinguishing_boards(puzzle: BuiltIn[Any], twin: Twin, theirs: Variant[Any]) -> Iterator[Board]:
    """Inputs of both problems, with different answers. They come lazily, as most programs fail the first."""
    ours, random, seen = puzzle.variant((), ()), SeededRandom("twin"), set()
    while True:
        board = puzzle.small_board(random)
        if board not in seen and twin.takes(board) and theirs.predict(board) != ours.predict(board):
            seen.add(board)
            yield board


def _answers_as(puzzle: BuiltIn[Any], twin: Twin, theirs: Variant[Any], tester: Tester) -> bool:
    misfit, _tried = tester.search(
        islice(_distinguishing_boards(puzzle, twin, theirs), _BOARDS),
        lambda trial: not (trial.answered and theirs.allows(trial.board, trial.output)),
    )
    return misfit is None
