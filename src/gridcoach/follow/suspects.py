"""The rules whose breach could have caused a lapse."""

from gridcoach.core.rule import Rule
from gridcoach.core.step import END
from gridcoach.follow.game import TrueGame
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.routine import Routine


def suspects_of(lapse: Lapse, routine: Routine) -> tuple[Rule, ...]:
    play, game = lapse.play, lapse.play.game
    if lapse.is_unfinished:
        found = _behind_accident(lapse, routine)
    elif lapse.step.stage == END:
        printed = dict(zip(game.puzzle.outputs, zip(play.answer, game.answer, strict=False), strict=False))
        is_answer = len(play.answer) == len(game.answer)
        found = {
            rule
            for rule in game.puzzle.rules
            if is_answer and rule.output and len(set(printed[rule.output])) > 1
        }
        found |= _ending_rules(game) if lapse.kind == "went on" else set()
    elif left_early(lapse, routine):
        found = _ending_rules(game)
    else:
        found = set(game.applying(lapse.move, lapse.step))
        for move in game.moves[play.matches[-1].move + 1 : lapse.index]:
            found.update(game.applying(move, move.step))
        # New code that wrote may be that of a step which should have changed nothing.
        if lapse.writes and routine.stages(routine.writer(lapse.writes[0])) != {lapse.step.stage}:
            doing = routine.stages(routine.writer(lapse.writes[0]))
            found.update(
                *(game.applying(lapse.move, step) for step in lapse.move.steps if step.stage in doing)
            )
        found |= _fused_in(lapse, routine)
        # The right cells were picked, whatever was then written to them.
        if lapse.chose_rightly:
            found = {rule for rule in found if rule.stage not in game.puzzle.idle_stages} or found
        # Part of the right candidate, or more than it, is not a matter of ranking.
        if lapse.changed <= lapse.due or lapse.due <= lapse.changed:
            found = {rule for rule in found if not rule.ranks} or found
        if lapse.kind == "stopped" and lapse.step.round > 1:
            found |= _ending_rules(game)
    return tuple(rule for rule in game.puzzle.rules if rule in found)


def left_early(lapse: Lapse, routine: Routine) -> bool:
    """Whether the program left its rounds without trying the step, and not for want of a candidate."""
    if lapse.kind == "stopped" and not lapse.begins_round:
        return True
    if lapse.kind != "stopped" or any(rule.ranks for rule in lapse.play.game.puzzle.rules):
        return False
    code = {each.number for block in routine.blocks_of(lapse.step.stage) for each in block.whole}
    rounds = {loop.number for loop in routine.round_loops}
    after = lapse.play.recording.trace[lapse.since :]
    # The code may be the last move's own, which finishes its round first.
    begun = next((time for time, number in enumerate(after) if number in rounds), len(after))
    return bool(code) and lapse.step.round > 1 and code.isdisjoint(after[begun:])


def _fused_in(lapse: Lapse, routine: Routine) -> set[Rule]:
    """Code that sometimes makes this step may also be making the next, if no other code is seen to."""
    puzzle, stages = lapse.play.game.puzzle, list(lapse.play.game.puzzle.stages)
    following = stages[stages.index(lapse.step.stage) + 1 :][:1]
    is_ranked = any(rule.ranks and rule.stage in lapse.stages for rule in puzzle.rules)
    if is_ranked or not lapse.writes or not routine.blocks_of(lapse.step.stage):
        return set()
    unseen = [
        stage for stage in following if stage not in puzzle.idle_stages and not routine.blocks_of(stage)
    ]
    return set([rule for rule in puzzle.rules if rule.stage in unseen][:1])


def _behind_accident(lapse: Lapse, routine: Routine) -> set[Rule]:
    """The rules of the code in which a program crashed or hung, as far as that is known."""
    play, game = lapse.play, lapse.play.game
    # The game was played and its answer printed, so no rule is to blame for what came after.
    if play.crashed and lapse.step.stage == END and play.answer == game.answer:
        return set()
    last = routine.outline.statements[play.recording.trace[-1]]
    stages = (
        routine.stages_around(last) if play.crashed or play.hangs_within_round(routine.round_loops) else set()
    )
    # Sound code can crash on a board that other code has just put out of shape.
    ran = (routine.outline.statements[number] for number in set(play.recording.trace[lapse.since :]))
    if stages and any(routine.writes_board(each) and not routine.stages_around(each) for each in ran):
        return set()
    outputs = {rule for rule in game.puzzle.rules if rule.output}
    printing = [each for each in routine.outline.statements if each.prints][-1:]
    is_of_answer = any(
        each is last or (last.kind == "plain" and last.writes & each.reads) for each in printing
    )
    if (
        play.crashed
        and is_of_answer
        and len(outputs) == 1
        and not stages
        and not last.calls & routine.outline.functions.keys()
    ):
        # A sum can crash on what an earlier step gave it, so that tells nothing.
        return outputs if last.prints else set()
    found = set()
    if lapse.step.stage == END and not stages:
        found = _ending_rules(game) or {rule for rule in game.puzzle.rules[-1:] if rule.output}
    stages = stages or {step.stage for step in lapse.move.steps} - {END}
    # A key cannot be told from a crash.
    general = (next((rule for rule in game.puzzle.rules if stage in rule.stages), None) for stage in stages)
    return found | {rule for rule in general if rule}


def _ending_rules(game: TrueGame) -> set[Rule]:
    """Where a game stops for want of a candidate, what counts as one decides too."""
    rules = game.puzzle.rules
    endings = {rule for rule in rules if rule.stage == END and rule.output is None}
    idle = game.puzzle.idle_stages if endings else ()
    return endings | {next(rule for rule in rules if stage in rule.stages) for stage in idle}
