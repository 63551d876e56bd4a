"""Cheap ways to be rid of an island: sink it, or carve a corridor to its own kind, past all strangers."""

from collections.abc import Iterator

from gridcoach.puzzles.border.sat.components import Component, Components
from gridcoach.puzzles.border.sat.terrain import EMPTY, Terrain, path_to
from gridcoach.puzzles.border.sat.work import Meter

# A ring is a byte with a bit for each of the eight cells round a cell, clockwise from the north, set if that
# cell is on the corridor's side. To flip a cell whose ring has one arc extends the corridor, and to flip one
# whose ring has two arcs joins them.
_EXTENDS, _JOINS = 1, 2
_DIAGONALS = 0b10101010


def _count_arcs(ring: int) -> int:
    """The number of runs of set bits, or 0 if a flip in the middle would make a checkerboard."""
    before, after = (ring << 1 | ring >> 7) & 0xFF, (ring >> 1 | ring << 7) & 0xFF
    starts = ring & ~before
    return 0 if starts & ~after & _DIAGONALS else starts.bit_count()


_ARCS = bytes(map(_count_arcs, range(256)))


class Carver:
    """Changes `components.sides` in place, and uses `components` up: find them afresh afterwards."""

    def __init__(self, terrain: Terrain, components: Components, meter: Meter) -> None:
        self._terrain, self._components, self._sides, self._meter = (
            terrain,
            components,
            components.sides,
            meter,
        )
        self._ring_bit = {step: 1 << place for place, step in enumerate(terrain.ring)}

    def join_islands(self) -> None:
        """Carve what can be carved. Large islands go first, as they are the hardest to mend if walled in."""
        queue = list(self._components.islands)
        waiting = set(queue)
        for island in queue:
            waiting.remove(island)
            if island.is_island and (union := self._join(island)) and union not in waiting:
                queue.append(union)
                waiting.add(union)

    def _join(self, island: Component) -> Component | None:
        """Sink the island, or else carve the shortest corridor. Return the component that results."""
        cells = [cell for cell in island.cells if self._components.of[cell] is island]
        side = self._sides[cells[0]]
        if host := self._host(island, cells):
            for cell in cells:
                self._sides[cell] = 1 - side
            return self._components.merge(island, host)
        for corridor, partner in self._corridors(island, cells, side):
            if self._carve(corridor, side):
                for cell in corridor:
                    self._components.of[cell] = island
                island.cells += corridor
                return self._components.merge(island, partner)
        # An island with no animals may take its host's species, and then carve through the host's animals.
        if island.species == EMPTY and (species := self._components.species_at(min(cells) - 1)) != EMPTY:
            island.species = species
            return self._join(island)
        return None

    def _host(self, island: Component, cells: list[int]) -> Component | None:
        """The one component that surrounds the island, if no fence is needed between them."""
        self._meter.charge(len(cells))
        component_of, host = self._components.of, self._components.of[min(cells) - 1]
        shore = (component_of[cell + step] for cell in cells for step in self._terrain.steps)
        return host if island.may_join(host) and all(one is host or one is island for one in shore) else None

    def _corridors(
        self, island: Component, queue: list[int], side: int
    ) -> Iterator[tuple[list[int], Component]]:
        """Search breadth first from the island's cells. Yield each corridor, and where it leads."""
        content, sides, ring_bit = self._terrain.content, self._sides, self._ring_bit
        source, passable = {cell: cell for cell in queue}, (EMPTY, island.species)
        for tip in queue:
            self._meter.charge(3)
            for step in self._terrain.steps:
                cell = tip + step
                if sides[cell] == side or content[cell] not in passable or cell in source:
                    continue
                corridor_bits = ring_bit[-step] | ring_bit.get(source[tip] - cell, 0)
                arcs = _ARCS[self._ring(cell, side) | corridor_bits]
                if arcs == _EXTENDS:
                    source[cell] = tip
                    queue.append(cell)
                elif arcs == _JOINS and (partner := self._partner(island, cell, side)):
                    yield [*path_to(source, tip)[1:], cell], partner

    def _ring(self, cell: int, side: int) -> int:
        sides, above, below = self._sides, cell - self._terrain.width, cell + self._terrain.width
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

    def _partner(self, island: Component, cell: int, side: int) -> Component | None:
        """The one other component that flipping `cell` would join to the island, if they may be joined."""
        neighbours = (cell + step for step in self._terrain.steps)
        touched = {self._components.of[other] for other in neighbours if self._sides[other] == side} - {
            island
        }
        if len(touched) == 1 and island.may_join(partner := touched.pop()):
            return partner
        return None

    def _carve(self, corridor: list[int], side: int) -> bool:
        """Flip the corridor, unless it brushes against itself: the search looks back only two cells."""
        for done, cell in enumerate(corridor):
            if _ARCS[self._ring(cell, side)] != (_JOINS if cell == corridor[-1] else _EXTENDS):
                for flipped in corridor[:done]:
                    self._sides[flipped] = 1 - side
                return False
            self._sides[cell] = side
        return True
