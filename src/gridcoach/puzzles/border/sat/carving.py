"""The cheap way to be rid of an island: carve a corridor from it, through empty cells, to its own kind."""

from gridcoach.puzzles.border.sat.grid import EMPTY, Grid, Sides
from gridcoach.puzzles.border.sat.regions import Region, Regions
from gridcoach.puzzles.border.sat.work import Meter

# A ring is a byte with a bit for each of the eight cells round a cell, clockwise from the north, set if that
# cell is on the corridor's side. A flip that touches one arc of the ring extends the corridor, and a flip
# that touches two arcs joins them.
_EXTENDS, _JOINS = 1, 2
_DIAGONALS = 0b10101010


def _count_arcs(ring: int) -> int:
    """The number of runs of set bits, or 0 if a flip in the middle would make a checkerboard."""
    before, after = (ring << 1 | ring >> 7) & 0xFF, (ring >> 1 | ring << 7) & 0xFF
    starts = ring & ~before
    return 0 if starts & ~after & _DIAGONALS else starts.bit_count()


_ARCS = bytes(map(_count_arcs, range(256)))


class Carver:
    def __init__(self, grid: Grid, sides: Sides, meter: Meter) -> None:
        self._grid, self._sides, self._meter = grid, sides, meter
        self._regions = Regions(grid, sides, meter)
        width = grid.width
        around = (-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1)
        self._ring_bit = {step: 1 << place for place, step in enumerate(around)}

    def join_islands(self) -> None:
        """Carve what can be carved, small islands first. No corridor mixes species or makes an island."""
        queue = sorted(self._regions.islands, key=lambda island: len(island.cells))
        waiting = set(queue)
        for island in queue:
            waiting.remove(island)
            if island.is_island and (union := self._join(island)) and union not in waiting:
                queue.append(union)
                waiting.add(union)

    def _join(self, island: Region) -> Region | None:
        """Search breadth first for the shortest corridor, and carve it."""
        content, steps, sides, region_of = self._grid.content, self._grid.steps, self._sides, self._regions.of
        ring_bit = self._ring_bit
        queue = [cell for cell in island.cells if region_of[cell] is island]
        side = sides[queue[0]]
        source = {cell: cell for cell in queue}
        union = None
        for tip in queue:
            for step in steps:
                cell = tip + step
                if sides[cell] == side or content[cell] != EMPTY or cell in source:
                    continue
                arcs = _ARCS[self._ring(cell, side) | ring_bit[-step] | ring_bit.get(source[tip] - cell, 0)]
                if arcs == _EXTENDS:
                    source[cell] = tip
                    queue.append(cell)
                elif arcs == _JOINS and (partner := self._partner(island, cell, side)):
                    corridor = [cell, tip]
                    while sides[corridor[-1]] != side:
                        corridor.append(source[corridor[-1]])
                    if self._carve(island, corridor[-2::-1], side):
                        self._meter.charge(3 * len(source))
                        return self._regions.merge(island, partner)
        self._meter.charge(3 * len(source))
        return union

    def _ring(self, cell: int, side: int) -> int:
        sides, above, below = self._sides, cell - self._grid.width, cell + self._grid.width
        ring = (
            sides[above]
            | sides[above + 1] << 1
            | sides[cell + 1] << 2
            | sides[below + 1] << 3
            | sides[below] << 4
            | sides[below - 1] << 5
            | sides[cell - 1] << 6
            | sides[above - 1] << 7
        )
        return ring if side else ring ^ 0xFF

    def _partner(self, island: Region, cell: int, side: int) -> Region | None:
        """The one other region that flipping `cell` would join to the island, if they may be joined."""
        neighbours = (cell + step for step in self._grid.steps)
        touched = {self._regions.of[other] for other in neighbours if self._sides[other] == side} - {island}
        if len(touched) == 1 and island.may_join(partner := touched.pop()):
            return partner
        return None

    def _carve(self, island: Region, corridor: list[int], side: int) -> bool:
        """Flip the corridor, unless it brushes against itself: the search looks back only two cells."""
        for done, cell in enumerate(corridor):
            if _ARCS[self._ring(cell, side)] != (_JOINS if cell == corridor[-1] else _EXTENDS):
                for flipped in corridor[:done]:
                    self._sides[flipped] = 1 - side
                return False
            self._sides[cell] = side
        for cell in corridor:
            self._regions.of[cell] = island
        island.cells += corridor
        return True
