"""Watch a program play a simulation on many boards: find its board, learn its routine, and see it lapse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gridcoach.core.rule import Rule
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END
from gridcoach.core.values import Board
from gridcoach.follow.align import line_up
from gridcoach.follow.boards import chosen_games, drawn_games
from gridcoach.follow.game import Game
from gridcoach.follow.lapse import Lapse, first_lapse
from gridcoach.follow.layout import Layout, find_layout
from gridcoach.follow.record import SHORT_RUN, Recorder
from gridcoach.follow.record.plan import Plan
from gridcoach.follow.results import Evidence, Results
from gridcoach.follow.routine import Routine, fused_stages
from gridcoach.follow.shrink import shrunk
from gridcoach.follow.trial import Trial

_SAMPLES, _MOST_FURTHER = 5, 60
# The rest of the allowed work is kept for shrinking.
_SHARE_FOR_TRIALS = 0.7


def record(recorder: Recorder, game: Game, statements: int = SHORT_RUN) -> Trial:
    """A trial that is not lined up yet."""
    n = game.size
    is_row_by_row = list(game.puzzle.track(n)) == [(r, c) for r in range(n) for c in range(n)]
    run, recording = recorder.record(game.board, n, n * n if is_row_by_row else 0, statements)
    return Trial(game, run, recording, [], [])


def sample_trials(puzzle: Simulation[Any], recorder: Recorder) -> list[Trial]:
    """Runs on the boards with the most kinds of cell and the most moves, in which to look for the board."""
    games = chosen_games(puzzle)
    telling = sorted(
        games, key=lambda game: (game.size > 7, -len(set(game.moves[0].state)), -len(game.moves))
    )
    return [record(recorder, game) for game in telling[:_SAMPLES]]


def watch(recorder: Recorder, plan: Plan, samples: Sequence[Trial], given: Sequence[Trial]) -> "Watch | None":
    """None if no variable holds the board."""
    games = chosen_games(samples[0].game.puzzle)
    layout = find_layout([(trial.game, trial.recording) for trial in samples], _lowest_piece(games))
    if layout is None:
        return None
    trials = {trial.game.board: trial for trial in (*samples, *given)}
    for game in games:
        if game.board not in trials and recorder.spent < _SHARE_FOR_TRIALS:
            trials[game.board] = record(recorder, game)
    return Watch(recorder, plan, layout, list(trials.values()))


def _lowest_piece(games: Sequence[Game]) -> int:
    """Where an input may have empty cells, their value is as fixed as a piece's."""
    starts = [set(game.moves[0].state) for game in games]
    cells = {cell for game in games for move in game.moves for cell in move.state} - {games[0].puzzle.empty}
    return min(
        cell for cell in cells.union(*(start for start in starts if len(start) > 1)) if cell is not None
    )


class Watch:
    def __init__(self, recorder: Recorder, plan: Plan, layout: Layout, recorded: Sequence[Trial]) -> None:
        self.puzzle, self._recorder, self._layout = recorded[0].game.puzzle, recorder, layout
        seen = [replace(each, sightings=layout.sightings(each.game, each.recording)) for each in recorded]
        self._fused = fused_stages(
            [replace(each, matches=line_up(each.game, each.sightings)) for each in seen]
        )
        lined_up = [replace(each, matches=line_up(each.game, each.sightings, self._fused)) for each in seen]
        self.routine = Routine(plan, lined_up)
        self.trials = {trial.game.board: trial for trial in lined_up}
        self._lapses: dict[Board, Lapse | None] = {}

    def trial(self, game: Game) -> Trial:
        if game.board not in self.trials:
            recorded = record(self._recorder, game)
            sightings = self._layout.sightings(game, recorded.recording)
            matches = line_up(game, sightings, self._fused)
            self.trials[game.board] = replace(recorded, sightings=sightings, matches=matches)
        return self.trials[game.board]

    def lapse(self, board: Board) -> Lapse | None:
        if board not in self._lapses:
            self._lapses[board] = first_lapse(self.trials[board], self.routine, self._fused)
        return self._lapses[board]

    def results(self) -> Results:
        """A lapse counts only with a wrong answer, so a rule that has none yet is tried on further boards."""
        results = Results(self.puzzle, list(map(self._evidence, self.trials)))
        doubtful = [
            rule for rule, lapses in results.blamed.items() if not any(each.is_wrong for each in lapses)
        ]
        for rule in doubtful:
            games = [game for game in drawn_games(self.puzzle) if game.board not in self.trials]
            for game in [game for game in games if _applies(rule, game)][:_MOST_FURTHER]:
                if self._recorder.spent > _SHARE_FOR_TRIALS or self._shows(rule, game, results):
                    break
        return Results(self.puzzle, list(map(self._evidence, self.trials))) if doubtful else results

    def smallest_board(self, rule: Rule, results: Results) -> Board:
        def fails(board: Board) -> bool:
            game = Game(self.puzzle, board)
            return self._recorder.spent < 1 and self._shows(rule, game, results)

        wrong = [each.board for each in results.blamed[rule] if each.is_wrong]
        return shrunk(self.puzzle, min(wrong, key=self.puzzle.weight), fails)

    def _shows(self, rule: Rule, game: Game, results: Results) -> bool:
        self.trial(game)
        evidence = self._evidence(game.board)
        return evidence.is_wrong and bool(evidence.suspects) and results.culprit(evidence) == rule

    def _evidence(self, board: Board) -> Evidence:
        trial, lapse = self.trials[board], self.lapse(board)
        game = trial.game
        made = min(
            trial.matches[-1].move + 1 if trial.matches else 0, lapse.index if lapse else len(game.moves)
        )
        held = [game.deciding(move) for move in game.moves[1:made]]
        suspects = lapse.suspects if lapse else ()
        ended = not trial.recording.cut and not trial.crashed
        if made == len(game.moves) - 1 and ended and len(trial.answer) == len(game.answer):
            deciding = game.deciding(game.moves[-1])
            is_right = lapse is None or lapse.kind == "answer"
            held += [(rule,) for rule in deciding if is_right and rule not in suspects and rule.stage == END]
        output = " ".join(trial.answer) if ended else None
        return Evidence(board, output, trial.is_wrong, held, suspects)


def _applies(rule: Rule, game: Game) -> bool:
    return any(rule in game.applying(move, move.step) for move in game.moves[1:])
