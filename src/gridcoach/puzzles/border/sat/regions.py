"""The regions into which a colouring divides the board."""

from gridcoach.puzzles.border.sat.grid import EMPTY, SEA, Grid, Sides
from gridcoach.puzzles.border.sat.work import Meter


class Region:
    __slots__ = ("cells", "is_island", "species")

    def __init__(self, cells: list[int]) -> None:
        self.cells = cells
        self.species = EMPTY
        self.is_island = True

    def may_join(self, other: "Region") -> bool:
        return self.species == other.species or EMPTY in (self.species, other.species)


class Regions:
    """`of[cell]` is the region of a cell. All the sea counts as one region, with no species."""

    def __init__(self, grid: Grid, sides: Sides, meter: Meter) -> None:
        meter.charge(len(grid.land) // 2)
        content, steps = grid.content, grid.steps
        self.sea = sea = Region([])
        sea.is_island = False
        self.of = of = [sea] * len(content)
        self.islands: list[Region] = []
        for first in grid.land:
            if of[first] is not sea:
                continue
            side, cells = sides[first], [first]
            region = of[first] = Region(cells)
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
            if region.is_island:
                self.islands.append(region)

    def merge(self, one: Region, other: Region) -> Region:
        """Record that two regions on one side have been joined, and return the union."""
        if self.sea in (one, other):
            one.is_island = other.is_island = False
            return other if one is self.sea else one
        small, large = (one, other) if len(one.cells) < len(other.cells) else (other, one)
        for cell in small.cells:
            if self.of[cell] is small:
                self.of[cell] = large
                large.cells.append(cell)
        large.species = max(large.species, small.species)
        large.is_island &= small.is_island
        small.is_island = False
        return large
