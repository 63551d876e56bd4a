"""The ways in which learners misread firestorm."""

from collections.abc import Iterator

from gridcoach.core.grid import Grid, Place, frozen, neighbours, places
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.firestorm.clauses import LUMP, MELT, TURN
from gridcoach.puzzles.firestorm.rules import FirestormRules

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "counter-clockwise",
    TURN,
    "2 1/0 0 0 0/0 0 0 0/0 0 1 1/0 1 0 1/1",
    N_("The program behaves as if tiles turn counter-clockwise."),
)
class CounterClockwise(FirestormRules):
    def origin(self, i: int, j: int, width: int) -> Place:
        return j, width - 1 - i


@MISREADINGS.add(
    "quarters-only",
    TURN,
    "2 1/0 0 0 0/0 0 0 0/0 0 1 0/0 1 1 1/2",
    N_("The program behaves as if a tile's quarters move, but do not turn."),
)
class QuartersOnly(FirestormRules):
    def origin(self, i: int, j: int, width: int) -> Place:
        half = max(1, width // 2)
        row, column = super().origin(i // half, j // half, width // half)
        return row * half + i % half, column * half + j % half


@MISREADINGS.add(
    "skips-level-zero",
    MELT,
    "2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 1/0",
    N_("The program behaves as if nothing melts at level 0."),
)
class SkipsLevelZero(FirestormRules):
    def melt(self, ice: Grid, before_turn: Grid, width: int) -> Grid:
        return ice if width == 1 else super().melt(ice, before_turn, width)


@MISREADINGS.add(
    "stops-when-all-melt",
    MELT,
    "2 1/1 5 6 0/3 0 0 0/0 0 4 0/0 0 0 0/2",
    N_("The program behaves as if nothing melts when every cell with ice would."),
)
class StopsWhenAllMelt(FirestormRules):
    def melt(self, ice: Grid, before_turn: Grid, width: int) -> Grid:
        melted = super().melt(ice, before_turn, width)
        return melted if any(0 < amount == melted[r][c] for (r, c), amount in places(ice)) else ice


@MISREADINGS.add(
    "counts-before-turn",
    MELT,
    "2 1/0 0 0 0/0 0 0 0/0 0 1 0/0 1 0 1/1",
    N_("The program behaves as if neighbours are counted before the turn."),
)
class CountsBeforeTurn(FirestormRules):
    def melt(self, ice: Grid, before_turn: Grid, width: int) -> Grid:
        return self.melted(ice, self.icy_neighbours(before_turn))


@MISREADINGS.add(
    "melts-in-place",
    MELT,
    "2 1/0 0 0 0/1 0 0 0/1 1 0 0/1 0 0 0/0",
    N_("The program behaves as if a cell melts before the next one has counted it."),
)
class MeltsInPlace(FirestormRules):
    def melted(self, ice: Grid, counts: list[list[int]]) -> Grid:
        rows = [list(row) for row in ice]
        for (r, c), amount in places(ice):
            if amount and sum(rows[y][x] > 0 for y, x in neighbours(ice, (r, c))) < 3:
                rows[r][c] -= 1
        return frozen(rows)


@MISREADINGS.add(
    "counts-empty-cells",
    MELT,
    "2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 1 1/0",
    N_("The program behaves as if it counts the neighbours without ice."),
)
class CountsEmptyCells(FirestormRules):
    """Melting beside two empty cells forgets that there is no ice off the board."""

    def icy_neighbours(self, ice: Grid) -> list[list[int]]:
        span = range(len(ice))
        return [[4 - sum(ice[y][x] <= 0 for y, x in neighbours(ice, (r, c))) for c in span] for r in span]


@MISREADINGS.add_form
class CountsEveryNeighbour(FirestormRules):
    def icy_neighbours(self, ice: Grid) -> list[list[int]]:
        return super().icy_neighbours(((1,) * len(ice),) * len(ice))


@MISREADINGS.add(
    "negative-ice",
    MELT,
    "2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0/0",
    N_("The program behaves as if ice can melt below 0."),
)
class NegativeIce(FirestormRules):
    def icy_neighbours(self, ice: Grid) -> list[list[int]]:
        return super().icy_neighbours(frozen([[max(0, amount) for amount in row] for row in ice]))

    def melted(self, ice: Grid, counts: list[list[int]]) -> Grid:
        return frozen(
            [[amount - (counts[r][c] < 3) for c, amount in enumerate(row)] for r, row in enumerate(ice)]
        )


@MISREADINGS.add(
    "lone-cell",
    LUMP,
    "2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2/0",
    N_("The program behaves as if one cell alone is no lump."),
)
class LoneCell(FirestormRules):
    def lumps(self, ice: Grid) -> Iterator[list[Place]]:
        return (lump for lump in super().lumps(ice) if len(lump) > 1)


@MISREADINGS.add(
    "lump-from-empty",
    LUMP,
    "2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0/0",
    N_("The program behaves as if a lump can start on a cell without ice."),
)
class LumpFromEmpty(FirestormRules):
    def starts_lump(self, amount: int) -> bool:
        return True
