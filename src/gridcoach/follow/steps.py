"""Follow a simulation: the findings that come from watching the program's own board."""

from dataclasses import replace
from typing import Any

from gridcoach.core.i18n import _
from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END
from gridcoach.core.values import Board
from gridcoach.follow.findings import Failure, Findings, Location, ReplayStep, RuleResult
from gridcoach.follow.frames import replay_of
from gridcoach.follow.game import TrueGame
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.locate import locate, locate_exit
from gridcoach.follow.locate.accidents import Accident, accident_in, location_of, shared_rows
from gridcoach.follow.locate.choice import Choosing
from gridcoach.follow.locate.marks import marked
from gridcoach.follow.play import Play
from gridcoach.follow.record import MOST_ROWS, Recorder
from gridcoach.follow.record.survey import Survey
from gridcoach.follow.sampling import record, sample_plays
from gridcoach.follow.suspects import left_early
from gridcoach.follow.watch import Watch, watch

_CHOICE_LINES = 4


def follow_steps(puzzle: Simulation[Any], recorder: Recorder, survey: Survey, failure: Failure) -> Findings:
    given = (
        [record(recorder, TrueGame(puzzle, failure.board), at_length=True)]
        if failure.board.size <= MOST_ROWS
        else []
    )
    given = [replace(play, timed_out=failure.verdict in ("TLE", "MLE", "OLE")) for play in given]
    samples = sample_plays(puzzle, recorder)
    watching = watch(recorder, survey, samples, given)
    if watching is None:
        return _without_board(survey, [*given, *samples], failure)
    results = watching.results()
    failing = [rule for rule in puzzle.rules if results.of(rule) == "fail"]
    boards = {rule: watching.smallest_board(rule, results) for rule in failing}
    rules = tuple(RuleResult(rule, results.of(rule), boards.get(rule)) for rule in puzzle.rules)
    on_given = [rule for rule in failing if any(each.board == failure.board for each in results.blamed[rule])]
    for rule in sorted((*on_given, *failing), key=lambda rule: rule.output is not None):
        lapse = watching.lapse(boards[rule], rule)
        if lapse and (location := _location(watching, lapse, rule)):
            return Findings(rules, location, replay=_replay(watching, lapse.play, lapse, location))
    lapses = (watching.lapse(board) for board in sorted(watching.plays, key=puzzle.weight))
    exits = (each for each in lapses if each and each.play.is_wrong and left_early(each, watching.routine))
    if (lapse := next(exits, None)) and (location := locate_exit(lapse, watching.routine)):
        return Findings(rules, location, replay=_replay(watching, lapse.play, lapse, location))
    accidents = (_accident(survey, watching.plays[play.game.board], failure) for play in given)
    accident = next(accidents, None)
    return Findings(
        rules, location_of(accident, failure.board) if accident else None, _notes(rules, accident)
    )


def replay_steps(puzzle: Simulation[Any], recorder: Recorder, survey: Survey, board: Board) -> Findings:
    given = [record(recorder, TrueGame(puzzle, board), at_length=True)] if board.size <= MOST_ROWS else []
    too_large = (_("This game is too long to follow the program through all of it."),)
    if not given:
        return Findings(notes=too_large)
    watching = watch(recorder, survey, sample_plays(puzzle, recorder), given)
    notes = too_large if given[0].recording.cut or not given[0].game.is_whole else ()
    if watching is None or not watching.plays[board].matches:
        return Findings(notes=notes if watching and notes else (_no_board(),))
    lapse, results = watching.lapse(board), watching.results()
    rules = [rule for rule, lapses in results.blamed.items() if any(each.board == board for each in lapses)]
    rule = next((rule for rule in rules if results.of(rule) == "fail"), None)
    location = _location(watching, lapse, rule) if lapse and rule else None
    return Findings(
        location=location,
        notes=() if location else notes,
        replay=_replay(watching, watching.plays[board], lapse, location),
    )


def _location(watching: Watch, lapse: Lapse, rule: Rule) -> Location | None:
    survey, play = watching.routine.survey, lapse.play
    accident = _accident(survey, play)
    if accident and lapse.is_unfinished:
        is_round = lapse.step.stage != END
        stage = rule.stage if rule.stage in lapse.stages else lapse.step.stage
        return replace(
            location_of(accident, play.game.board),
            round=lapse.step.round if is_round else None,
            step=stage,
            rule=rule,
        )
    accident = shared_rows(survey, [play.recording]) or accident
    return locate(lapse, rule, watching, accident)


def _accident(survey: Survey, play: Play, failure: Failure | None = None) -> Accident | None:
    hangs = play.hangs and (failure is None or failure.verdict not in ("WA", "PE"))
    return accident_in(survey.outline, play.run, play.recording, hangs)


def _without_board(survey: Survey, plays: list[Play], failure: Failure) -> Findings:
    smallest = min(plays, key=lambda play: (not play.is_wrong, play.game.size))
    accident = shared_rows(survey, [play.recording for play in plays]) or _accident(survey, smallest, failure)
    return Findings(
        location=location_of(accident, smallest.game.board) if accident else None, notes=(_no_board(),)
    )


def _replay(
    watching: Watch, play: Play, lapse: Lapse | None, location: Location | None
) -> tuple[ReplayStep, ...]:
    choosing = marked(Choosing(watching.routine, watching.plays.values()).ranking(), _CHOICE_LINES)
    return replay_of(
        play, watching.routine, choosing, lapse if location else None, location.lines if location else ()
    )


def _notes(rules: tuple[RuleResult, ...], accident: Accident | None) -> tuple[str, ...]:
    if accident or any(each.result == "fail" for each in rules):
        return ()
    if all(each.result == "pass" for each in rules):
        return (_("Every rule held as far as the program was followed, which was mostly on small boards."),)
    return (_("The program's board was found, but it could not be followed through every step."),)


def _no_board() -> str:
    return _("The program could not be followed: none of its variables was seen to hold the board.")
