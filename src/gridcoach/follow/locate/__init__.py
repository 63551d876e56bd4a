"""From a lapse to the lines of the source, and a sentence that says only what was seen."""

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.step import END
from gridcoach.follow import nodes
from gridcoach.follow.findings import Comparison, Location
from gridcoach.follow.frames import compared_frames
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate import ending, wording, writes
from gridcoach.follow.locate.accidents import Accident
from gridcoach.follow.locate.choice import Choosing
from gridcoach.follow.locate.marks import marked
from gridcoach.follow.outline import Statement
from gridcoach.follow.routine import Routine
from gridcoach.follow.watch import Watch
from gridcoach.run.syntax import text_of


def locate(lapse: Lapse, rule: Rule, watching: Watch, accident: Accident | None) -> Location | None:
    """An `accident` in the same run is told and marked too."""
    game, routine, compared = lapse.play.game, watching.routine, tuple[Comparison, ...]()
    puzzle, stage = game.puzzle, lapse.step.stage
    is_choice = rule.stage in puzzle.idle_stages or any(
        each.ranks and each.stage == rule.stage for each in puzzle.rules
    )
    stage = rule.stage if is_choice else stage
    if lapse.kind == "answer":
        output = list(puzzle.outputs).index(rule.output) if rule.output else 0
        suspects = ending.answering(lapse.play, routine, output, len(puzzle.outputs))
        sentence = wording.wrong_answer(lapse, output)
    elif lapse.kind in ("stopped", "went on"):
        suspects, sentence = _in_ending(lapse, rule, watching), wording.wrong_ending(lapse)
    elif is_choice and lapse.changed and not lapse.chose_rightly:
        choosing = Choosing(routine, watching.plays.values(), lapse)
        alike = [each for each in watching.lapses_of(rule) if each.changed]
        suspects, compared = (
            choosing.suspects(rule, lapse, alike),
            choosing.compared(lapse) if rule.ranks else (),
        )
        sentence = wording.wrong_choice(lapse, rule)
    else:
        (suspects, sentence), stage = _in_writing(lapse, routine), lapse.step.stage
    first = list(accident.suspects[:1]) if accident else []
    sentence = f"{sentence} {accident.sentence}" if accident else sentence
    lines = marked([*first, *suspects])
    if not lines:
        return None
    function = next(each.function for each in (*suspects, *first) if each.line in lines)
    round_ = None if lapse.kind == "answer" else lapse.step.round + (lapse.step.stage == END)
    compared = tuple(each for each in compared if each.line in lines)
    frames = compared_frames(lapse)
    return Location(lines, sentence, function, round_, stage, rule, game.board, compared, frames)


def locate_exit(lapse: Lapse, routine: Routine) -> Location | None:
    """For a program that leaves its rounds early, in a puzzle that has no rule on when to stop."""
    suspects = ending.stopping(lapse.play, routine)
    if not (lines := marked(suspects)):
        return None
    board, frames = lapse.play.game.board, compared_frames(lapse)
    sentence, function = wording.wrong_ending(lapse), suspects[0].function
    return Location(lines, sentence, function, lapse.step.round, board=board, frames=frames)


def _in_ending(lapse: Lapse, rule: Rule, watching: Watch) -> list[Statement]:
    puzzle, stopping = watching.puzzle, ending.stopping(lapse.play, watching.routine)
    if rule.stage not in puzzle.idle_stages:
        return stopping
    choosing = Choosing(watching.routine, watching.plays.values(), lapse)
    searching, accepting = choosing.suspects(rule, lapse), choosing.acceptance()
    if rule != puzzle.rules[0]:
        return searching
    # If only the least candidates are missed, or lesser ones taken, the search itself finds enough.
    lapses = [each for each in watching.lapses_of(rule) if each.kind != "went on"]
    sizes = [len(each.due) for each in lapses if each.kind == "stopped"]
    if len(sizes) == len(lapses) and len(set(sizes)) <= 1:
        counting = [each for each in (*accepting, *stopping[:3]) if _tests_a_count(each)]
        return [*counting[:1], *accepting, *counting, *stopping[:3], *searching]
    return [*searching[:2], *accepting[:1], *searching[:4], *accepting[:3], *searching]


def _tests_a_count(statement: Statement) -> bool:
    """Whether it compares something with a least size."""
    compared = (
        each for each in statement.of(nodes.NUMBERS) if each.parent and each.parent.type in nodes.OPERATIONS
    )
    return statement.kind == "branch" and any(text_of(each) in ("1", "2", "3") for each in compared)


def _in_writing(lapse: Lapse, routine: Routine) -> tuple[list[Statement], str]:
    if lapse.kind == "dropped":
        suspects = writes.dropped_writers(lapse, routine)
        blame = _("The marked lines made the right board in a copy, but the game went on with the old one.")
    elif lapse.kind == "wrote":
        suspects, blame = writes.wrong_writers(lapse, routine), _("The marked lines wrote this board.")
    elif suspects := writes.idle_writers(lapse, routine):
        blame = _("The marked lines ran, but left the board as it was.")
    else:
        suspects = [*writes.closed_guards(lapse, routine), *writes.neighbouring_steps(lapse, routine)]
        blame = _("This step was due at the marked lines, but nothing changed the board there.")
    return suspects, f"{wording.wrong_cell(lapse)} {blame}"
