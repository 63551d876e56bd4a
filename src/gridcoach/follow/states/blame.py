"""Which rules a simulation's departures speak against, and which they speak for."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END
from gridcoach.follow.evidence import Mending
from gridcoach.follow.findings import Failure
from gridcoach.follow.rules import Blame
from gridcoach.follow.states.departure import Departure
from gridcoach.follow.states.game import Game
from gridcoach.follow.states.pictures import choice_notes
from gridcoach.follow.states.watching import Watch


def from_steps(puzzle: Simulation[Any], watch: Watch, failure: Failure, mending: Mending) -> Blame:
    if not watch.is_trusted:
        return Blame()
    own, *others = watch.failing
    suspects, *elsewhere = (_suspects(puzzle, departure, failure) for departure in watch.failing)
    mended = set(_rules_run_by(puzzle, [*watch.failing, *watch.passing], mending.statements))
    if own.kind == "right":
        # What is only a wrong sum on this board may be a wrong step on the next.
        suspects = _in_order(puzzle, set(suspects).union(*elsewhere))
    elif suspects and mending.statements and own.statements.isdisjoint(mending.statements):
        # A step can leave the board right and something else wrong, which then shows only in a later step.
        suspects = _in_order(puzzle, {*suspects, *mended})
    failing = {suspects[0]: own.play.game.board} if len(suspects) == 1 else {}
    for departure, rules in zip(others, elsewhere, strict=True) if failing and not mending.is_perfect else ():
        if departure.kind == "wrong" and len(rules) == 1:
            failing.setdefault(rules[0], departure.play.game.board)
    doubted = mended.union(suspects, *elsewhere)
    doubted.update(
        *(_suspects(puzzle, departure, failure) for departure in watch.passing if departure.is_astray)
    )
    # Whether the game goes on is decided by the search for the next move.
    if any(rule.stage == next(iter(puzzle.stages)) for rule in doubted):
        doubted.update(_of_stages(puzzle, [END]))
    # A failure that no step accounts for could be any rule's.
    holding = _decided(puzzle, watch) - doubted if suspects and all(elsewhere) else set()
    return Blame(suspects, list(failing.items()), holding)


def _in_order(puzzle: Puzzle[Any], rules: Collection[Rule]) -> list[Rule]:
    return [rule for rule in puzzle.rules if rule in rules]


def _of_stages(puzzle: Puzzle[Any], stages: Collection[str]) -> list[Rule]:
    return [rule for rule in puzzle.rules if not rule.output and set(rule.stages) & set(stages)]


def _suspects(puzzle: Simulation[Any], departure: Departure, failure: Failure) -> list[Rule]:
    game, first_stage = departure.play.game, next(iter(puzzle.stages))
    ending = _of_stages(puzzle, [END])
    if departure.kind == "wrong":
        return _of_stages(puzzle, [first_stage] if choice_notes(departure) else departure.stages)
    if departure.kind in ("stopped", "went on"):
        # With a fixed count of rounds, no rule says when to stop.
        return _of_stages(puzzle, [*departure.stages, first_stage, END]) if ending else []
    if departure.kind == "unseen":
        return []
    printed = failure.answer_in(game.board, departure.play.recording.output or "").split()
    expected = str(puzzle.answer_of(game.steps[-1])).split()
    if len(printed) != len(expected):
        return []
    wrong = [key for key, one, other in zip(puzzle.outputs, printed, expected, strict=True) if one != other]
    # A program that finds a move where there is none may score it and leave the board as it is.
    unplayed = _of_stages(puzzle, [first_stage, END]) if ending and not game.steps[-1].round else []
    return _in_order(puzzle, [*unplayed, *(rule for rule in puzzle.rules if rule.output in wrong)])


def _rules_run_by(
    puzzle: Simulation[Any], departures: Sequence[Departure], statements: Collection[int]
) -> Iterator[Rule]:
    """Those of the steps during which one of these statements was seen to run."""
    stages = set()
    for departure in departures:
        game, last, start = departure.play.game, 0, None
        for index, (_link, passing) in sorted(departure.shown.items()):
            if passing:
                if (
                    departure.play.recording.statements(start or 0, passing.time).intersection(statements)
                    and start is not None
                ):
                    stages |= {step.stage for step in game.steps[last + 1 : index + 1]}
                last, start = index, passing.time
    return iter(_of_stages(puzzle, stages))


def _decided(puzzle: Simulation[Any], watch: Watch) -> set[Rule]:
    """The rules that were seen to decide a right step: one that a misreading of theirs would have changed."""
    found: set[Rule] = set()
    unknown_ways = set(puzzle.rules) - {misreading.rule for misreading in puzzle.misreadings}
    for departure in (*watch.passing, *watch.failing):
        game, last = departure.play.game, departure.last_right
        is_whole = departure.kind == "right" and departure in watch.passing and game.steps[-1].round > 0
        changed = [index for index in range(1, last + 1) if game.boards[index] != game.boards[index - 1]]
        stages = {
            step.stage
            for step in game.steps[: max(changed, default=0) + 1]
            if step.stage in puzzle.idle_stages
        }
        stages |= {game.steps[index].stage for index in changed} | ({END} if is_whole else set())
        found |= {rule for rule in unknown_ways if rule.stage in stages}
        for misreading in puzzle.misreadings if changed else ():
            if misreading.rule not in found and not misreading.lookalike:
                misread = Game(puzzle, game.board, [misreading.forms[0], *watch.forms])
                differs = misread.boards[: last + 1] != game.boards[: last + 1]
                answers = [puzzle.answer_of(each.steps[-1]) for each in (game, misread) if each.is_whole]
                if differs or (is_whole and len(set(answers)) > 1):
                    found.add(misreading.rule)
    return found
