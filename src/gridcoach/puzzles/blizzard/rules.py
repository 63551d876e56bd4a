"""The board and the rules of blizzard, one small method for each clause."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter

from gridcoach.core.grid import SIDES, Grid, as_text, spiral
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

_LONG_RUN = re.compile(rb"(.)\1\1\1+", re.DOTALL)

Line = list[int]
"""What the track holds, from its start, with 0 for a gap. The empty cells at its end are left out."""


class Track:
    """The spiral without its centre. A position on it counts from 0."""

    def __init__(self, size: int) -> None:
        self.size, self.places = size, spiral(size)[1:]
        self.length = len(self.places)
        self._positions = {place: at for at, place in enumerate(self.places)}
        span = range(size)
        self._rows = [itemgetter(*(self._positions.get((r, c), -1) for c in span)) for r in span]

    def ray(self, direction: int, distance: int) -> list[int]:
        (down, right), centre = SIDES[direction - 1], self.size // 2
        return [self._positions[centre + k * down, centre + k * right] for k in range(1, distance + 1)]

    def line_of(self, grid: Grid) -> Line:
        return [grid[r][c] for r, c in self.places if grid[r][c]]

    def grid_of(self, line: Sequence[int]) -> Grid:
        # The 0 at the very end is for the centre.
        padded = [*line, *[0] * (self.length - len(line)), 0]
        return tuple([row(padded) for row in self._rows])


track_of = cache(Track)


@dataclass(frozen=True)
class BlizzardBoard(Board):
    puzzle = "blizzard"
    rows: Grid
    commands: tuple[tuple[int, ...], ...]
    """Each is a direction and a distance."""

    def __str__(self) -> str:
        return as_text((self.size, len(self.commands)), *self.rows, *self.commands)


class BlizzardRules(PlainRules[BlizzardBoard]):
    def struck(self, track: Track, direction: int, distance: int) -> list[int]:
        return track.ray(direction, distance)

    def bursting(self, line: Line, wave: int) -> list[int]:
        """The positions of the marbles in runs of four or more. A command's first wave is 1."""
        return [at for run in _LONG_RUN.finditer(bytes(line)) for at in range(*run.span())]

    def points(self, marbles: list[int], were_struck: bool) -> int:
        return 0 if were_struck else sum(marbles)

    def runs(self, line: Line, track: Track) -> list[tuple[int, int]]:
        return [(len([*run]), value) for value, run in groupby(line)]

    def replacement(self, runs: list[tuple[int, int]]) -> Line:
        return [number for run in runs for number in run]

    def room(self, track: Track) -> int:
        return track.length

    def play(self, board: BlizzardBoard) -> Iterator[Step]:
        track = track_of(board.size)
        line, score = track.line_of(board.rows), 0
        yield Step(START, board.rows)
        for direction, distance in board.commands:
            struck = self.struck(track, direction, distance)
            marbles = take_out(line, struck)
            score += self.points(marbles, were_struck=True)
            facts = {"direction": direction, "distance": distance, "count": len(marbles)}
            yield Step("strike", track.grid_of(line), "", facts, _marked(track, struck))
            yield Step("close", track.grid_of(line := closed(line)))

            wave = 1
            while bursting := self.bursting(line, wave):
                marbles = take_out(line, bursting)
                score += (points := self.points(marbles, were_struck=False))
                note = N_("Marbles in runs of four or more: {count}. They score {points}, making {score}.")
                facts = {"count": len(marbles), "points": points, "score": score}
                yield Step("burst", track.grid_of(line), note, facts, _marked(track, bursting))
                yield Step("close", track.grid_of(line := closed(line)))
                wave += 1

            replacement = self.replacement(runs := self.runs(line, track))
            line = replacement[: self.room(track)]
            facts = {"runs": len(runs), "dropped": len(replacement) - len(line)}
            yield Step("regroup", track.grid_of(line), "", facts)
        yield Step(END, track.grid_of(line), N_("The marbles that burst score {score}."), {"score": score})


def take_out(line: Line, positions: Collection[int]) -> list[int]:
    """Leave gaps at these positions, and give the marbles that were there."""
    filled = [at for at in positions if at < len(line) and line[at]]
    marbles = [line[at] for at in filled]
    for at in filled:
        line[at] = 0
    return marbles


def closed(line: Line) -> Line:
    return list(filter(None, line))


def _marked(track: Track, positions: list[int]) -> list[Overlay]:
    cells = [track.places[at] for at in positions if at < track.length]
    return [Overlay("outline", cells, N_("the cells that are struck, or that burst"))]
