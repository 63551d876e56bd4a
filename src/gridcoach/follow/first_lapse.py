"""Find the first step of a play that goes wrong. It is not always the first that was not seen."""

from dataclasses import replace

from gridcoach.core.rule import Rule
from gridcoach.core.step import END, Step
from gridcoach.follow.align import Sighting
from gridcoach.follow.game import State
from gridcoach.follow.lapse import Kind, Lapse, differing
from gridcoach.follow.play import Play
from gridcoach.follow.routine import Routine
from gridcoach.follow.suspects import suspects_of

# A log that is cut short shows a lapse only if the game has this many moves left, and rounds went by.
_MOVES_LEFT, _ROUNDS_GONE = 8, 3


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
    if play.matches[-1].move + _MOVES_LEFT >= len(play.game.moves) or not play.sightings:
        return False
    since = play.sightings[play.stretches[-1].end - 1].time
    loops = {
        loop.number
        for loop in routine.round_loops
        if any(routine.stages(each) for each in routine.outline.reached(loop.whole))
    }
    return sum(number in loops for number in play.recording.trace[since:]) > _ROUNDS_GONE


def _lapse(play: Play, routine: Routine, fused: set[str], blamed: Rule | None) -> Lapse:
    game, last, index = play.game, play.stretches[-1], play.matches[-1].move
    following = [each for each in play.sightings[last.end :] if each.variable in routine.boards]
    following = [each for each in following if each.statement is not None]
    doing = routine.stages(routine.writer(following[0])) if following else set()
    move = game.moves[index + 1]
    is_same_round = bool(following and last.keeping) and not routine.begins_round(
        play, last.keeping[0], following[0]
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
    has_stopped = not following and (lapse.begins_round or _left_within_round(lapse, routine))
    return replace(lapse, kind="stopped") if has_stopped else lapse


def _left_within_round(lapse: Lapse, routine: Routine) -> bool:
    """Whether the program ended after its last move, with no new round and no other step's code begun."""
    outline, last = routine.outline, lapse.play.stretches[-1]
    makers = routine.writers(last.making)
    rounds = {loop for loop in routine.round_loops if not outline.reached(loop.whole).isdisjoint(makers)}
    ran = {outline.statements[number] for number in set(lapse.play.recording.trace[lapse.since :])}
    others = {routine.block(each) for each in ran} - set(map(routine.block, makers))
    code = outline.reached(
        each for block in others for each in (block.whole if block.kind == "loop" else [block])
    )
    return bool(rounds) and rounds.isdisjoint(ran) and not any(map(routine.writes_board, code))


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
        if not belongs or (k and routine.begins_round(play, writes[k - 1], each)):
            return writes[:k], writes[k:]
    return writes, []
