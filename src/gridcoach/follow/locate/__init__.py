"""From a lapse to the lines of the source, and a sentence that says only what was seen."""

from collections.abc import Iterable

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.step import END
from gridcoach.core.values import Board
from gridcoach.follow.findings import Comparison, Location
from gridcoach.follow.frames import compared_frames
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate import ending, wording, writes
from gridcoach.follow.locate.accidents import Accident
from gridcoach.follow.locate.choice import Choosing
from gridcoach.follow.locate.marks import marked
from gridcoach.follow.outline import Statement
from gridcoach.follow.routine import Routine
from gridcoach.follow.trial import Trial


def locate(
    lapse: Lapse, rule: Rule, routine: Routine, trials: Iterable[Trial], accident: Accident | None
) -> Location | None:
    """An `accident` in the same run is told and marked too."""
    game, compared = lapse.trial.game, tuple[Comparison, ...]()
    puzzle, stage = game.puzzle, lapse.step.stage
    is_choice = rule.stage in puzzle.idle_stages
    if lapse.kind == "answer":
        output = list(puzzle.outputs).index(rule.output) if rule.output else 0
        suspects = ending.answering(lapse.trial, routine, output, len(puzzle.outputs))
        sentence = wording.wrong_answer(lapse, output)
    elif lapse.kind in ("stopped", "went on"):
        choosing, stopping = Choosing(routine, trials, lapse), ending.stopping(lapse.trial, routine)
        suspects = [*stopping[:2], *choosing.acceptance(), *stopping, *choosing.search(is_general=True)]
        sentence = wording.wrong_ending(lapse)
    elif is_choice and lapse.kind == "wrote" and lapse.changed != lapse.due:
        choosing = Choosing(routine, trials, lapse)
        is_general = rule == next(each for each in puzzle.rules if each.stage == rule.stage)
        suspects = choosing.suspects(rule, is_general)
        compared = choosing.compared(lapse) if rule.ranks else ()
        sentence, stage = wording.wrong_choice(lapse, rule), rule.stage
    else:
        suspects, sentence = _in_writing(lapse, routine)
    first = list(accident.suspects[:1]) if accident else []
    sentence = f"{sentence} {accident.sentence}" if accident else sentence
    lines = marked([*first, *suspects])
    if not lines:
        return None
    function = next(each.function for each in (*suspects, *first) if each.line in lines)
    round_ = None if lapse.kind == "answer" else lapse.step.round + (stage == END)
    frames = compared_frames(lapse)
    return Location(lines, sentence, function, round_, stage, rule, game.board, compared, frames)


def location_of(
    accident: Accident,
    board: Board,
    round_: int | None = None,
    step: str | None = None,
    rule: Rule | None = None,
) -> Location:
    function = accident.suspects[0].function
    return Location(marked(accident.suspects), accident.sentence, function, round_, step, rule, board)


def _in_writing(lapse: Lapse, routine: Routine) -> tuple[list[Statement], str]:
    if lapse.kind == "dropped":
        suspects = writes.dropped_writers(lapse, routine)
        blame = _("The marked lines made the right board in a copy, but the game went on with the old one.")
    elif lapse.kind == "wrote":
        suspects, blame = writes.wrong_writers(lapse, routine), _("The marked lines wrote this board.")
    elif suspects := writes.idle_writers(lapse, routine):
        blame = _("The marked lines ran, but left the board as it was.")
    else:
        suspects = writes.neighbouring_steps(lapse, routine)
        blame = _("This step was due at the marked lines, but nothing changed the board there.")
    return suspects, f"{wording.wrong_cell(lapse)} {blame}"
