"""The ways in which learners misread seats.

Columns before rows, or the largest row or column, only mirrors the room, and so never changes the score.
"""

from collections.abc import Mapping

from gridcoach.core.grid import Cells, Place
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.seats.clauses import FREE_SEATS, SCORE, SIT
from gridcoach.puzzles.seats.rules import Likes, SeatsRules

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "best-starts-at-zero",
    SIT,
    "3/1 2 3 4 5/2 1 3 4 5/3 1 2 4 5/4 1 2 3 5/5 1 2 3 4/6 1 2 3 9/7 1 2 3 4/8 1 2 3 4/9 1 2 3 4",
    N_("The program behaves as if a seat with no liked pupil and no free seat beside it is never chosen."),
)
class LeftStanding(SeatsRules):
    """The pupil goes wherever the variables for the best seat pointed at first: here, outside the room."""

    def default_seat(self, last: Place | None, size: int) -> Place | None:
        return None

    def choose(self, counts: Mapping[Place, tuple[int, int]], last: Place | None, size: int) -> Place | None:
        if max(counts.values()) == (0, 0):
            return self.default_seat(last, size)
        return super().choose(counts, last, size)


@MISREADINGS.add_form
class TakesTheFirstSeat(LeftStanding):
    def default_seat(self, last: Place | None, size: int) -> Place | None:
        return 0, 0


@MISREADINGS.add_form
class TakesTheLastSeat(LeftStanding):
    """That is where (-1, -1) leads in Python."""

    def default_seat(self, last: Place | None, size: int) -> Place | None:
        return size - 1, size - 1


@MISREADINGS.add_form
class TakesThePreviousSeat(LeftStanding):
    def default_seat(self, last: Place | None, size: int) -> Place | None:
        return last


@MISREADINGS.add(
    "free-seats-ignored",
    FREE_SEATS,
    "3/1 2 3 4 5/2 1 3 4 5/3 1 2 4 5/4 1 2 3 5/5 1 2 3 4/6 1 2 3 4/7 1 2 3 4/8 1 2 3 4/9 1 2 3 4",
    N_("The program behaves as if the free seats beside a seat do not count."),
)
class FreeSeatsIgnored(SeatsRules):
    def free_count(self, beside: list[int]) -> int:
        return 0


@MISREADINGS.add(
    "walls-are-free",
    FREE_SEATS,
    "3/1 2 3 4 5/2 1 3 4 5/3 1 2 4 5/4 1 2 3 5/5 1 2 3 4/6 1 2 3 4/7 1 2 3 4/8 1 2 3 4/9 1 2 3 4",
    N_("The program behaves as if a wall counts as a free seat."),
)
class WallsAreFree(SeatsRules):
    def free_count(self, beside: list[int]) -> int:
        return super().free_count(beside) + 4 - len(beside)


@MISREADINGS.add(
    "scores-on-sitting",
    SCORE,
    "3/1 2 3 4 5/2 1 3 4 5/3 1 2 4 5/4 1 2 3 5/5 1 2 3 4/6 1 2 3 4/7 1 2 3 4/8 1 2 3 4/9 1 2 3 4",
    N_("The program behaves as if each pupil is scored on sitting down, before the later ones have come."),
)
class ScoresOnSitting(SeatsRules):
    def liked_neighbours(self, room: Cells, likes: Likes) -> list[int]:
        turn = {pupil: number for number, pupil in enumerate(likes)}
        earlier = {
            pupil: [each for each in liked if turn[each] < turn[pupil]] for pupil, liked in likes.items()
        }
        return super().liked_neighbours(room, earlier)


@MISREADINGS.add(
    "scores-by-line",
    SCORE,
    "3/1 2 3 4 5/4 1 2 3 5/9 1 2 3 4/3 1 2 4 5/6 1 2 3 4/2 1 3 4 5/5 1 2 3 4/8 1 2 3 4/7 1 2 3 4",
    N_("The program behaves as if pupil k is scored by the likes of whoever sat down k-th."),
)
class ScoresByLine(SeatsRules):
    def liked_neighbours(self, room: Cells, likes: Likes) -> list[int]:
        lines = list(likes.values())
        return super().liked_neighbours(room, {pupil: lines[pupil - 1] for pupil in likes})
