"""Watch a program play a simulation on many boards: find its board, learn its routine, and see it lapse."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gridcoach.core.rule import Rule
from gridcoach.core.step import END
from gridcoach.core.values import Board
from gridcoach.follow.align import line_up
from gridcoach.follow.boards import chosen_games, drawn_games
from gridcoach.follow.first_lapse import first_lapse
from gridcoach.follow.game import TrueGame
from gridcoach.follow.lapse import Lapse
from gridcoach.follow.layout import Layout, find_layout, progress
from gridcoach.follow.play import Play
from gridcoach.follow.record import Recorder
from gridcoach.follow.record.survey import Survey
from gridcoach.follow.results import Evidence, Results
from gridcoach.follow.routine import Routine, fused_stages
from gridcoach.follow.sampling import record
from gridcoach.follow.smallest import smallest

_OFTEN, _MOST_FURTHER = 8, 30
# The rest of the allowed work is kept for shrinking.
_SHARE_FOR_PLAYS = 0.7


def watch(
    recorder: Recorder, survey: Survey, samples: Sequence[Play], given: Sequence[Play]
) -> "Watch | None":
    """None if no variable holds the board."""
    games = chosen_games(samples[0].game.puzzle)
    ways = []
    for shortcuts in ((), *((each,) for each in games[0].puzzle.shortcuts)):
        pairs = [(play.game.taking(shortcuts), play.recording) for play in samples]
        if layout := find_layout(pairs, _lowest_piece(games)):
            ways.append((progress(layout, pairs), layout, shortcuts))
    if not ways:
        return None
    _progress, layout, shortcuts = max(ways, key=lambda way: way[0])
    plays = {play.game.board: play for play in (*samples, *given)}
    for game in games:
        if game.board not in plays and recorder.spent < _SHARE_FOR_PLAYS:
            plays[game.board] = record(recorder, game)
    return Watch(
        recorder, survey, layout, [replace(play, game=play.game.taking(shortcuts)) for play in plays.values()]
    )


def _lowest_piece(games: Sequence[TrueGame]) -> int:
    """Where an input may have empty cells, their value is as fixed as a piece's."""
    starts = [set(game.moves[0].state) for game in games]
    cells = {
        cell for game in games for move in game.moves for cell in move.state if cell != game.puzzle.empty
    }
    return min(cells.union(*(start for start in starts if len(start) > 1)))


class Watch:
    def __init__(self, recorder: Recorder, survey: Survey, layout: Layout, recorded: Sequence[Play]) -> None:
        self.puzzle, self._recorder = recorded[0].game.puzzle, recorder
        self._shortcuts = recorded[0].game.shortcuts
        self._layout = layout.allowing_for([play for play in recorded if not play.is_wrong])
        seen = [
            replace(each, sightings=self._layout.sightings(each.game, each.recording)) for each in recorded
        ]
        self._fused = fused_stages(
            [replace(each, matches=line_up(each.game, each.sightings)) for each in seen]
        )
        seen = [replace(each, matches=line_up(each.game, each.sightings, self._fused)) for each in seen]
        self.routine = Routine(survey, seen)
        self.plays = {play.game.board: self._without_chance(play) for play in seen}
        self.routine = Routine(survey, list(self.plays.values()))
        lapses = [
            lapse for play in self.plays.values() if (lapse := first_lapse(play, self.routine, self._fused))
        ]
        self.routine.learn_wrong(
            (lapse.writes[0], lapse.play.game.stages_like(lapse.step.stage))
            for lapse in lapses
            if lapse.kind in ("wrote", "skipped")
            and lapse.writes
            and all(step.stage in lapse.stages for step in lapse.move.steps)
        )
        unmade = [lapse.play.is_wrong for lapse in lapses if lapse.is_in_last_round]
        self._ends_early = _OFTEN * max(1, sum(unmade)) <= len(unmade)
        """Whether it spares itself the last round's writes, which cannot matter any more."""
        outputs = {play.output for play in self.plays.values() if not play.run.code}
        self._plays_elsewhere = len(outputs) > 1 and not any(
            lapse.writes or lapse.index > 1 for lapse in lapses
        )
        """Whether its answers vary though its board never changes, so that it must keep another."""
        self._lapses: dict[tuple[Board, Rule | None], Lapse | None] = {}

    def play(self, game: TrueGame) -> Play:
        if game.board not in self.plays:
            game = game.taking(self._shortcuts)
            recorded = record(self._recorder, game)
            sightings = self._layout.sightings(game, recorded.recording)
            matches = line_up(game, sightings, self._fused)
            self.plays[game.board] = self._without_chance(
                replace(recorded, sightings=sightings, matches=matches)
            )
        return self.plays[game.board]

    def _without_chance(self, play: Play) -> Play:
        matches = list(takewhile(lambda match: not self.routine.is_chance(play, match), play.matches))
        return play if matches == play.matches else replace(play, matches=matches)

    def lapse(self, board: Board, blamed: Rule | None = None) -> Lapse | None:
        if (board, blamed) not in self._lapses:
            self._lapses[board, blamed] = first_lapse(self.plays[board], self.routine, self._fused, blamed)
        return self._lapses[board, blamed]

    def lapses_of(self, rule: Rule) -> list[Lapse]:
        return [lapse for board in self.plays if (lapse := self.lapse(board)) and rule in lapse.suspects]

    def results(self) -> Results:
        """A lapse counts only with a wrong answer, so a rule that has none yet is tried on further boards."""
        results = Results(self.puzzle, list(map(self._evidence, self.plays)))
        doubtful = [
            rule for rule in results.likely if not any(each.is_wrong for each in results.blamed[rule])
        ]
        for rule in doubtful:
            games = [game for game in drawn_games(self.puzzle) if game.board not in self.plays]
            for game in [game for game in games if _applies(rule, game)][:_MOST_FURTHER]:
                if self._recorder.spent > _SHARE_FOR_PLAYS or self._shows(rule, game, results):
                    break
        return Results(self.puzzle, list(map(self._evidence, self.plays))) if doubtful else results

    def smallest_board(self, rule: Rule, results: Results) -> Board:
        def fails(board: Board) -> bool:
            shows = self._recorder.spent < 1 and self._shows(rule, TrueGame(self.puzzle, board), results)
            return shows and (not direct or rule in self._evidence(board).suspects)

        # Where only the output shows a fault in a step, there is no step to point at.
        wrong = [each for each in results.blamed[rule] if each.is_wrong]
        direct = [each for each in wrong if rule in each.suspects]
        return smallest(
            self.puzzle, min((each.board for each in direct or wrong), key=self.puzzle.weight), fails
        )

    def _shows(self, rule: Rule, game: TrueGame, results: Results) -> bool:
        self.play(game)
        evidence = self._evidence(game.board)
        return evidence.is_wrong and bool(evidence.suspects) and results.culprit(evidence) == rule

    def _evidence(self, board: Board) -> Evidence:
        play, lapse = self.plays[board], self.lapse(board)
        game = play.game
        made = min(
            play.matches[-1].move + 1 if play.matches else 0, lapse.index if lapse else len(game.moves)
        )
        held = [game.deciding(move) for move in game.moves[1:made]]
        is_harmless = lapse is None or (self._ends_early and lapse.is_in_last_round and not play.is_wrong)
        is_unseen = lapse is not None and lapse.kind == "stopped" and self._plays_elsewhere
        suspects = lapse.suspects if lapse and not is_harmless and not is_unseen else ()
        ended = not play.recording.cut and not play.crashed
        if made == len(game.moves) - 1 and ended and len(play.answer) == len(game.answer):
            deciding = game.deciding(game.moves[-1])
            is_right = lapse is None or lapse.kind == "answer"
            # A game without a move shows nothing of how the answer is worked out.
            shown = [rule for rule in deciding if rule.stage == END and (made > 1 or not rule.output)]
            held += [(rule,) for rule in shown if is_right and rule not in suspects]
        output = " ".join(play.answer) if ended else None
        return Evidence(board, output, play.is_wrong, held, suspects)


def _applies(rule: Rule, game: TrueGame) -> bool:
    return any(rule in game.applying(move, move.step) for move in game.moves[1:])
