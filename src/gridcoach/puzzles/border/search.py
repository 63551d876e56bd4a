"""The engine for contest sizes: try every fence at once, one bit for each.

A fence splits the cells into two shores: those on the side of the sea above and to the right, and the rest.
Number each such colouring by the bits of its cells. A set of colourings is then one integer of 2^(N²) bits,
8 KB for N = 4, and `&` and `|` ask a question of all of them together.
"""

from functools import cache
from itertools import combinations

from gridcoach.core.grid import Place
from gridcoach.puzzles.border.board import Fence
from gridcoach.puzzles.border.checker import NO_ANIMAL, Side, follow, side_between

Colourings = int
Link = tuple[Place, Place, Colourings]


class AllColourings:
    """What is known of every colouring of an N × N board, whatever animals it holds."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.cells = [(r, c) for r in range(n) for c in range(n)]
        self.all = (1 << (1 << n * n)) - 1
        self.shore = {
            (r, c): self.all if r < 0 or c == n else 0 for r in range(-1, n + 1) for c in range(-1, n + 1)
        }
        pattern = self.all
        for index in reversed(range(n * n)):
            pattern ^= pattern >> (1 << index)
            self.shore[self.cells[index]] = pattern
        pairs = [
            pair
            for i in range(n)
            for j in range(n + 1)
            for pair in (((i, j - 1), (i, j)), ((j - 1, i), (j, i)))
        ]
        self.fenced = {side_between(a, b): self.shore[a] ^ self.shore[b] for a, b in pairs}
        self.open = [
            (a, b, self.all ^ self.fenced[side_between(a, b)]) for a, b in pairs if min(a) >= 0 and max(b) < n
        ]
        self.trails = self._trails()
        self.fences = self.trails & ~self._touching()
        self._reach: dict[Place, dict[Place, Colourings]] = {}

    def _trails(self) -> Colourings:
        """Where every side connects to the top left corner, so that there is no stray loop."""
        reached = spread((0, 0), self.all, [(a, b, fenced) for (a, b), fenced in self.fenced.items()])
        stray = 0
        for (corner, _other), fenced in self.fenced.items():
            stray |= fenced ^ (fenced & reached[corner])
        return self.all ^ stray

    def _touching(self) -> Colourings:
        """Where three sides, and so four, meet at a corner."""
        found = 0
        for r in range(1, self.n):
            for c in range(1, self.n):
                at = r, c
                found |= (
                    self.fenced[(r - 1, c), at] & self.fenced[(r, c - 1), at] & self.fenced[at, (r, c + 1)]
                )
        return found

    def together(self, a: Place, b: Place) -> Colourings:
        """Where two cells are in one region."""
        if a not in self._reach:
            self._reach[a] = spread(a, self.all, self.open)
        return self._reach[a][b]

    def sides(self, colouring: int) -> set[Side]:
        return {side for side, fenced in self.fenced.items() if fenced >> colouring & 1}

    def first_sides(self, colourings: Colourings) -> set[Side]:
        """The sides of one colouring of the set: the same one every time."""
        return self.sides(colourings.bit_length() - 1)


def spread(start: Place, everywhere: Colourings, links: list[Link]) -> dict[Place, Colourings]:
    """For each place, the colourings in which links lead to it from `start`."""
    reached = {place: 0 for link in links for place in link[:2]} | {start: everywhere}
    before = None
    while reached != before:
        before = dict(reached)
        for a, b, usable in links + links[::-1]:
            crossing = (reached[a] | reached[b]) & usable
            reached[a] |= crossing
            reached[b] |= crossing
    return reached


@cache
def all_colourings(n: int) -> AllColourings:
    return AllColourings(n)


def animal_pairs(rows: tuple[str, ...], alike: bool) -> list[tuple[Place, Place]]:
    """Each pair of animals of one species, or of two. The rarer comes first, so few regions are spread."""
    text = "".join(rows)
    animals = sorted(
        (text.count(cell), divmod(at, len(rows)), cell) for at, cell in enumerate(text) if cell != NO_ANIMAL
    )
    return [(a[1], b[1]) for a, b in combinations(animals, 2) if (a[2] == b[2]) == alike]


def valid_fences(rows: tuple[str, ...]) -> Colourings:
    known = all_colourings(len(rows))
    meeting = 0
    for a, b in animal_pairs(rows, alike=False):
        meeting |= known.together(a, b)
    return known.fences ^ (known.fences & meeting)


def find_fence(rows: tuple[str, ...]) -> Fence | None:
    valid = valid_fences(rows)
    return tuple(follow(all_colourings(len(rows)).first_sides(valid), (0, 0))) if valid else None
