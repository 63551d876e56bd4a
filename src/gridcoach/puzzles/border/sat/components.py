"""The components of a colouring: its largest sets of side-connected cells on one side."""

from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter


class Component:
    __slots__ = ("cells", "is_island", "species")

    def __init__(self, cells: list[int], is_island: bool) -> None:
        self.cells = cells
        self.is_island = is_island
        self.species = EMPTY

    def may_join(self, other: "Component") -> bool:
        return self.species == other.species or EMPTY in (self.species, other.species)


class Components:
    """`of[cell]` is the component of a cell. All the sea counts as one component, with no species."""

    def __init__(self, terrain: Terrain, sides: Sides, meter: Meter) -> None:
        meter.charge(len(terrain.land) // 2)
        self._terrain, self.sides = terrain, sides
        self._sea = Component([], is_island=False)
        # Land passes for sea until it is flooded.
        self.of = [self._sea] * len(sides)
        found = [self._flood(cell) for cell in terrain.land if self.of[cell] is self._sea]
        self.islands = [component for component in found if component.is_island]
        self.islands.sort(key=lambda island: len(island.cells), reverse=True)

    def species_at(self, cell: int) -> int:
        return self.of[cell].species

    def merge(self, island: Component, other: Component) -> Component:
        """Record that an island has been joined to another component. Return what it is now a part of."""
        if other is self._sea:
            island.is_island = False
            return island
        small, large = sorted((island, other), key=lambda component: len(component.cells))
        for cell in small.cells:
            if self.of[cell] is small:
                self.of[cell] = large
                large.cells.append(cell)
        large.species = max(large.species, small.species)
        large.is_island, small.is_island = other.is_island, False
        return large

    def _flood(self, first: int) -> Component:
        content, steps, sides, of, sea = (
            self._terrain.content,
            self._terrain.steps,
            self.sides,
            self.of,
            self._sea,
        )
        side, cells = sides[first], [first]
        component = of[first] = Component(cells, is_island=True)
        for cell in cells:
            for step in steps:
                neighbour = cell + step
                if of[neighbour] is sea and sides[neighbour] == side:
                    if content[neighbour] == SEA:
                        component.is_island = False
                    else:
                        of[neighbour] = component
                        cells.append(neighbour)
        component.species = max(map(content.__getitem__, cells))
        return component
