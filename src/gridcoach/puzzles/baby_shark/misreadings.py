"""The ways in which learners misread baby-shark."""

from collections.abc import Iterator

from gridcoach.core.grid import Cells, Place
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.baby_shark.clauses import COLUMN, GROW, NEAREST, PREY, ROW, START, SWIM
from gridcoach.puzzles.baby_shark.rules import SHARK, WATER, BabySharkRules, Route

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "blocked-by-own-size",
    SWIM,
    "2/9 2/2 1",
    N_("The program behaves as if the shark cannot pass a fish of its own size."),
)
class BlockedByOwnSize(BabySharkRules):
    def passes(self, fish: int, size: int) -> bool:
        return fish != size and super().passes(fish, size)


@MISREADINGS.add(
    "through-larger",
    SWIM,
    "3/0 0 1/3 0 0/9 3 0",
    N_("The program behaves as if the shark can pass larger fish."),
)
class ThroughLarger(BabySharkRules):
    def passes(self, fish: int, size: int) -> bool:
        return fish > size or super().passes(fish, size)


@MISREADINGS.add(
    "stale-visited",
    SWIM,
    "2/0 1/9 1",
    N_("The program behaves as if cells stay visited from one search to the next."),
)
class StaleVisited(BabySharkRules):
    def visited_at_first(self, by_last_search: set[Place]) -> set[Place]:
        return by_last_search

    def search(self, sea: Cells, shark: Place, size: int, visited: set[Place]) -> Iterator[Route]:
        """It visits all that it can reach before it chooses."""
        return iter(list(super().search(sea, shark, size, visited)))


@MISREADINGS.add(
    "nine-stays",
    START,
    "3/0 0 1/0 0 9/0 0 1",
    N_("The program behaves as if the 9 stays on the board as a fish."),
)
class NineStays(BabySharkRules):
    def left_at_start(self) -> int:
        return SHARK


@MISREADINGS.add_form
class NineStaysButLetsPass(NineStays):
    """It shows only when the shark reaches size 10, and eats the 9."""

    def passes(self, fish: int, size: int) -> bool:
        return fish == SHARK or super().passes(fish, size)


@MISREADINGS.add(
    "eats-own-size",
    PREY,
    "2/0 0/2 9",
    N_("The program behaves as if the shark can eat a fish of its own size."),
)
class EatsOwnSize(BabySharkRules):
    def eats(self, fish: int, size: int) -> bool:
        return WATER < fish <= size


@MISREADINGS.add(
    "distance-ignored",
    NEAREST,
    "2/9 1/1 1",
    N_("The program behaves as if fish are chosen by row and column, however far away they are."),
)
class DistanceIgnored(BabySharkRules):
    def nearest(self, prey: Iterator[Route]) -> list[Route]:
        return list(prey)


@MISREADINGS.add(
    "first-found",
    ROW,
    "4/0 9 0 1/1 0 0 0/0 0 0 0/1 0 0 0",
    N_("The program behaves as if the first fish found by a search up, left, right and down is eaten."),
)
class FirstFound(BabySharkRules):
    def rank(self, row: int, column: int) -> tuple[int, ...]:
        return ()


@MISREADINGS.add(
    "tie-column-first",
    ROW,
    "3/0 1 0/1 0 0/2 0 9",
    N_("The program behaves as if equally near fish are compared by column before row."),
)
class TieColumnFirst(BabySharkRules):
    def rank(self, row: int, column: int) -> tuple[int, ...]:
        return super().rank(row, column)[::-1]


@MISREADINGS.add(
    "tie-rightmost",
    COLUMN,
    "3/1 0 1/0 0 2/9 1 0",
    N_("The program behaves as if the rightmost of equally near fish in a row is eaten."),
)
class TieRightmost(BabySharkRules):
    def rank(self, row: int, column: int) -> tuple[int, ...]:
        return super().rank(row, -column)


@MISREADINGS.add(
    "meals-not-reset",
    GROW,
    "3/1 1 3/9 1 0/0 0 0",
    N_("The program behaves as if the meal count is not reset when the shark grows."),
)
class MealsNotReset(BabySharkRules):
    def grown(self, size: int, meals: int) -> tuple[int, int]:
        return size + (meals == size), meals
