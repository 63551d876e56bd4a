"""The board and the rules of tornado, one small method for each clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gridcoach.core.grid import SIDES, Grid, Place, as_text, spiral
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

PATTERN = ((-1, 1), (-1, -1), (0, 1), (0, -1), (0, 2), (0, -2), (1, 1), (1, -1), (2, 0))
"""Where each share lands: so many cells ahead, and so many to the side."""
PERCENTS = (1, 1, 7, 7, 2, 2, 10, 10, 5)

Sand = list[list[int]]


@dataclass(frozen=True)
class TornadoBoard(Board):
    puzzle = "tornado"
    rows: Grid

    def __str__(self) -> str:
        return as_text([self.size], *self.rows)


class TornadoRules(PlainRules[TornadoBoard]):
    def __init__(self) -> None:
        self._offsets = {forward: self.offsets(*forward) for forward in SIDES}

    def route(self, size: int) -> list[Place]:
        return spiral(size)

    def travelled(self, route: list[Place]) -> list[Place]:
        return route

    def lift(self, sand: Sand, row: int, column: int) -> int:
        amount, sand[row][column] = sand[row][column], 0
        return amount

    def offsets(self, down: int, right: int) -> list[Place]:
        """The pattern, for a tornado that moves this way."""
        return [(ahead * down + aside * right, ahead * right - aside * down) for ahead, aside in PATTERN]

    def shares(self, amount: int) -> list[int]:
        return [amount * percent // 100 for percent in PERCENTS]

    def rest(self, amount: int, shares: list[int], lost: int) -> int:
        return amount - sum(shares)

    def drop(self, sand: Sand, place: Place, offsets: Sequence[Place], amounts: Sequence[int]) -> int:
        """Put each amount at its offset from the place, and give the sand that missed the board."""
        (row, column), size, lost = place, len(sand), 0
        for (down, right), amount in zip(offsets, amounts, strict=True):
            if 0 <= (r := row + down) < size and 0 <= (c := column + right) < size:
                sand[r][c] += amount
            else:
                lost += amount
        return lost

    def drop_rest(self, sand: Sand, place: Place, forward: Place, rest: int) -> int:
        return self.drop(sand, place, (forward,), (rest,))

    def answer(self, board: TornadoBoard, sand: Sand, lost: int) -> int:
        return lost

    def play(self, board: TornadoBoard) -> Iterator[Step]:
        sand, total = [list(row) for row in board.rows], 0
        yield Step(START, sand)
        for old, place in pairwise(self.travelled(self.route(board.size))):
            forward = place[0] - old[0], place[1] - old[1]
            entered = Overlay("outline", [place], N_("the tornado"))
            yield Step("move", sand, "", {"place": place, "forward": forward}, [entered])
            amount = self.lift(sand, *place)
            shares = self.shares(amount)
            lost = self.drop(sand, place, self._offsets[forward], shares)
            rest = self.rest(amount, shares, lost)
            lost += self.drop_rest(sand, place, forward, rest)
            total += lost
            facts = {"place": place, "shares": shares, "rest": rest, "lost": lost, "total": total}
            yield Step("scatter", sand, "", facts)
        note = N_("The sand that landed off the board adds up to {lost}.")
        yield Step(END, sand, note, {"lost": self.answer(board, sand, total)})


class LeavesSand(TornadoRules):
    """No cell is entered twice, so a program need not empty it."""

    def lift(self, sand: Sand, row: int, column: int) -> int:
        return sand[row][column]
