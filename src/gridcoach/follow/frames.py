"""The program's own board as pictures, beside the right one."""

from dataclasses import replace

from gridcoach.core.i18n import _
from gridcoach.core.scene import Frame, mismatch
from gridcoach.core.step import Step
from gridcoach.follow.findings import ReplayStep
from gridcoach.follow.game import State, TrueGame
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.play import Play, Stretch
from gridcoach.follow.routine import Routine


def compared_frames(lapse: Lapse) -> tuple[Frame, ...]:
    """The board before the step, the right one after it, and the program's."""
    if lapse.kind == "answer":
        return ()
    game, step = lapse.play.game, lapse.step
    earlier = game.moves[lapse.index - 1].step
    before = _frame(game, earlier, lapse.before, lapse.before, _("Before"))
    right = Frame(step.stage, _("The rules"), game.puzzle.shown(step.cells))
    own = _frame(game, step, lapse.right, lapse.own, _("Your program"))
    marks = [mismatch(right.cells, own.cells)]
    return before, replace(right, overlays=marks), replace(own, overlays=marks)


def replay_of(
    play: Play,
    routine: Routine,
    choosing: tuple[int, ...],
    lapse: Lapse | None,
    lines: tuple[int, ...] = (),
) -> tuple[ReplayStep, ...]:
    """The right steps beside the program's, as far as the lapse. `choosing` are the lines of its choices."""
    game, puzzle = play.game, play.game.puzzle
    seen = {stretch.move: stretch for stretch in play.stretches}
    steps: list[ReplayStep] = []
    state: State | None = None
    for move in game.moves:
        for step in move.steps:
            right = puzzle.frame(step, steps[-1].right if steps else None)
            if lapse and step is lapse.step:
                own = _frame(game, step, lapse.right, lapse.own, _("Your program"))
                marks = [mismatch(right.cells, own.cells)] if lapse.kind != "answer" else []
                right = replace(right, overlays=[*right.overlays, *marks])
                return (
                    *steps,
                    ReplayStep(step.round, right, replace(own, overlays=marks), lines, wrong=True),
                )
            made: tuple[int, ...] = choosing if step.stage == next(iter(puzzle.idle_stages), None) else ()
            if step is move.step and move in seen:
                state, made = move.state, _lines(seen[move], routine)
            elif step is move.step and move is not game.moves[-1]:
                state = None
            own_frame = None if state is None else _frame(game, step, state, state, _("Your program"))
            steps.append(ReplayStep(step.round, right, own_frame, made if own_frame else ()))
    return tuple(steps)


def _lines(stretch: Stretch, routine: Routine) -> tuple[int, ...]:
    writers = (routine.writer(each) for each in stretch.making if each.variable in routine.boards)
    return tuple(sorted({writer.line for writer in writers if writer}))


def _frame(game: TrueGame, step: Step, right: State, own: State, title: str) -> Frame:
    """A cell that is as good as right is drawn like the right one, so that only real differences show."""
    cells = [list(row) for row in step.cells]
    for index, (wanted, value) in enumerate(zip(right, own, strict=True)):
        if value != wanted:
            cells[index // game.size][index % game.size] = value
    return Frame(step.stage, title, game.puzzle.shown(cells))
