"""The ways in which learners misread tornado."""

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.tornado.clauses import EMPTY, FACING, LOST, REST, ROUTE, SHARES, STOP
from gridcoach.puzzles.tornado.rules import PERCENTS, Sand, TornadoBoard, TornadoRules

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "clockwise-route",
    ROUTE,
    "3/0 0 0/0 0 0/0 10 0",
    N_("The program behaves as if the spiral goes up after its first move, not down."),
)
class ClockwiseRoute(TornadoRules):
    def route(self, size: int) -> list[Place]:
        return [(size - 1 - row, column) for row, column in super().route(size)]


@MISREADINGS.add_form
class ClockwiseToTheTopLeft(ClockwiseRoute):
    def route(self, size: int) -> list[Place]:
        route = super().route(size)
        return route[: route.index((0, 0)) + 1]


@MISREADINGS.add(
    "rounds-to-nearest",
    SHARES,
    "3/8 0 0/0 0 0/0 0 0",
    N_("The program behaves as if a share is rounded to the nearest whole number, not down."),
)
class RoundsHalfToEven(TornadoRules):
    def shares(self, amount: int) -> list[int]:
        return [round(amount * (percent / 100)) for percent in PERCENTS]


@MISREADINGS.add_form
class RoundsHalfUp(TornadoRules):
    def shares(self, amount: int) -> list[int]:
        return [(amount * percent + 50) // 100 for percent in PERCENTS]


@MISREADINGS.add(
    "divides-first",
    SHARES,
    "3/0 0 0/0 0 0/0 0 215",
    N_("The program behaves as if it divides by 100, and rounds down, before it multiplies."),
)
class DividesFirst(TornadoRules):
    def shares(self, amount: int) -> list[int]:
        return [amount // 100 * percent for percent in PERCENTS]


@MISREADINGS.add(
    "fixed-pattern",
    FACING,
    "3/0 0 0/0 0 0/0 0 10",
    N_("The program behaves as if the pattern of shares always faces left."),
)
class FixedShares(TornadoRules):
    def offsets(self, down: int, right: int) -> list[Place]:
        return super().offsets(0, -1)


@MISREADINGS.add_form
class FixedSharesAndRest(FixedShares):
    def drop_rest(self, sand: Sand, place: Place, forward: Place, rest: int) -> int:
        return super().drop_rest(sand, place, (0, -1), rest)


@MISREADINGS.add(
    "rest-is-55",
    REST,
    "3/0 0 0/0 0 0/0 0 1",
    N_("The program behaves as if the cell ahead gets 55%, not all that is left."),
)
class RestIs55(TornadoRules):
    def rest(self, amount: int, shares: list[int], lost: int) -> int:
        return amount * 55 // 100


@MISREADINGS.add_form
class RestLacks45(TornadoRules):
    def rest(self, amount: int, shares: list[int], lost: int) -> int:
        return amount - amount * 45 // 100


@MISREADINGS.add(
    "rest-keeps-lost",
    REST,
    "3/0 0 0/0 0 0/0 0 10",
    N_("The program behaves as if the shares that land off the board also stay in the rest."),
)
class RestKeepsLost(TornadoRules):
    def rest(self, amount: int, shares: list[int], lost: int) -> int:
        return super().rest(amount, shares, lost) + lost


@MISREADINGS.add(
    "skips-last-cell",
    STOP,
    "3/1 0 0/0 0 0/0 0 0",
    N_("The program behaves as if the sand of the top left cell is never scattered."),
)
class SkipsLastCell(TornadoRules):
    def travelled(self, route: list[Place]) -> list[Place]:
        return super().travelled(route)[:-1]


@MISREADINGS.add(
    "stops-early",
    STOP,
    "3/1 0 0/0 0 0/0 0 0",
    N_("The program behaves as if the tornado stops before it goes along the top row."),
)
class StopsAtTheTopRight(TornadoRules):
    def travelled(self, route: list[Place]) -> list[Place]:
        return route[: -2 * route[0][0]]


@MISREADINGS.add_form
class StopsAtTheEdge(TornadoRules):
    def travelled(self, route: list[Place]) -> list[Place]:
        return route[: next(at for at, place in enumerate(route) if 0 in place) + 1]


@MISREADINGS.add(
    "rest-never-lost",
    LOST,
    "3/0 0 0/0 0 0/0 0 1",
    N_("The program behaves as if the rest is not counted when it lands off the board."),
)
class RestNeverLost(TornadoRules):
    def drop_rest(self, sand: Sand, place: Place, forward: Place, rest: int) -> int:
        super().drop_rest(sand, place, forward, rest)
        return 0


@MISREADINGS.add(
    "keeps-sand",
    EMPTY,
    "3/0 0 0/0 0 0/0 0 1",
    N_("The program behaves as if the scattered sand also stays in the cell that it came from."),
)
class KeepsSand(TornadoRules):
    """No cell is entered twice, so this alone is harmless. It shows if the answer is what the sum lost."""

    def lift(self, sand: Sand, row: int, column: int) -> int:
        return sand[row][column]

    def answer(self, board: TornadoBoard, sand: Sand, lost: int) -> int:
        return sum(map(sum, board.rows)) - sum(map(sum, sand))


@MISREADINGS.add_form
class KeepsSandAndPassesTheCorner(TornadoRules):
    """It also shows after one move too many, since Python takes column -1 for the last one."""

    def lift(self, sand: Sand, row: int, column: int) -> int:
        return sand[row][column]

    def travelled(self, route: list[Place]) -> list[Place]:
        row, column = route[-1]
        return [*route, (row, column - 1)]
