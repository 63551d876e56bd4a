"""The first step of a play that goes wrong, what the program made of it, and the suspect rules."""

from dataclasses import dataclass, replace
from typing import Literal

from gridcoach.core.rule import Rule
from gridcoach.core.step import END, Step
from gridcoach.follow.align import Sighting
from gridcoach.follow.game import Game, Move, State
from gridcoach.follow.play import Play
from gridcoach.follow.routine import Routine

Kind = Literal["wrote", "skipped", "dropped", "stopped", "went on", "answer"]
"""It wrote another board; wrote none; lost the right one; ended early, or late; printed wrongly."""


@dataclass(frozen=True, eq=False)
class Lapse:
    play: Play
    kind: Kind
    index: int
    """Of the move in the game."""
    step: Step
    before: State
    right: State
    own: State
    writes: list[Sighting]
    since: int
    until: int
    """The part of the trace in which the step was due."""
    suspects: tuple[Rule, ...] = ()

    @property
    def move(self) -> Move:
        return self.play.game.moves[self.index]

    @property
    def stages(self) -> list[str]:
        return self.play.game.stages_behind(self.move, self.step)

    @property
    def is_unfinished(self) -> bool:
        """Whether the program crashed or hung in this step. Later, that may be only a result of it."""
        is_last = self.until >= len(self.play.recording.trace) or self.step.stage == END
        return is_last and (self.play.crashed or self.play.hangs)

    @property
    def is_in_last_round(self) -> bool:
        is_last = self.step.round == self.play.game.moves[-1].step.round and self.step.stage != END
        return is_last and not self.is_unfinished

    @property
    def changed(self) -> set[int]:
        return differing(self.before, self.own)

    @property
    def due(self) -> set[int]:
        return differing(self.before, self.right)


def differing(one: State, other: State) -> set[int]:
    return {k for k, (cell, same) in enumerate(zip(one, other, strict=True)) if cell != same}


def first_lapse(play: Play, routine: Routine, fused: set[str], blamed: Rule | None = None) -> Lapse | None:
    """None if the play went right, or if too little of it was recorded to tell.

    Of several steps that could have made the wrong board, that of the `blamed` rule is taken.
    """
    is_partial = (play.recording.cut and not play.hangs) or not play.game.is_whole
    if not play.matches or (is_partial and not _went_past(play, routine)):
        return None
    if play.matches[-1].move == len(play.game.moves) - 2 and not play.is_wrong:
        return None
    lapse = _lapse(play, routine, fused, blamed)
    if lapse.own == lapse.right and lapse.step.stage != END and not lapse.is_unfinished:
        return None
    return replace(lapse, suspects=suspects_of(lapse, routine))


def _went_past(play: Play, routine: Routine) -> bool:
    """Whether a whole further round ran after the last move that was seen."""
    if play.matches[-1].move + 8 >= len(play.game.moves) or not play.sightings:
        return False
    since = play.sightings[play.stretches[-1].end - 1].time
    loops = {
        loop.number
        for loop in routine.round_loops
        if any(routine.stages(each) for each in routine.outline.reached(loop.whole))
    }
    return sum(number in loops for number in play.recording.trace[since:]) > 3


def _lapse(play: Play, routine: Routine, fused: set[str], blamed: Rule | None) -> Lapse:
    game, last, index = play.game, play.stretches[-1], play.matches[-1].move
    following = [each for each in play.sightings[last.end :] if each.variable in routine.boards]
    following = [each for each in following if each.statement is not None]
    doing = routine.stages(routine.writer(following[0])) if following else set()
    move = game.moves[index + 1]
    is_same_round = bool(following and last.keeping) and not _new_round(
        play, routine, last.keeping[0], following[0]
    )
    goes_on = index > 0 and last.move.step.stage in doing and not doing & {each.stage for each in move.steps}
    if goes_on and is_same_round:
        return _in_step(play, routine, len(play.stretches) - 2, index, last.move.step)
    if routine.drops(play):
        lapse = _in_step(play, routine, len(play.stretches) - 2, index, last.move.step, only_lasting=True)
        is_lost = not lapse.changed or lapse.own == lapse.right
        return replace(lapse, kind="dropped", own=lapse.before, writes=last.making) if is_lost else lapse
    if blamed and move.step.stage not in blamed.stages:
        doing = doing.intersection(blamed.stages) if doing else set(blamed.stages)
    # A step that should have changed nothing may have.
    for step in move.steps[:-1]:
        may_be_it = (
            step.stage in doing - {move.step.stage, *game.puzzle.idle_stages} and move.step.stage not in doing
        )
        if may_be_it and (step.round > last.move.step.round or is_same_round):
            lapse = _in_step(play, routine, len(play.stretches) - 1, index + 1, step)
            if lapse.changed:
                return lapse
    # Where the program fuses stages, only the last of them can be seen to go wrong.
    while move.step.stage in fused and game.moves[index + 2].step.round == move.step.round:
        later = game.moves[index + 2]
        if later.step.stage == END or not routine.stages_together(move.step.stage, later.step.stage):
            break
        move, index = later, index + 1
    lapse = _in_step(play, routine, len(play.stretches) - 1, index + 1, move.step)
    if move.step.stage == END:
        return replace(lapse, kind="went on" if lapse.changed else "answer")
    return replace(lapse, kind="stopped") if not following and _begins_round(lapse) else lapse


def _new_round(play: Play, routine: Routine, one: Sighting, later: Sighting) -> bool:
    between = set(play.recording.trace[one.time : later.time])
    return any(loop.number in between for loop in routine.round_loops)


def _begins_round(lapse: Lapse) -> bool:
    return any(step.stage == next(iter(lapse.play.game.puzzle.stages)) for step in lapse.move.steps)


def _in_step(
    play: Play, routine: Routine, after: int, index: int, step: Step, only_lasting: bool = False
) -> Lapse:
    """The lapse in a step that follows the stretch `after`."""
    stretch, move = play.stretches[after], play.game.moves[index]
    before = stretch.keeping[-1].cells if stretch.keeping else stretch.move.state
    right = move.state if step is move.step else stretch.move.state
    later = [each for each in play.sightings[stretch.end :] if each.variable in routine.boards]
    later = [each for each in later if routine.lasts(each.variable) or not only_lasting]
    writes, rest = _burst(play, routine, later, step.stage)
    if writes and play.game.repeats(index):
        # One loop may make many moves, so the end of this one is taken where the board is nearest to right.
        nearest = min(range(len(writes)), key=lambda k: len(differing(writes[k].cells, right)))
        writes, rest = writes[: nearest + 1], writes[nearest + 1 :] + rest
    if writes and _is_no_removal(before, right, writes[-1].cells, play.game.puzzle.empty):
        writes, rest = [], writes + rest
    own = writes[-1].cells if writes else before
    since = stretch.keeping[0].time if stretch.keeping else 0
    until = rest[0].time if rest else len(play.recording.trace)
    kind: Kind = "wrote" if own != before else "skipped"
    return Lapse(play, kind, index, step, before, right, own, writes, since, until)


def _is_no_removal(before: State, right: State, own: State, empty: int | None) -> bool:
    """Where cells should only have been emptied, a board whose pieces only moved is a later step's work."""
    only_empties = before != right and all(right[k] == empty for k in differing(before, right))
    return only_empties and sorted(own) == sorted(before)


def _burst(
    play: Play, routine: Routine, sightings: list[Sighting], stage: str
) -> tuple[list[Sighting], list[Sighting]]:
    """The first writes, as far as they can be the work of one stage, and the others."""
    writes = [each for each in sightings if each.statement is not None]
    first = routine.writer(writes[0]) if writes else None
    if first and stage == END:
        stage = next(iter(routine.stages(first)), stage)
    for k, each in enumerate(writes):
        writer = routine.writer(each)
        known = routine.stages(writer)
        is_new_code = bool(first and writer and stage != END and routine.works_with(first, writer))
        belongs = stage in known if known else is_new_code
        if not belongs or (k and _new_round(play, routine, writes[k - 1], each)):
            return writes[:k], writes[k:]
    return writes, []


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
        # Part of the right candidate, or more than it, is not a matter of ranking.
        if lapse.changed <= lapse.due or lapse.due <= lapse.changed:
            found = {rule for rule in found if not rule.ranks} or found
        if lapse.kind == "stopped" and lapse.step.round > 1:
            found |= _ending_rules(game)
    return tuple(rule for rule in game.puzzle.rules if rule in found)


def _behind_accident(lapse: Lapse, routine: Routine) -> set[Rule]:
    """The rules of the code in which a program crashed or hung, as far as that is known."""
    play, game = lapse.play, lapse.play.game
    last = routine.outline.statements[play.recording.trace[-1]]
    stages = (
        routine.stages_around(last) if play.crashed or play.hangs_within_round(routine.round_loops) else set()
    )
    found = set()
    if lapse.step.stage == END and not stages:
        found = _ending_rules(game) or {rule for rule in game.puzzle.rules[-1:] if rule.output}
    stages = stages or {step.stage for step in lapse.move.steps} - {END}
    # A key cannot be told from a crash.
    general = (next((rule for rule in game.puzzle.rules if stage in rule.stages), None) for stage in stages)
    return found | {rule for rule in general if rule}


def _ending_rules(game: Game) -> set[Rule]:
    """Where a game stops for want of a candidate, what counts as one decides too."""
    rules = game.puzzle.rules
    endings = {rule for rule in rules if rule.stage == END and rule.output is None}
    idle = game.puzzle.idle_stages if endings else ()
    return endings | {next(rule for rule in rules if stage in rule.stages) for stage in idle}
