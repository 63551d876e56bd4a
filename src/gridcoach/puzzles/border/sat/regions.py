"""The regions into which a colouring divides the board."""

from gridcoach.puzzles.border.sat.grid import EMPTY, SEA, Grid, Sides
from gridcoach.puzzles.border.sat.work import Meter


class Region:
    __slots__ = ("cells", "is_island", "species")

    def __init__(self, cells: list[int], is_island: bool) -> None:
        self.cells = cells
        self.is_island = is_island
        self.species = EMPTY

    def may_join(self, other: "Region") -> bool:
        return self.species == other.species or EMPTY in (self.species, other.species)


class Regions:
    """`of[cell]` is the region of a cell. All the sea counts as one region, with no species."""

    def __init__(self, grid: Grid, sides: Sides, meter: Meter) -> None:
        meter.charge(len(grid.land) // 2)
        self._grid, self.sides = grid, sides
        self._sea = Region([], is_island=False)
        # Land passes for sea until it is flooded.
        self.of = [self._sea] * len(sides)
        found = [self._flood(cell) for cell in grid.land if self.of[cell] is self._sea]
        self.islands = [region for region in found if region.is_island]
        self.islands.sort(key=lambda island: len(island.cells), reverse=True)

    def species_at(self, cell: int) -> int:
        return self.of[cell].species

    def merge(self, island: Region, other: Region) -> Region:
        """Record that an island has been joined to another region. Return what it is now a part of."""
        if other is self._sea:
            island.is_island = False
            return island
        small, large = sorted((island, other), key=lambda region: len(region.cells))
        for cell in small.cells:
            if self.of[cell] is small:
                self.of[cell] = large
                large.cells.append(cell)
        large.species = max(large.species, small.species)
        large.is_island, small.is_island = other.is_island, False
        return large

    def _flood(self, first: int) -> Region:
        content, steps, sides, of, sea = self._grid.content, self._grid.steps, self.sides, self.of, self._sea
        side, cells = sides[first], [first]
        region = of[first] = Region(cells, is_island=True)
        for cell in cells:
            for step in steps:
                neighbour = cell + step
                if of[neighbour] is sea and sides[neighbour] == side:
                    if content[neighbour] == SEA:
                        region.is_island = False
                    else:
                        of[neighbour] = region
                        cells.append(neighbour)
        region.species = max(map(content.__getitem__, cells))
        return region
