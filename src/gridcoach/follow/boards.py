"""The small boards on which a program is tried: for each rule, some where it decides with few others."""

from collections import Counter
from functools import cache
from typing import Any

from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.follow.game import TrueGame

_DRAWN, _MOST_MOVES = 400, 2500
_EACH_KIND, _MOST_CHOSEN, _MIDDLE, _MIDDLE_MOVES = 4, 60, 4, 80


@cache
def drawn_games(puzzle: Simulation[Any]) -> list[TrueGame]:
    random, games, moves = SeededRandom(f"{puzzle.name} rules"), {}, 0
    for _draw in range(_DRAWN):
        board = puzzle.small_board(random)
        if moves < _MOST_MOVES and board not in games and puzzle.within_limits(board):
            games[board] = TrueGame(puzzle, board)
            moves += len(games[board].moves)
    return sorted(games.values(), key=lambda game: game.size)


@cache
def chosen_games(puzzle: Simulation[Any]) -> list[TrueGame]:
    """The witnesses, boards for each set of rules that decide a move together, and a few larger ones.

    The first move counts apart, since there no earlier fault can stand in the way.
    """
    games = [TrueGame(puzzle, board) for board in dict.fromkeys(puzzle.witnesses)]
    counts: Counter[object] = Counter()
    for most in range(1, _EACH_KIND + 1):
        for game in drawn_games(puzzle):
            kinds = {(game.deciding(move), min(k, 3)) for k, move in enumerate(game.moves)}
            kinds = {kind for kind in kinds if 0 < len(kind[0]) <= 4} or kinds
            if len(games) < _MOST_CHOSEN and game not in games and min(counts[kind] for kind in kinds) < most:
                games.append(game)
                counts.update(kinds)
    random = SeededRandom(f"{puzzle.name} later rounds")
    middle = [TrueGame(puzzle, puzzle.middle_board(random)) for _draw in range(3 * _MIDDLE)]
    middle.sort(key=lambda game: game.size * len(game.moves))
    return games + [game for game in middle[_MIDDLE // 2 :][:_MIDDLE] if len(game.moves) <= _MIDDLE_MOVES]
