"""From a sketch to a draft: a colouring close to it that breaks no rule but the one against islands."""

from collections.abc import Iterable, Sequence
from itertools import product

from gridcoach.puzzles.border.sat.components import Component
from gridcoach.puzzles.border.sat.model import Model
from gridcoach.puzzles.border.sat.sketching import Sketch
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.terrain import SEA, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable

_TILE_RADIUS = 15
# The solver sees this far beyond a tile, so that what it settles seldom leaves the next tile with no way out.
_TILE_MARGIN = 3


class WholeDrafter:
    """Keeps one model of the board, which learns from every attempt."""

    def __init__(self, terrain: Terrain, solver: Solver) -> None:
        self._terrain, self._solver = terrain, solver
        self._model = Model(terrain, terrain.land, solver)

    def draft(self, sketch: Sketch) -> Resumable[Sides | None]:
        self._model.prefer(sketch.sides, sketch.species.__getitem__)
        if not (yield from self._solver.solve()):
            return None
        self._model.read_sides(sketch.sides)
        return sketch.sides

    def avoid(self, islands: Iterable[Component], sides: Sides) -> None:
        """Keep these islands out of later drafts, by clauses that every fence satisfies."""
        terrain, side = self._terrain, self._model.side
        for island in islands:
            shore = sorted(
                {cell + step for cell in island.cells for step in terrain.steps} - set(island.cells)
            )
            inhabitant = max(island.cells, key=terrain.content.__getitem__)
            sign = 1 if sides[inhabitant] else -1
            way_out = [-sign * side[inhabitant], *(sign * side[cell] for cell in shore)]
            self._solver.add(way_out)
            if all(terrain.content[cell] != SEA for cell in shore):
                self._solver.add([-literal for literal in way_out])


class TileDrafter:
    """Settles a large board a tile at a time, in time and memory that grow no faster than its area.

    In one model of the whole board, each conflict would undo the work done on unrelated parts. A tile that
    has no draft even on its own proves `no` at once.
    """

    def __init__(self, terrain: Terrain, meter: Meter) -> None:
        self._terrain, self._meter = terrain, meter

    def draft(self, sketch: Sketch) -> Resumable[Sides | None]:
        settled: set[int] = set()
        centres = range(1 + _TILE_RADIUS, 1 + _TILE_RADIUS + self._terrain.size, 2 * _TILE_RADIUS + 1)
        for row, column in product(centres, repeat=2):
            if not (yield from self._settle(row, column, settled, sketch)):
                return None
            settled.update(self._terrain.square(row, column, _TILE_RADIUS))
            yield
        return sketch.sides

    def avoid(self, islands: Iterable[Component], sides: Sides) -> None:
        """No model outlives its tile, so there is nothing to teach."""

    def _settle(self, row: int, column: int, settled: set[int], sketch: Sketch) -> Resumable[bool]:
        """Fit a tile to the settled cells, reopening more and more of them if they are in the way."""
        radius = _TILE_RADIUS + _TILE_MARGIN
        while True:
            window = self._terrain.square(row, column, radius)
            pinned = [cell for cell in self._terrain.surroundings(window) if cell in settled]
            if (yield from self._redraw(window, pinned, sketch)):
                return True
            scratch = Sketch(sketch.sides.copy(), sketch.species.copy())
            if not pinned or not (yield from self._redraw(window, [], scratch)):
                return False
            radius += 1 + radius // 2

    def _redraw(self, window: Sequence[int], pinned: list[int], sketch: Sketch) -> Resumable[bool]:
        terrain, sides, species = self._terrain, sketch.sides, sketch.species
        with Solver(self._meter) as solver:
            pins = [([cell], sides[cell], species[cell]) for cell in pinned]
            model = Model(terrain, window, solver, pins, guests=(species[cell] for cell in window))
            model.prefer(sides, species.__getitem__)
            if not (yield from solver.solve()):
                return False
            model.read_sides(sides)
            model.read_species(species)
            return True
