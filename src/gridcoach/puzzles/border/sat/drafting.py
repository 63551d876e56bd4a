"""From a sketch to a draft: a colouring close to it that breaks no rule but the one against islands.

A draft is settled a tile at a time, in time and memory that grow no faster than its area. In one model of
the whole board, each conflict would undo the work done on unrelated parts.
"""

from collections import Counter
from collections.abc import Sequence

from gridcoach.puzzles.border.sat.model import Model, Pin
from gridcoach.puzzles.border.sat.sketching import Sketch
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Box, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable

_TILE_WIDTH = 30
# The solver sees this far beyond a tile, so that what it settles seldom leaves the next tile with no way out.
_TILE_MARGIN = 3


class NoDraftError(Exception):
    """Some window has no draft even on its own, which proves that the board has no fence."""


def draft(terrain: Terrain, box: Box, sketch: Sketch, meter: Meter) -> Resumable[Sides]:
    """A draft that differs from the sketch only in and near the box. Elsewhere the sketch must be a draft."""
    drafter = _Drafter(terrain, sketch, set(terrain.cells(box)), meter)
    for tile in box.tiles(_TILE_WIDTH):
        yield from drafter.settle(tile)
        yield
    return drafter.sides


class _Drafter:
    def __init__(self, terrain: Terrain, sketch: Sketch, unsettled: set[int], meter: Meter) -> None:
        self._terrain, self._sketch, self._unsettled, self._meter = terrain, sketch, unsettled, meter
        self.sides, self._species = sketch.sides.copy(), sketch.species.copy()

    def settle(self, tile: Box) -> Resumable[None]:
        """Fit a tile to the settled cells, reopening more and more of them if they are in the way."""
        margin = _TILE_MARGIN
        while not (yield from self._fit(self._terrain.cells(tile.widened(margin)))):
            margin = 2 * margin + 1
        self._unsettled.difference_update(self._terrain.cells(tile))

    def _fit(self, window: Sequence[int]) -> Resumable[bool]:
        terrain, sketch, unsettled = self._terrain, self._sketch, self._unsettled
        rim = [cell for cell in terrain.surroundings(window) if terrain.content[cell] != SEA]
        pins = [([cell], self.sides[cell], self._species[cell]) for cell in rim if cell not in unsettled]
        # Where the rim is left open, the solver pushes its troubles out to the later tiles.
        ahead = [([cell], sketch.sides[cell], sketch.species[cell]) for cell in rim if cell in unsettled]
        if (ahead and (yield from self._draw(window, pins + ahead))) or (yield from self._draw(window, pins)):
            return True
        if not pins or not (yield from self._has_any_draft(window)):
            raise NoDraftError
        return False

    def _draw(self, window: Sequence[int], pins: Sequence[Pin]) -> Resumable[bool]:
        content, sides, species = self._terrain.content, self._sketch.sides, self._sketch.species
        empty = [cell for cell in window if content[cell] == EMPTY]
        animals = [cell for cell in window if content[cell] != EMPTY]
        # A common species yields to a rare one, which would otherwise be given no room of its own.
        census = Counter(content[cell] for cell in animals)
        animals.sort(key=lambda cell: census[content[cell]])
        with Solver(self._meter) as solver:
            model = Model(self._terrain, window, solver, pins, guests=(species[cell] for cell in window))
            model.prefer(sides, species.__getitem__)
            is_drawn = yield from solver.solve_near(
                model.literals(animals, sides), model.literals(empty, sides)
            )
            if is_drawn:
                model.read_sides(self.sides)
                model.read_species(self._species)
            return is_drawn

    def _has_any_draft(self, window: Sequence[int]) -> Resumable[bool]:
        with Solver(self._meter) as solver:
            Model(self._terrain, window, solver)
            return (yield from solver.solve())
