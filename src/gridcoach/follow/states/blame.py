"""Which rules a simulation's departures speak against, and which they speak for."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END
from gridcoach.follow.evidence import Mending
from gridcoach.follow.rules import Blame
from gridcoach.follow.states.departure import Departure
from gridcoach.follow.states.game import Game
from gridcoach.follow.states.pictures import choice_notes
from gridcoach.follow.states.watching import Watch
from gridcoach.locate.findings import Failure


def from_steps(puzzle: Simulation[Any], watch: Watch, failure: Failure, mending: Mending) -> Blame:
    if not watch.is_trusted or (mending.is_perfect and mending.reads_input):
        return Blame()
    own, *others = watch.failing
    suspects, *elsewhere = (_suspects(puzzle, departure, failure) for departure in watch.failing)
    code = _code_of_rules(puzzle, watch.taught or [*watch.failing, *watch.passing])
    mended = {rule for rule, statements in code.items() if statements.intersection(mending.statements)}
    is_placed = (
        mending.is_perfect
        and len(others) >= 3
        and any(mending.statements[0] in statements for statements in code.values())
    )
    if own.kind == "right":
        # What is only a wrong sum on this board may be a wrong step on the next.
        suspects = _in_order(puzzle, set(suspects).union(*elsewhere)) if all(elsewhere) else []
    elif suspects and mending.statements and own.statements.isdisjoint(mending.statements):
        # A step can leave the board right and something else wrong, which then shows only in a later step.
        suspects = _in_order(puzzle, {*suspects, *mended})
    elif is_placed and (suspects or (own.kind == "unseen" and failure.verdict != "RE")):
        # A crash may come of an array's size, which is in a stage's code and in none of its rules.
        suspects = _in_order(puzzle, mended.intersection(suspects) or suspects or mended)
    is_seen = own.kind in ("wrong", "right")
    failing = {suspects[0]: own.play.game.board} if len(suspects) == 1 and is_seen else {}
    for departure, rules in zip(others, elsewhere, strict=True) if failing and not mending.is_perfect else ():
        if departure.kind == "wrong" and len(rules) == 1:
            failing.setdefault(rules[0], departure.play.game.board)
    doubted = mended.union(suspects, *elsewhere)
    doubted.update(
        *(_suspects(puzzle, departure, failure) for departure in watch.passing if departure.is_wrong)
    )
    # Whether the game goes on is decided by the search for the next move.
    if any(rule.stage == next(iter(puzzle.stages)) for rule in doubted):
        doubted.update(_of_stages(puzzle, [END]))
    # A failure that no step accounts for could be any rule's.
    holding = (
        _decided(puzzle, watch) - doubted if own.kind != "unseen" and suspects and all(elsewhere) else set()
    )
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
        has_begun = departure.last_right > 0 and departure.play.recording.output is not None and game.is_whole
        return [rule for rule in puzzle.rules if has_begun and set(rule.stages) & set(departure.stages)]
    printed = failure.answer_in(game.board, departure.play.recording.output or "").split()
    expected = str(puzzle.answer_of(game.steps[-1])).split()
    if len(printed) != len(expected):
        return []
    wrong = [key for key, one, other in zip(puzzle.outputs, printed, expected, strict=True) if one != other]
    # A program that finds a move where there is none may score it and leave the board as it is.
    unplayed = _of_stages(puzzle, [first_stage, END]) if ending and not game.steps[-1].round else []
    return _in_order(puzzle, [*unplayed, *(rule for rule in puzzle.rules if rule.output in wrong)])


def _code_of_rules(puzzle: Simulation[Any], departures: Sequence[Departure]) -> dict[Rule, set[int]]:
    """The statements that were seen to run during the steps of each rule."""
    code: dict[str, set[int]] = {}
    for departure in departures:
        steps, ends = departure.play.game.steps, dict(departure.ends)
        if departure.kind == "right":
            ends[len(steps) - 1] = len(departure.play.recording.trace)
        for (_earlier, start), (index, end) in pairwise(sorted(ends.items(), key=lambda pair: pair[::-1])):
            first = max((other + 1 for other in ends if other < index), default=index)
            for step in steps[first : index + 1]:
                code.setdefault(step.stage, set()).update(departure.play.recording.statements(start, end))
    # The search for a move is also what ends the game, and an output has code of its own only after that.
    first_stage = next(iter(puzzle.stages))
    after = code.get(END, set()).difference(
        *(statements for stage, statements in code.items() if stage != END)
    )
    return {
        rule: after
        if rule.output
        else set().union(
            *(code.get(stage, ()) for stage in (*rule.stages, *[first_stage] * (rule.stage == END)))
        )
        for rule in puzzle.rules
    }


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
