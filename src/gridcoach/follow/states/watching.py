"""Watch a program play a simulation on its samples, and decide how far what was seen can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridcoach.core.simulation import Simulation
from gridcoach.core.values import Board
from gridcoach.follow.record.log import Recording
from gridcoach.follow.states.departure import Departure, departure_of
from gridcoach.follow.states.game import Game
from gridcoach.follow.states.links import Link, Play, learn

# A program may keep its state in a way that looks wrong and is not. Then it does so on passing boards too.
_MOST_WRONG_WHEN_RIGHT, _LEAST_CONTRAST = 0.25, 0.35


@dataclass(frozen=True)
class Watch:
    links: Sequence[Link]
    failing: Sequence[Departure]
    """The report's own board is the first."""
    passing: Sequence[Departure]
    taught: Sequence[Departure]
    """Those of a mended copy, if there is one."""
    is_trusted: bool
    forms: Sequence[type]


def watch(
    puzzle: Simulation[Any],
    failing: Mapping[Board, Recording],
    passing: Mapping[Board, Recording],
    trims_zeros: bool,
    mended: Mapping[Board, Recording] | None = None,
    misread: Sequence[type] = (),
) -> Watch | None:
    """None if no variable was seen to hold the board.

    A `mended` copy is right throughout, so it teaches best where each step's result is kept. So does the
    program itself, beside the game under the `misread` rules that it was found to follow.
    """
    found = []
    shortcuts = [(), *((shortcut,) for shortcut in puzzle.shortcuts)]
    for forms, may_sink in [*((forms, False) for forms in shortcuts), *[((), True)] * (puzzle.empty is None)]:
        games = {board: Game(puzzle, board, forms) for board in (*failing, *passing)}
        wrong, right = (
            [Play(games[board], run, trims_zeros, may_sink) for board, run in runs.items()]
            for runs in (failing, passing)
        )
        if mended:
            teaching = [Play(games[board], run, trims_zeros, may_sink) for board, run in mended.items()]
        else:
            runs = {**failing, **passing} if misread else {}
            teaching = [
                Play(Game(puzzle, board, [*misread, *forms]), run, trims_zeros, may_sink)
                for board, run in runs.items()
            ]
        links = learn(teaching, teaching) if teaching else learn([*wrong, *right], right)
        own, others, taught = (
            [departure_of(play, links) for play in plays] for plays in (wrong, right, teaching)
        )
        if teaching:
            is_trusted = _share_like(own[0], taught) <= _MOST_WRONG_WHEN_RIGHT and not taught[0].is_wrong
        else:
            usual = _share_like(own[0], others)
            is_trusted = (
                usual <= _MOST_WRONG_WHEN_RIGHT or usual <= _share_like(own[0], own) - _LEAST_CONTRAST
            )
        if links:
            right_steps = sum(len(departure.shown) for departure in taught or others)
            found.append((right_steps, Watch(links, own, others, taught, is_trusted, forms)))
        if links and not any(departure.is_wrong for departure in taught or others):
            break
    # A looser reading would hide a fault, so only the boards with a right answer can speak for it.
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _share_like(departure: Departure, others: Sequence[Departure]) -> float:
    return (
        sum(other.kind == departure.kind for other in others) / len(others)
        if departure.is_wrong and others
        else 0.0
    )
