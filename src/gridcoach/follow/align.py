"""Find the right game's moves, in order, among the boards that a program was seen to hold."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from gridcoach.core.step import END
from gridcoach.follow.game import Move, State, TrueGame

_MOST_FUSED = 6


@dataclass(frozen=True, slots=True)
class Sighting:
    """A variable's content as a board. `statement` is None if it was written under another name."""

    time: int
    statement: int | None
    variable: int
    cells: State


@dataclass(frozen=True)
class Match:
    move: int
    sighting: int
    """The first that shows the move. A start with nothing on it needs none, and has -1."""


def line_up(
    game: TrueGame, sightings: Sequence[Sighting], fused: Container[str] | None = None
) -> list[Match]:
    """The moves that were seen, from the start. Those of `fused` stages, by default all, may be missing."""
    moves = [move for move in game.moves if move.step.stage != END]
    start = -1 if set(moves[0].state) == {game.puzzle.empty} else _first(moves[0], sightings, 0)
    matches = [] if start is None else [Match(0, start)]
    while matches:
        last = matches[-1]
        for number in range(last.move + 1, min(last.move + 1 + _MOST_FUSED, len(moves))):
            move = moves[number]
            if move.step.round != moves[last.move + 1].step.round:
                break
            # An old copy of the board is no sign of a later move that happens to look the same.
            is_new = number == last.move + 1 or move.state != moves[last.move].state
            if is_new and (found := _first(move, sightings, last.sighting + 1)) is not None:
                matches.append(Match(number, found))
                break
            if fused is not None and move.step.stage not in fused:
                break
        if matches[-1] is last:
            break
    return matches


def _first(move: Move, sightings: Sequence[Sighting], start: int) -> int | None:
    return next((k for k in range(start, len(sightings)) if sightings[k].cells == move.state), None)
