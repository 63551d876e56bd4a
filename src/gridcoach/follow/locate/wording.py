"""What was seen at a lapse, in words."""

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.text import quoted
from gridcoach.follow.lapse import Lapse, differing

_MOST_CELLS_NAMED = 3


def wrong_cell(lapse: Lapse) -> str:
    puzzle, cell = lapse.play.game.puzzle, min(differing(lapse.own, lapse.right))
    right, own = lapse.right[cell], lapse.own[cell]
    if right == puzzle.empty:
        message = _("Round {round}, {step}: cell {cell} should be empty, but holds {own}.")
    elif own == puzzle.empty:
        message = _("Round {round}, {step}: cell {cell} should hold {right}, but is empty.")
    else:
        message = _("Round {round}, {step}: cell {cell} should hold {right}, but holds {own}.")
    step = puzzle.stage_title(lapse.step.stage)
    return message.format(round=lapse.step.round, step=step, cell=_cells(lapse, {cell}), right=right, own=own)


def wrong_choice(lapse: Lapse, rule: Rule) -> str:
    seen = _("Round {round}, {step}: the program chose {own}, but the rules choose {right}.").format(
        round=lapse.step.round,
        step=lapse.play.game.puzzle.stage_title(rule.stage),
        own=_cells(lapse, lapse.changed),
        right=_cells(lapse, lapse.due),
    )
    blame = (
        _("The marked lines made that choice.")
        if rule.ranks or rule.stage == lapse.step.stage
        else _("The marked lines found those cells.")
    )
    return f"{seen} {blame}"


def wrong_ending(lapse: Lapse) -> str:
    if lapse.kind == "went on":
        seen = _("The game is over, but the program went on and chose {own}.")
    else:
        seen = _("Round {round}: the rules go on with {right}, but the program changed nothing more.")
    seen = seen.format(
        round=lapse.step.round, own=_cells(lapse, lapse.changed), right=_cells(lapse, lapse.due)
    )
    blame = _("The marked lines decide whether the game goes on.")
    return f"{seen} {blame}"


def wrong_answer(lapse: Lapse, output: int) -> str:
    play = lapse.play
    message = _(
        "The program's board was right to the end, but it printed {own} for {name}, which is {right}. "
        "The marked lines work it out."
    )
    name = _(list(play.game.puzzle.outputs.values())[output])
    return message.format(name=name, own=quoted(play.answer[output]), right=play.game.answer[output])


def _cells(lapse: Lapse, cells: set[int]) -> str:
    named = [str(divmod(cell, lapse.play.game.size)) for cell in sorted(cells)]
    return ", ".join(named[:_MOST_CELLS_NAMED] + ["..."] * (len(named) > _MOST_CELLS_NAMED))
