"""The ways in which learners misread rain."""

from gridcoach.core.grid import Place, neighbours
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.rain.clauses import CLOUDS, DIAGONALS, MOVE, WET, WRAP
from gridcoach.puzzles.rain.rules import RainRules, Water

MISREADINGS = Misreadings()

_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@MISREADINGS.add(
    "starts-at-the-top",
    MOVE,
    "3 1/0 0 0/0 0 0/0 0 0/2 2",
    N_("The program behaves as if the first clouds are at the top left, not the bottom left."),
)
class StartsAtTheTop(RainRules):
    def first_clouds(self, size: int) -> list[Place]:
        return [(r - size + 2, c) for r, c in super().first_clouds(size)]


@MISREADINGS.add(
    "negative-remainder",
    WRAP,
    "2 1/0 0/0 0/1 1",
    N_(
        "The program behaves as if clouds can go astray past the top or left edge. "
        "In C, C++ and Java, % keeps a negative number negative."
    ),
)
class NegativeRemainder(RainRules):
    """A cloud at a negative place rains on no cell of the board."""

    def wrapped(self, at: int, size: int) -> int:
        return at % size if at >= 0 else -(-at % size)

    def moved(self, clouds: list[Place], down: int, right: int, size: int) -> list[Place]:
        moved = [(self.wrapped(r + down, size), self.wrapped(c + right, size)) for r, c in clouds]
        return [place for place in moved if min(place) >= 0]


@MISREADINGS.add_form
class AddsSizeOnce(NegativeRemainder):
    def wrapped(self, at: int, size: int) -> int:
        return super().wrapped(at + size, size)


@MISREADINGS.add_form
class DropsTheSign(NegativeRemainder):
    def wrapped(self, at: int, size: int) -> int:
        return abs(at) % size


@MISREADINGS.add(
    "diagonals-wrap",
    DIAGONALS,
    "2 1/0 0/0 0/1 1",
    N_("The program behaves as if diagonal neighbours wrap round the edges, as clouds do."),
)
class DiagonalsWrap(RainRules):
    def bordered(self, water: Water) -> Water:
        return [[row[-1], *row, row[0]] for row in (water[-1], *water, water[0])]


@MISREADINGS.add_form
class NegativeDiagonalsWrap(RainRules):
    """Python takes the index -1 for the last one."""

    def bordered(self, water: Water) -> Water:
        return [[row[-1], *row, 0] for row in (water[-1], *water, [0] * len(water))]


@MISREADINGS.add(
    "one-loop",
    DIAGONALS,
    "2 1/0 0/0 0/1 1",
    N_("The program behaves as if a wet cell counts its diagonals before the other clouds have rained."),
)
class OneLoop(RainRules):
    def in_order(self, wet: list[Place]) -> list[Place]:
        return wet

    def gains(self, water: Water, wet: list[Place]) -> list[int]:
        turn = {place: at for at, place in enumerate(self.in_order(wet))}

        def still_empty(place: Place) -> int:
            near = neighbours(water, place, _DIAGONALS)
            return sum(water[r][c] == 1 and turn.get((r, c), -1) > turn[place] for r, c in near)

        return [gain - still_empty(place) for place, gain in zip(wet, super().gains(water, wet), strict=True)]


@MISREADINGS.add_form
class OneLoopFromTheUpperClouds(OneLoop):
    def first_clouds(self, size: int) -> list[Place]:
        return sorted(super().first_clouds(size))


@MISREADINGS.add_form
class OneLoopOverTheBoard(OneLoop):
    def in_order(self, wet: list[Place]) -> list[Place]:
        return sorted(wet)


@MISREADINGS.add(
    "more-than-two",
    CLOUDS,
    "2 2/0 0/0 0/1 1/1 1",
    N_("The program behaves as if a cell that holds exactly 2 makes no cloud."),
)
class MoreThanTwo(RainRules):
    def least_for_a_cloud(self) -> int:
        return 3


@MISREADINGS.add(
    "no-last-clouds",
    CLOUDS,
    "3 1/0 0 0/0 0 0/0 2 0/1 1",
    N_("The program behaves as if no clouds form after the last command."),
)
class NoLastClouds(RainRules):
    def new_clouds(self, water: Water, barred: set[Place], is_last: bool) -> list[Place]:
        return [] if is_last else super().new_clouds(water, barred, is_last)


@MISREADINGS.add(
    "wet-makes-clouds",
    WET,
    "2 1/0 0/0 0/1 1",
    N_("The program behaves as if wet cells make clouds too."),
)
class WetMakesClouds(RainRules):
    def barred(self, wet: list[Place], barred_before: set[Place]) -> set[Place]:
        return set()


@MISREADINGS.add(
    "stays-wet",
    WET,
    "2 2/0 0/0 0/1 1/1 1",
    N_("The program behaves as if a cell that was once wet never makes a cloud again."),
)
class StaysWet(RainRules):
    def barred(self, wet: list[Place], barred_before: set[Place]) -> set[Place]:
        return {*wet, *barred_before}
