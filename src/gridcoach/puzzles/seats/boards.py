"""The boards of `gen`, and those that seats programs are judged on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gridcoach.core.grid import places
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.seats.rules import LIKES, SeatsBoard, SeatsRules, seats_beside


def filled_up(pupil: int, liked: Iterable[int], others: Iterable[int]) -> tuple[int, ...]:
    """A pupil's row, with as many of `others` as it takes to like four."""
    row = [pupil]
    for each in chain(liked, others):
        if each not in row:
            row.append(each)
        if len(row) > LIKES:
            break
    return tuple(row)


def _drawn(random: SeededRandom, pupils: Sequence[int]) -> Iterator[int]:
    while True:
        yield random.pick(pupils)


def _shuffled_class(random: SeededRandom, size: int) -> list[int]:
    return random.shuffled(range(1, size * size + 1))


def scattered(random: SeededRandom, size: int = 3) -> SeatsBoard:
    """A seed's board is a promise, so no draw here may ever change."""
    order = _shuffled_class(random, size)
    return SeatsBoard(tuple(filled_up(pupil, [], _drawn(random, order)) for pupil in order))


def cliques(random: SeededRandom, size: int) -> SeatsBoard:
    """Pupils like those who sit down at about the same time, so seats often have several liked neighbours."""
    order, reach = _shuffled_class(random, size), random.between(LIKES, LIKES + size)
    near = (order[max(0, at - reach) : at + reach + 1] for at in range(len(order)))
    return SeatsBoard(tuple(filled_up(pupil, [], _drawn(random, next(near))) for pupil in order))


def favourites(random: SeededRandom, size: int) -> SeatsBoard:
    """All like the same few, so most choices fall to the tie-breaks, and many seats count 0 twice."""
    order, count = _shuffled_class(random, size), random.between(LIKES + 1, LIKES + size)
    few = random.pick((order[:count], order[-count:], random.shuffled(order)[:count]))
    return SeatsBoard(tuple(filled_up(pupil, [], _drawn(random, few)) for pupil in order))


def befriended(board: SeatsBoard, random: SeededRandom, share: float) -> SeatsBoard:
    """Pupils like this share of those who end up beside them, and otherwise those who come last.

    A share of 1 leaves nearly everyone in the same seat, which gives the high scores that chance never does.
    """
    *_earlier, last = SeatsRules().play(board)
    room, latecomers = last.cells, [row[0] for row in reversed(board.rows)]
    beside = {pupil: [room[r][c] for r, c in seats_beside(board.size)[seat]] for seat, pupil in places(room)}
    return SeatsBoard(
        tuple(
            filled_up(
                pupil, [each for each in random.shuffled(beside[pupil]) if random.chance(share)], latecomers
            )
            for pupil in reversed(latecomers)
        )
    )


def neighbourly(random: SeededRandom, size: int) -> SeatsBoard:
    return befriended(scattered(random, size), random, random.pick((0.5, 0.8, 1)))


KINDS = (scattered, cliques, favourites, neighbourly)


def varied(random: SeededRandom, size: int) -> SeatsBoard:
    return random.pick(KINDS)(random, size)


def chosen(random: SeededRandom) -> Iterator[SeatsBoard]:
    for size, copies in ((3, 6), (4, 5), (5, 3), (6, 2), (7, 1), (8, 1)):
        yield from (kind(random, size) for kind in KINDS for _copy in range(copies))
    yield from (KINDS[size % len(KINDS)](random, size) for size in (9, 10, 11, 12, 13, 16, 17))
    yield from (kind(random, 20) for kind in (scattered, cliques, favourites))
    # The highest score, and then the most pupils who choose with nobody to sit beside.
    yield befriended(scattered(random, 20), random, 1)
    for size in (3, 4, 5, 20):
        order = range(1, size * size + 1)
        yield SeatsBoard(tuple(filled_up(pupil, [], reversed(order)) for pupil in order))
