"""The boards that border programs are judged on. All are within the contest's limits.

A program that misses fences shows it on a board with only one. A program that accepts bad fences shows it
on a board that only just has none. Uniform random boards are seldom either.
"""

from collections.abc import Callable
from functools import cache
from math import dist

from gridcoach.core.grid import Place
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.border import search
from gridcoach.puzzles.border.board import CAPITALS, BorderBoard
from gridcoach.puzzles.border.checker import NO_ANIMAL, Side, regions, walk
from gridcoach.puzzles.border.conflict import only
from gridcoach.puzzles.border.families import populated, scattered

_TRIES_FOR_NO = 5
WRITTEN = (
    # Two animals in each relation; the first and last letters.
    "2/AB/..",
    "2/A./Z.",
    "2/Z./.A",
    "2/.Y/Z.",
    "2/AZ/ZA",
    "2/AB/CD",
    "2/AA/AB",
    "2/BA/AA",
    "2/AB/AA",
    "2/AA/BA",
    "3/AAA/ABA/AAA",  # An animal that is surrounded.
    "3/ABC/ABC/ABC",
    "3/AAA/BBB/CCC",
    # The most species, and the fewest animals.
    "4/KLMN/OPQR/STUV/WXYZ",
    "4/A.../..../..../...B",
    "4/..../.AB./.BA./....",
    # Open ground, where a check that stops spreading too soon lets the ends of a winding region meet.
    "4/..../...B/...S/...N",
    "4/..../..AC/.B../.B..",
    "4/..../...D/...B/..A.",
    # The only fence has 24 sides, the most possible.
    "4/ABBB/AAAB/ACAB/ACAB",
    "4/AAAA/BABA/BBBB/BCBD",
    "4/ABCB/ABBB/ABAB/AAAB",
    "4/BCAA/CCCA/DCAA/CCAF",
    # The only fence makes six regions, the most possible.
    "4/ABCD/BBCC/EBCF/EBCC",
    "4/UVVW/VVVV/XXXX/YXZZ",
    # The only fence comes first or last in a search that tries the four directions in a fixed order.
    "4/AAAA/BBBB/CCCC/DDDD",
    "4/ABCD/ABCD/ABCD/ABCD",
    "4/AAAB/ABBB/AAAB/ACAB",
)


def built(random: SeededRandom) -> list[BorderBoard]:
    """Few are 4 × 4, where a plain search in Python takes up to a second."""
    return [kind(random, size) for size in (3,) * 7 + (4,) * 5 for kind in _KINDS]


def fresh(random: SeededRandom, n: int) -> BorderBoard:
    return random.pick(_KINDS)(random, n)


def _letters(random: SeededRandom, count: int) -> str:
    return CAPITALS[:count] if random.chance(0.5) else "".join(random.shuffled(CAPITALS)[:count])


def _random(random: SeededRandom, n: int) -> BorderBoard:
    return scattered(random, n, _letters(random, random.between(2, 5)), random.pick((0.1, 0.25, 0.4, 0.7)))


def _few(random: SeededRandom, n: int) -> BorderBoard:
    """A few animals near one spot on the coast. The rest is empty, so regions grow large and winding."""
    spot = random.pick([(r, c) for r, c in search.all_colourings(n).cells if {r, c} & {0, n - 1}])
    cells = sorted(
        search.all_colourings(n).cells, key=lambda cell: dist(cell, spot) + 2.5 * random.fraction()
    )
    return populated(
        random,
        n,
        [[cell] for cell in cells[: random.between(3, 5)]],
        _letters(random, random.between(2, 4)),
        1,
    )


def _some_fence(random: SeededRandom, n: int) -> tuple[set[Side], list[list[Place]]]:
    """The sides and regions of a fence that divides the board. Long ones are rare, so they get help."""
    while True:
        tries = [
            search.all_colourings(n).sides(random.pick(_fences(n))) for _try in range(random.pick((1, 1, 8)))
        ]
        sides = max(tries, key=len)
        if len(parts := list(regions(n, sides))) > 1:
            return sides, parts


def _forced(random: SeededRandom, n: int) -> BorderBoard:
    """The regions of one fence, crowded enough to leave few others."""
    _sides, parts = _some_fence(random, n)
    letters = _letters(random, random.pick((len(parts), len(parts), 2)))
    return populated(random, n, parts, letters, random.pick((1, 1, 0.7)))


def _far_apart(random: SeededRandom, n: int) -> BorderBoard:
    """A fence that nearly works: two species stand at the far ends of its largest region."""
    for _try in range(_TRIES_FOR_NO):
        sides, parts = _some_fence(random, n)
        parts.sort(key=len)
        *_nearer, one = walk(n, sides, random.pick(parts.pop()))
        *_nearer, other = walk(n, sides, one)
        board = populated(random, n, [*parts, [one], [other]], _letters(random, len(parts) + 2), 1)
        if not search.valid_fences(board.rows):
            break
    return board


@cache
def _fences(n: int) -> list[int]:
    return [
        colouring for colouring, bit in enumerate(f"{search.all_colourings(n).fences:b}"[::-1]) if bit == "1"
    ]


def _barely_no(random: SeededRandom, n: int) -> BorderBoard:
    """Add animals until there is no fence."""
    while True:
        rows = scattered(random, n, _letters(random, random.between(2, 4)), 1).rows
        kept: list[Place] = []
        for cell in random.shuffled(search.all_colourings(n).cells):
            kept.append(cell)
            if not search.valid_fences(only(rows, kept)):
                return BorderBoard(only(rows, kept))


def _sparse_no(random: SeededRandom, n: int) -> BorderBoard:
    """No animal is spare, so species can meet only by long ways through empty cells."""
    rows = _barely_no(random, n).rows
    kept = {(r, c) for r, c in search.all_colourings(n).cells if rows[r][c] != NO_ANIMAL}
    for cell in random.shuffled(sorted(kept)):
        if not search.valid_fences(only(rows, kept - {cell})):
            kept.remove(cell)
    return BorderBoard(only(rows, kept))


_KINDS: tuple[Callable[[SeededRandom, int], BorderBoard], ...] = (
    _random,
    _few,
    _few,
    _forced,
    _forced,
    _far_apart,
    _barely_no,
    _sparse_no,
)
