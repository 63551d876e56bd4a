"""Record a program on the boards of a simulation, each with as much room in the log as its game needs."""

from typing import Any

from gridcoach.core.simulation import Simulation
from gridcoach.follow.boards import chosen_games
from gridcoach.follow.game import TrueGame
from gridcoach.follow.play import Play
from gridcoach.follow.record import LONG_RUN, SHORT_RUN, Recorder

_STATEMENTS_FOR_A_CELL, _SMALL_SIZE, _SAMPLES = 100, 7, 5


def record(recorder: Recorder, game: TrueGame, at_length: bool = False) -> Play:
    """A play that is not lined up yet."""
    n = game.size
    is_row_by_row = list(game.puzzle.track(n)) == [(r, c) for r in range(n) for c in range(n)]
    at_length &= n > _SMALL_SIZE
    statements = (
        LONG_RUN if at_length else min(LONG_RUN, SHORT_RUN + _STATEMENTS_FOR_A_CELL * n * n * len(game.moves))
    )
    recording = recorder.record if at_length else recorder.record_briefly
    return Play(game, *recording(game.board, n, n * n if is_row_by_row else 0, statements), [], [])


def sample_plays(puzzle: Simulation[Any], recorder: Recorder) -> list[Play]:
    """Runs on the boards with the most kinds of cell and the most moves, in which to look for the board."""
    games = chosen_games(puzzle)
    telling = sorted(
        games, key=lambda game: (game.size > _SMALL_SIZE, -len(set(game.moves[0].state)), -len(game.moves))
    )
    return [record(recorder, game) for game in telling[:_SAMPLES]]
