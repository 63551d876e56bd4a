"""The board and the rules of baby-shark, one small method for each clause."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from gridcoach.core.grid import Cells, Grid, Place, as_text, neighbours, places
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

WATER, LARGEST_FISH, SHARK = 0, 6, 9
FIRST_SIZE = 2

Route = tuple[Place, ...]
"""The cells that the shark swims through, from where it is to where it goes."""

_UP_LEFT_RIGHT_DOWN = ((-1, 0), (0, -1), (0, 1), (1, 0))


@dataclass(frozen=True)
class BabySharkBoard(Board):
    puzzle = "baby-shark"
    rows: Grid

    def __str__(self) -> str:
        return as_text((self.size,), *self.rows)


class BabySharkRules(PlainRules[BabySharkBoard]):
    def passes(self, fish: int, size: int) -> bool:
        return fish <= size

    def eats(self, fish: int, size: int) -> bool:
        return WATER < fish < size

    def visited_at_first(self, by_last_search: set[Place]) -> set[Place]:
        return set()

    def search(self, sea: Cells, shark: Place, size: int, visited: set[Place]) -> Iterator[Route]:
        """A shortest route to each other cell in reach, the nearest first."""
        routes: list[Route] = [(shark,)]
        visited.add(shark)
        for route in routes:
            for r, c in neighbours(sea, route[-1], _UP_LEFT_RIGHT_DOWN):
                if (r, c) not in visited and self.passes(sea[r][c], size):
                    visited.add((r, c))
                    routes.append((*route, (r, c)))
                    yield routes[-1]

    def prey(self, sea: Cells, shark: Place, size: int, visited: set[Place]) -> Iterator[Route]:
        routes = self.search(sea, shark, size, visited)
        return (route for route in routes if self.eats(sea[route[-1][0]][route[-1][1]], size))

    def nearest(self, prey: Iterator[Route]) -> list[Route]:
        return next((list(tied) for _length, tied in groupby(prey, len)), [])

    def rank(self, row: int, column: int) -> tuple[int, ...]:
        """Of the nearest prey, the lowest is eaten."""
        return row, column

    def left_at_start(self) -> int:
        return WATER

    def grown(self, size: int, meals: int) -> tuple[int, int]:
        return (size + 1, 0) if meals == size else (size, meals)

    def play(self, board: BabySharkBoard) -> Iterator[Step]:
        yield Step(START, sea := [list(row) for row in board.rows])
        shark = next(place for place, value in places(sea) if value == SHARK)
        size, meals, time = FIRST_SIZE, 0, 0
        visited: set[Place] = set()
        while nearest := self.nearest(self.prey(sea, shark, size, visited := self.visited_at_first(visited))):
            route = min(nearest, key=lambda route: self.rank(*route[-1]))
            (r, c), distance = route[-1], len(route) - 1
            marks = [
                Overlay("path", route, N_("the shark's route")),
                Overlay("outline", [(r, c)], N_("the fish that it goes for")),
            ]
            note = N_("At size {size}, the shark goes for the fish at {prey}, at distance {distance}.")
            facts = {"shark": shark, "size": size, "prey": (r, c), "distance": distance}
            yield Step("choose", sea, note, facts, marks)

            sea[shark[0]][shark[1]] = WATER if time else self.left_at_start()
            sea[r][c], shark, time = SHARK, (r, c), time + distance
            yield Step("eat", sea, N_("The shark eats it, and the time is now {time}."), {"time": time})

            size, meals = self.grown(size, meals + 1)
            note = (
                N_("It has size {size} and a meal count of {meals}.")
                if meals
                else N_("It grows to size {size}, and its meal count goes back to 0.")
            )
            yield Step("grow", sea, note, {"size": size, "meals": meals})
        note = N_("At size {size}, the shark can reach no smaller fish. The time is {time}.")
        yield Step(END, sea, note, {"size": size, "time": time})
