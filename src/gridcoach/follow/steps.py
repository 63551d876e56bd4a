"""Follow a simulation: the findings that come from watching the program's own board."""

from typing import Any

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END
from gridcoach.core.values import Board
from gridcoach.follow.findings import Failure, Findings, Location, ReplayStep, RuleResult
from gridcoach.follow.frames import replay_of
from gridcoach.follow.game import Game
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate import locate, location_of
from gridcoach.follow.locate.accidents import Accident, accident_in, shared_rows
from gridcoach.follow.locate.choice import Choosing
from gridcoach.follow.locate.marks import marked
from gridcoach.follow.record import LONG_RUN, MOST_ROWS, Recorder
from gridcoach.follow.record.plan import Plan
from gridcoach.follow.trial import Trial
from gridcoach.follow.watch import Watch, record, sample_trials, watch

_CHOICE_LINES = 4


def follow_steps(puzzle: Simulation[Any], recorder: Recorder, plan: Plan, failure: Failure) -> Findings:
    given = (
        [record(recorder, Game(puzzle, failure.board), LONG_RUN)] if failure.board.size <= MOST_ROWS else []
    )
    samples = sample_trials(puzzle, recorder)
    watching = watch(recorder, plan, samples, given)
    if watching is None:
        return _without_board(plan, [*given, *samples], failure)
    results = watching.results()
    failing = [rule for rule in puzzle.rules if results.of(rule) == "fail"]
    boards = {rule: watching.smallest_board(rule, results) for rule in failing}
    rules = tuple(RuleResult(rule, results.of(rule), boards.get(rule)) for rule in puzzle.rules)
    on_given = [rule for rule in failing if any(each.board == failure.board for each in results.blamed[rule])]
    for rule in (*on_given, *failing):
        lapse = watching.lapse(boards[rule])
        if lapse and (location := _location(watching, lapse, rule)):
            return Findings(rules, location, replay=_replay(watching, lapse.trial, lapse, location))
    accidents = (_accident(plan, watching.trials[trial.game.board], failure) for trial in given)
    accident = next(accidents, None)
    return Findings(
        rules, location_of(accident, failure.board) if accident else None, _notes(rules, accident)
    )


def replay_steps(puzzle: Simulation[Any], recorder: Recorder, plan: Plan, board: Board) -> Findings:
    given = [record(recorder, Game(puzzle, board), LONG_RUN)] if board.size <= MOST_ROWS else []
    watching = watch(recorder, plan, sample_trials(puzzle, recorder), given) if given else None
    if watching is None or not watching.trials[board].matches:
        return Findings(notes=(_no_board(),))
    lapse, results = watching.lapse(board), watching.results()
    rules = [rule for rule, lapses in results.blamed.items() if any(each.board == board for each in lapses)]
    rule = next((rule for rule in rules if results.of(rule) == "fail"), None)
    location = _location(watching, lapse, rule) if lapse and rule else None
    return Findings(location=location, replay=_replay(watching, watching.trials[board], lapse, location))


def _location(watching: Watch, lapse: Lapse, rule: Rule) -> Location | None:
    plan, trial = watching.routine.plan, lapse.trial
    accident = _accident(plan, trial)
    # A crash or a hang may be only the result of a step that went wrong before it.
    is_in_step = lapse.until >= len(trial.recording.trace) or lapse.step.stage == END
    if accident and is_in_step:
        is_round = lapse.step.stage != END
        stage = rule.stage if rule.stage in lapse.stages else lapse.step.stage
        return location_of(accident, trial.game.board, lapse.step.round if is_round else None, stage, rule)
    accident = shared_rows(plan, [trial.recording]) or accident
    return locate(lapse, rule, watching.routine, watching.trials.values(), accident)


def _accident(plan: Plan, trial: Trial, failure: Failure | None = None) -> Accident | None:
    hangs = trial.hangs and (failure is None or failure.verdict not in ("WA", "PE"))
    return accident_in(plan.outline, trial.run, trial.recording, hangs)


def _without_board(plan: Plan, trials: list[Trial], failure: Failure) -> Findings:
    smallest = min(trials, key=lambda trial: (not trial.is_wrong, trial.game.size))
    accident = shared_rows(plan, [trial.recording for trial in trials]) or _accident(plan, smallest, failure)
    return Findings(
        location=location_of(accident, smallest.game.board) if accident else None, notes=(_no_board(),)
    )


def _replay(
    watching: Watch, trial: Trial, lapse: Lapse | None, location: Location | None
) -> tuple[ReplayStep, ...]:
    choosing = marked(Choosing(watching.routine, watching.trials.values()).ranking(), _CHOICE_LINES)
    return replay_of(
        trial, watching.routine, choosing, lapse if location else None, location.lines if location else ()
    )


def _notes(rules: tuple[RuleResult, ...], accident: Accident | None) -> tuple[str, ...]:
    if accident or any(each.result == "fail" for each in rules):
        return ()
    if all(each.result == "pass" for each in rules):
        return (_("Every rule held as far as the program was followed, which was mostly on small boards."),)
    return (_("The program's board was found, but it could not be followed through every step."),)


def _no_board() -> str:
    return _("The program could not be followed: none of its variables was seen to hold the board.")
