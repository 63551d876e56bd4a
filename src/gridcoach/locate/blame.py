"""A result for each rule. One fails or holds only on evidence, and is otherwise unknown."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.step import END, START
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.locate.compare.game import Game
from gridcoach.locate.compare.rules import Progress
from gridcoach.locate.findings import Blame, Failure, RuleResult
from gridcoach.locate.samples import Samples
from gridcoach.trace.layout import READING


def from_answers(puzzle: Puzzle[Any], failure: Failure, samples: Samples | None) -> Blame:
    """A search keeps no board to watch, but the checker tells what kind of thing is wrong with an answer.

    Each kind has its possible causes, and a rule fails only if it is the one cause on every failing board.
    """

    def causes(board: Board, output: str | None) -> set[Rule]:
        fault = None if output is None else puzzle.check(board, failure.answer_in(board, output), Deadline())
        return {rule for rule in puzzle.rules if fault and fault.kind in rule.faults}

    outputs = [each.outcome.output for each in (*samples.failing, *samples.passing)] if samples else []
    # A program whose output never changes may not even have read its input.
    is_constant = len(outputs) > 1 and len(set(outputs)) == 1
    if failure.verdict != "WA" or is_constant or not any(rule.faults for rule in puzzle.rules):
        return _blame(puzzle, failure)
    own = causes(failure.board, failure.output)
    others = [
        found
        for sample in (samples.failing if samples else ())
        if (found := causes(sample.board, sample.outcome.output))
    ]
    suspects = own.intersection(*others) or own.union(*others)
    return _blame(
        puzzle, failure, suspects, dict.fromkeys(own, failure.board) if len(suspects) == len(own) == 1 else {}
    )


def from_steps(
    runs: Sequence[Progress], failure: Failure, passing: Collection[Board], mended_line: int | None
) -> Blame:
    """The first run is on the report's board. A change at `mended_line` is right on every input."""
    own, puzzle = runs[0], runs[0].game.puzzle
    doubts = {
        each.game.board: _suspects(each, failure)
        for each in runs
        if each.wrong or each.game.board not in passing
    }
    suspects, elsewhere = doubts.pop(failure.board), list(doubts.values())
    if not own.wrong:
        # What is only a wrong sum on this board may be a wrong step on the next.
        suspects = suspects.union(*elsewhere) if suspects and all(elsewhere) else set()
    if not suspects or (mended_line and _lies_elsewhere(own, mended_line)):
        return _blame(puzzle, failure)
    failing = dict.fromkeys(suspects, failure.board) if len(suspects) == 1 and failure.verdict == "WA" else {}
    for each in runs[1:] if failing and not mended_line else ():
        if each.wrong and len(rules := doubts[each.game.board]) == 1:
            failing = dict.fromkeys(rules, each.game.board) | failing
    doubted = suspects.union(*elsewhere)
    # Whether the game goes on is decided by the search for the next move.
    doubted |= _of_stages(puzzle, [END]) if doubted & _of_stages(puzzle, list(puzzle.stages)[:1]) else set()
    # A failure that no step accounts for could be any rule's.
    holding = _decided(runs, passing) - doubted if all(elsewhere) else set()
    return _blame(puzzle, failure, suspects, failing, holding)


def _blame(
    puzzle: Puzzle[Any],
    failure: Failure,
    suspects: Collection[Rule] = (),
    seen_to_fail: Mapping[Rule, Board] | None = None,
    holding: Collection[Rule] = (),
) -> Blame:
    """A named misreading fits every answer of the program, which is more than one board can show."""
    misread, boards = [misreading.rule for misreading in failure.misreadings], seen_to_fail or {}
    failing = misread or boards
    results = (
        RuleResult(rule, "fail", boards.get(rule))
        if rule in failing
        else RuleResult(rule, "pass" if rule in holding else "unknown")
        for rule in puzzle.rules
    )
    return Blame(tuple(results), tuple(rule for rule in puzzle.rules if rule in (misread or suspects)))


def _of_stages(puzzle: Puzzle[Any], stages: Iterable[str]) -> set[Rule]:
    return {rule for rule in puzzle.rules if not rule.output and set(stages).intersection(rule.stages)}


def _suspects(progress: Progress, failure: Failure) -> set[Rule]:
    game, puzzle = progress.game, progress.game.puzzle
    stages, first_stage = (
        [game.steps[index].stage for index in progress.doubted_steps],
        next(iter(puzzle.stages)),
    )
    # With a fixed count of rounds, no rule says when to stop.
    stopping = _of_stages(puzzle, [END]) and _of_stages(puzzle, [first_stage, END])
    if progress.wrong:
        earlier = [
            game.steps[index].stage for index in progress.doubted_steps if index <= progress.last_board
        ]
        return (
            set()
            if START in stages
            else _of_stages(puzzle, [first_stage, *earlier] if progress.choice else stages)
        )
    if progress.ending != "answer":
        return stopping | _of_stages(puzzle, stages) if progress.ending and stopping else set()
    printed = failure.answer_in(game.board, decode_output(progress.run.recording.run.output)).split()
    expected = str(puzzle.answer_of(game.steps[-1])).split()
    if len(printed) != len(expected):
        return set()
    wrong = [key for key, one, other in zip(puzzle.outputs, printed, expected, strict=True) if one != other]
    # A program that finds a move where there is none may score it and leave the board as it is.
    return {rule for rule in puzzle.rules if rule.output in wrong} | (
        set() if game.steps[-1].round else stopping
    )


def _lies_elsewhere(progress: Progress, line: int) -> bool:
    """A step can leave the board right and something else wrong, and no rule speaks of reading the input."""
    sites, layout = progress.run.recording.sites, progress.run.watching.layout
    here = [each for each in sites.holder if each.line == line]
    if any(READING & inner.names for each in here for inner in each.whole):
        return True
    in_rounds = sites.reached(each for each, depth in layout.depths.items() if depth == 2)
    return bool(progress.wrong and in_rounds.intersection(here) and progress.statements.isdisjoint(here))


def _decided(runs: Sequence[Progress], passing: Collection[Board]) -> set[Rule]:
    """The rules that were seen to decide a right step: one that a misreading of theirs would have changed."""
    found, puzzle = set[Rule](), runs[0].game.puzzle
    unknown_ways = set(puzzle.rules) - {misreading.rule for misreading in puzzle.misreadings}
    for progress in runs:
        game, seen = progress.game, slice(progress.last_board + 1)
        changed = [index for index in range(1, seen.stop) if game.boards[index] != game.boards[index - 1]]
        if not changed:
            continue
        is_whole = progress.ending == "answer" and game.board in passing
        stages = {game.steps[index].stage for index in changed} | ({END} if is_whole else set())
        stages |= {step.stage for step in game.steps[: changed[-1]]}.intersection(puzzle.idle_stages)
        found |= {rule for rule in unknown_ways if rule.stage in stages}
        for misreading in puzzle.misreadings:
            if misreading.rule not in found and not misreading.lookalike:
                misread = Game(puzzle, game.board, [misreading.forms[0], *game.forms])
                answers = {puzzle.answer_of(each.steps[-1]) for each in (game, misread) if each.is_whole}
                if misread.boards[seen] != game.boards[seen] or (is_whole and len(answers) > 1):
                    found.add(misreading.rule)
    return found
