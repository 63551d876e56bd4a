"""The board as the searches see it: a flat array of cells inside a rim of sea.

A fence is the line between two sides. The sea above and to the right is on side 1, and the sea to the left
and below is on side 0. A colouring of the land by sides shows a fence exactly if no 2 × 2 block is a
checkerboard, where the line would touch itself, and no component is an island, cut off from the sea of its
own side, round which the line would make a separate loop.

A corner has the number of the cell to its south-east.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil

from gridcoach.puzzles.border.board import Fence

Sides = bytearray

# What a cell holds, if not an animal. Species are numbered from 0.
EMPTY = -1
SEA = -2


@dataclass(frozen=True)
class Box:
    """A rectangle of cells, by its first and last row and column. The rim counts as row and column 0."""

    top: int
    left: int
    bottom: int
    right: int

    def widened(self, margin: int) -> "Box":
        return Box(self.top - margin, self.left - margin, self.bottom + margin, self.right + margin)

    def tiles(self, width: int) -> list["Box"]:
        """Near equal parts, in reading order, none of them wider or taller than `width`."""
        rows, columns = _cuts(self.top, self.bottom + 1, width), _cuts(self.left, self.right + 1, width)
        return [
            Box(top, left, below - 1, beyond - 1)
            for (top, below), (left, beyond) in product(pairwise(rows), pairwise(columns))
        ]


def _cuts(start: int, stop: int, width: int) -> list[int]:
    parts = ceil((stop - start) / width)
    return [start + (stop - start) * part // parts for part in range(parts + 1)]


class Terrain:
    def __init__(self, rows: Sequence[str]) -> None:
        self.size = len(rows)
        self.width = width = self.size + 2
        # From a cell to its neighbours, clockwise from the north: all eight, and the four that share a side.
        self.ring = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
        self.steps = self.ring[::2]
        self.first_corner, self.last_corner = width + 1, width * width - 1

        letters = sorted(set("".join(rows)) - {"."})
        self.species_count = len(letters)
        meaning = {".": EMPTY} | {letter: species for species, letter in enumerate(letters)}
        self.content = [SEA] * width
        for row in rows:
            self.content += (SEA, *map(meaning.__getitem__, row), SEA)
        self.content += [SEA] * width
        self.whole = Box(1, 1, self.size, self.size)
        self.land = self.cells(self.whole)

    def cells(self, box: Box) -> list[int]:
        """The land in a box, in reading order."""
        rows = range(max(1, box.top), min(self.size, box.bottom) + 1)
        columns = range(max(1, box.left), min(self.size, box.right) + 1)
        return [row * self.width + column for row in rows for column in columns]

    def box_round(self, cells: Iterable[int], margin: int) -> Box:
        """The smallest box that holds all the land within `margin` of the cells."""
        rows, columns = zip(*(divmod(cell, self.width) for cell in cells), strict=True)
        top, left = max(1, min(rows) - margin), max(1, min(columns) - margin)
        return Box(top, left, min(self.size, max(rows) + margin), min(self.size, max(columns) + margin))

    def surroundings(self, cells: Iterable[int]) -> list[int]:
        """The other cells, land or sea, that share a corner with one of `cells`."""
        inside = set(cells)
        widened = {cell + step for cell in inside for step in (-1, 0, 1)}
        return sorted({cell + step for cell in widened for step in (-self.width, 0, self.width)} - inside)

    def corners(self, cells: Iterable[int]) -> list[int]:
        steps = (0, 1, self.width, self.width + 1)
        return sorted({cell + step for cell in cells for step in steps})

    def sea_side(self, cell: int) -> int:
        return int(cell < self.width or cell % self.width == self.width - 1)

    def blank_sides(self) -> Sides:
        """The colouring with all the land on side 0, whose fence follows the north and east coasts."""
        return bytearray(b"\1" * self.width + (b"\0" * (self.width - 1) + b"\1") * (self.width - 1))

    def heading(self, sides: Sides, corner: int) -> int:
        """The step by which the line through `corner` leaves it, keeping side 1 on its left."""
        width = self.width
        if sides[corner]:
            if not sides[corner - 1]:
                return width
        elif sides[corner - width]:
            return 1
        return -width if sides[corner - width - 1] else -1

    def fence(self, sides: Sides) -> Fence:
        corners = [self.first_corner]
        while corners[-1] != self.last_corner:
            corners.append(corners[-1] + self.heading(sides, corners[-1]))
        return tuple(divmod(corner - self.first_corner, self.width) for corner in corners)


def path_to(source: Mapping[int, int], end: int) -> list[int]:
    """The path by which a search reached `end`, from a starting cell, which is its own source."""
    path = [end]
    while source[path[-1]] != path[-1]:
        path.append(source[path[-1]])
    return path[::-1]
