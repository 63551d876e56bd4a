"""The first step of a trial that goes wrong, what the program made of it, and the suspect rules."""

from dataclasses import dataclass, replace
from typing import Literal

from gridcoach.core.rule import Rule
from gridcoach.core.step import END, Step
from gridcoach.follow.align import Sighting
from gridcoach.follow.game import Move, State
from gridcoach.follow.routine import Routine
from gridcoach.follow.trial import Trial

Kind = Literal["wrote", "skipped", "dropped", "stopped", "went on", "answer"]
"""It wrote another board; wrote none; lost the right one; ended early, or late; printed wrongly."""


@dataclass(frozen=True, eq=False)
class Lapse:
    trial: Trial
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
        return self.trial.game.moves[self.index]

    @property
    def stages(self) -> list[str]:
        return self.trial.game.stages_behind(self.move, self.step)

    @property
    def changed(self) -> set[int]:
        return differing(self.before, self.own)

    @property
    def due(self) -> set[int]:
        return differing(self.before, self.right)


def differing(one: State, other: State) -> set[int]:
    return {
        k for k, pair in enumerate(zip(one, other, strict=True)) if None not in pair and pair[0] != pair[1]
    }


def first_lapse(trial: Trial, routine: Routine, fused: set[str]) -> Lapse | None:
    """None if the trial went right, or if too little of it was recorded to tell."""
    is_cut_short = trial.recording.cut and not trial.hangs
    if not trial.matches or ((is_cut_short or not trial.game.is_whole) and not _went_past(trial, routine)):
        return None
    lapse = _lapse(trial, routine, fused)
    if lapse.step.stage == END and not trial.is_wrong:
        return None
    return replace(lapse, suspects=_suspects(lapse, fused))


def _went_past(trial: Trial, routine: Routine) -> bool:
    """Whether a whole further round ran after the last move that was seen."""
    if trial.matches[-1].move + 8 >= len(trial.game.moves) or not trial.sightings:
        return False
    since = trial.sightings[trial.stretches[-1].end - 1].time
    loops = {
        loop.number
        for loop in routine.round_loops
        if any(routine.stages(each) for each in routine.outline.reached(loop.whole))
    }
    return sum(number in loops for number in trial.recording.trace[since:]) > 3


def _lapse(trial: Trial, routine: Routine, fused: set[str]) -> Lapse:
    game, last, index = trial.game, trial.stretches[-1], trial.matches[-1].move
    following = [each for each in trial.sightings[last.end :] if each.variable in routine.boards]
    following = [each for each in following if each.statement is not None]
    doing = routine.stages(routine.writer(following[0])) if following else set()
    move = game.moves[index + 1]
    is_at_end = move.step.stage == END and not trial.is_wrong
    overshoots = (
        index > 0 and last.move.step.stage in doing and not doing & {each.stage for each in move.steps}
    )
    if overshoots and not is_at_end:
        return _in_step(trial, routine, len(trial.stretches) - 2, index, last.move.step)
    if routine.drops(trial) and not is_at_end:
        lapse = _in_step(trial, routine, len(trial.stretches) - 2, index, last.move.step, only_lasting=True)
        is_lost = not lapse.changed or lapse.own == lapse.right
        return replace(lapse, kind="dropped", own=lapse.before, writes=last.making) if is_lost else lapse
    idle = next((each for each in move.steps[:-1] if each.stage in doing), None)
    if idle and move.step.stage not in doing and not is_at_end:
        return _in_step(trial, routine, len(trial.stretches) - 1, index + 1, idle)
    # Where the program fuses stages, only the last of them can be seen to go wrong.
    while move.step.stage in fused and game.moves[index + 2].step.round == move.step.round:
        later = game.moves[index + 2]
        if later.step.stage == END or not routine.stages_together(move.step.stage, later.step.stage):
            break
        move, index = later, index + 1
    lapse = _in_step(trial, routine, len(trial.stretches) - 1, index + 1, move.step)
    if move.step.stage == END:
        return replace(lapse, kind="went on" if lapse.changed else "answer")
    return replace(lapse, kind="stopped") if not following and _begins_round(lapse) else lapse


def _begins_round(lapse: Lapse) -> bool:
    return any(step.stage == next(iter(lapse.trial.game.puzzle.stages)) for step in lapse.move.steps)


def _in_step(
    trial: Trial, routine: Routine, after: int, index: int, step: Step, only_lasting: bool = False
) -> Lapse:
    """The lapse in a step that follows the stretch `after`."""
    stretch, move = trial.stretches[after], trial.game.moves[index]
    before = stretch.keeping[-1].cells if stretch.keeping else stretch.move.state
    right = move.state if step is move.step else stretch.move.state
    later = [each for each in trial.sightings[stretch.end :] if each.variable in routine.boards]
    later = [each for each in later if routine.lasts(each.variable) or not only_lasting]
    writes, rest = _burst(trial, routine, later, step.stage)
    repeats = index > 0 and trial.game.moves[index - 1].step.stage == step.stage
    if writes and (
        repeats or step.stage == trial.game.moves[min(index + 1, len(trial.game.moves) - 1)].step.stage
    ):
        # One loop may make many moves, so the end of this one is taken where the board is nearest to right.
        nearest = min(range(len(writes)), key=lambda k: len(differing(writes[k].cells, right)))
        writes, rest = writes[: nearest + 1], writes[nearest + 1 :] + rest
    own = writes[-1].cells if writes else before
    since = stretch.keeping[0].time if stretch.keeping else 0
    until = rest[0].time if rest else len(trial.recording.trace)
    kind: Kind = "wrote" if differing(own, before) else "skipped"
    return Lapse(trial, kind, index, step, before, right, own, writes, since, until)


def _burst(
    trial: Trial, routine: Routine, sightings: list[Sighting], stage: str
) -> tuple[list[Sighting], list[Sighting]]:
    """The first writes, as far as they can be the work of one stage, and the others."""
    writes = [each for each in sightings if each.statement is not None]
    rounds = {loop.number for loop in routine.round_loops}
    first = routine.writer(writes[0]) if writes else None
    if first and stage == END:
        stage = next(iter(routine.stages(first)), stage)
    for k, each in enumerate(writes):
        writer = routine.writer(each)
        known = routine.stages(writer)
        is_new_code = bool(first and writer and stage != END and routine.works_with(first, writer))
        belongs = stage in known if known else is_new_code
        if not belongs or (
            k and not rounds.isdisjoint(trial.recording.trace[writes[k - 1].time : each.time])
        ):
            return writes[:k], writes[k:]
    return writes, []


def _suspects(lapse: Lapse, fused: set[str]) -> tuple[Rule, ...]:
    trial, game = lapse.trial, lapse.trial.game
    rules = game.puzzle.rules
    endings = [rule for rule in rules if rule.stage == END and rule.output is None]
    if lapse.step.stage == END:
        printed = dict(zip(game.puzzle.outputs, zip(trial.answer, game.answer, strict=False), strict=False))
        is_answer = len(trial.answer) == len(game.answer) and not trial.crashed
        wrong = [rule for rule in rules if is_answer and rule.output and len(set(printed[rule.output])) > 1]
        went_wrong = lapse.kind == "went on" or trial.crashed or trial.hangs
        first = [
            rule for rule in rules[:1] if lapse.kind == "went on" and rule.stage in game.puzzle.idle_stages
        ]
        found = {*wrong, *first, *(endings if went_wrong else ())}
    else:
        found = set(game.applying(lapse.move, lapse.step))
        for move in game.moves[trial.matches[-1].move + 1 : lapse.index]:
            found.update(game.applying(move, move.step))
        # Part of the right candidate, or more than it, is not a matter of ranking.
        if lapse.changed <= lapse.due or lapse.due <= lapse.changed:
            found = {rule for rule in found if not rule.ranks} or found
        if lapse.kind == "stopped" and lapse.step.round > 1 and not trial.crashed and not trial.hangs:
            found.update(endings)
    return tuple(rule for rule in rules if rule in found)
