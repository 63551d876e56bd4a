"""The board and the rules of firestorm, one small method for each clause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import itemgetter

from gridcoach.core.grid import Grid, Place, as_text, flood, places
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board


@dataclass(frozen=True)
class FirestormBoard(Board):
    puzzle = "firestorm"
    rows: Grid
    levels: tuple[int, ...]

    def __str__(self) -> str:
        return as_text((self.size.bit_length() - 1, len(self.levels)), *self.rows, self.levels)


class FirestormRules(PlainRules[FirestormBoard]):
    def __init__(self) -> None:
        # A game has up to a thousand levels, but only seven different ones.
        self._shuffle = cache(self._shuffle_for)

    def origin(self, i: int, j: int, width: int) -> Place:
        """The cell of a tile that a clockwise turn brings to (i, j)."""
        return width - 1 - j, i

    def _shuffle_for(self, size: int, width: int) -> Callable[[list[int]], tuple[int, ...]]:
        cells = ((r, c, *self.origin(r % width, c % width, width)) for r in range(size) for c in range(size))
        return itemgetter(*((r - r % width + i) * size + c - c % width + j for r, c, i, j in cells))

    def turn(self, ice: Grid, width: int) -> Grid:
        cells = self._shuffle(len(ice), width)(list(chain(*ice)))
        return tuple(cells[at : at + len(ice)] for at in range(0, len(cells), len(ice)))

    def icy_neighbours(self, ice: Grid) -> list[list[int]]:
        outside = [0] * (len(ice) + 2)
        icy = [outside, *([0, *[1 if amount else 0 for amount in row], 0] for row in ice), outside]
        return [
            [a + b + c + d for a, b, c, d in zip(above[1:], below[1:], row, row[2:], strict=False)]
            for above, row, below in zip(icy, icy[1:], icy[2:], strict=False)
        ]

    def melt(self, ice: Grid, before_turn: Grid, width: int) -> Grid:
        return self.melted(ice, self.icy_neighbours(ice))

    def melted(self, ice: Grid, counts: list[list[int]]) -> Grid:
        return tuple(
            tuple(
                [amount - 1 if count < 3 and amount else amount for amount, count in zip(*rows, strict=True)]
            )
            for rows in zip(ice, counts, strict=True)
        )

    def starts_lump(self, amount: int) -> bool:
        return amount > 0

    def lumps(self, ice: Grid) -> Iterator[list[Place]]:
        seen: set[Place] = set()
        for place, amount in places(ice):
            if self.starts_lump(amount) and place not in seen:
                yield (lump := flood(ice, place, lambda near, amount: amount > 0 and near not in seen))
                seen.update(lump)

    def play(self, board: FirestormBoard) -> Iterator[Step]:
        yield Step(START, ice := board.rows)
        for level in board.levels:
            width = 2**level
            note = N_("At level {level}, each tile of {width} × {width} turns clockwise.")
            yield Step("turn", turned := self.turn(ice, width), note, {"level": level, "width": width})
            yield Step("melt", ice := self.melt(turned, ice, width))
        lump = max(self.lumps(ice), key=len, default=[])
        note = N_("The ice adds up to {sum}, and the largest lump has size {lump}.")
        facts = {"sum": sum(map(sum, ice)), "lump": len(lump)}
        yield Step(END, ice, note, facts, [Overlay("outline", lump, N_("the largest lump"))])
