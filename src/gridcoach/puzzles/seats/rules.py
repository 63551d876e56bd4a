"""The board and the rules of seats, one small method for each clause."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt

from gridcoach.core.grid import Cells, Grid, Place, as_text, neighbours, places
from gridcoach.core.i18n import N_
from gridcoach.core.scene import Overlay
from gridcoach.core.step import END, START, PlainRules, Step
from gridcoach.core.values import Board

FREE, LIKES = 0, 4
POINTS = (0, 1, 10, 100, 1000)
"""By the number of liked neighbours."""

Likes = Mapping[int, Sequence[int]]
"""Whom each pupil likes, in the order in which the pupils sit down."""


@dataclass(frozen=True)
class SeatsBoard(Board):
    """Each row is a pupil and the four whom they like. The room starts empty, so the input has no cells."""

    puzzle = "seats"
    rows: Grid

    @property
    def size(self) -> int:
        return isqrt(len(self.rows))

    def __str__(self) -> str:
        return as_text((self.size,), *self.rows)


@cache
def seats_beside(size: int) -> Mapping[Place, Sequence[Place]]:
    room = [[FREE] * size] * size
    return {seat: neighbours(room, seat) for seat, _pupil in places(room)}


def liked_beside(room: Cells, seat: Place, liked: Sequence[int]) -> int:
    return sum(room[r][c] in liked for r, c in seats_beside(len(room))[seat])


class SeatsRules(PlainRules[SeatsBoard]):
    def free_count(self, beside: list[int]) -> int:
        return beside.count(FREE)

    def counts(self, room: Cells, liked: Sequence[int]) -> dict[Place, tuple[int, int]]:
        """For each free seat in reading order, the liked pupils and the free seats beside it."""
        counts, friends = {}, set(liked)
        for seat, others in seats_beside(len(room)).items():
            if room[seat[0]][seat[1]] == FREE:
                beside = [room[r][c] for r, c in others]
                counts[seat] = len(friends.intersection(beside)), self.free_count(beside)
        return counts

    def choose(self, counts: Mapping[Place, tuple[int, int]], last: Place | None, size: int) -> Place | None:
        """Of equal seats, `max` keeps the first. Only misread rules use `last`, or give no seat."""
        return max(counts, key=counts.__getitem__)

    def liked_neighbours(self, room: Cells, likes: Likes) -> list[int]:
        """The count by which each pupil is scored."""
        return [liked_beside(room, seat, likes[pupil]) for seat, pupil in places(room) if pupil != FREE]

    def play(self, board: SeatsBoard) -> Iterator[Step]:
        yield Step(START, room := [[FREE] * board.size for _row in range(board.size)])
        likes, seat = {row[0]: row[1:] for row in board.rows}, None
        for pupil, liked in likes.items():
            if seat := self.choose(self.counts(room, liked), seat, board.size):
                room[seat[0]][seat[1]] = pupil
            note = N_("Pupil {pupil} likes {liked}, and sits at {seat}.")
            marks = [Overlay("outline", [seat] if seat else [], N_("the seat taken"))]
            yield Step("sit", room, note, {"pupil": pupil, "liked": liked, "seat": seat}, marks)
        counts = self.liked_neighbours(room, likes)
        facts = {
            "total": sum(POINTS[count] for count in counts),
            "pupils": [*map(counts.count, range(LIKES + 1))],
        }
        yield Step(END, room, N_("Everyone is seated, and the points add up to {total}."), facts)
