"""The thorough way to be rid of an island: solve a window again, exactly, with all else held still."""

from random import Random

from gridcoach.puzzles.border.sat.components import Component, Components
from gridcoach.puzzles.border.sat.loops import LoopRule
from gridcoach.puzzles.border.sat.model import Model, Pin
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Sides, Terrain, path_to
from gridcoach.puzzles.border.sat.work import Meter

_SMALL_ISLAND = 12
_CONFLICTS_PER_EFFORT = 500


def mend(
    terrain: Terrain, components: Components, island: Component, effort: int, random: Random, meter: Meter
) -> bool:
    """Try to recolour `components.sides` so that the island is gone and no new one appears.

    `effort` counts from 1, and sets both the width of the window and the length of the search.
    """
    path = way_out(terrain, components, island, random, meter)
    window = sorted({cell for step in path for cell in terrain.cells(terrain.box_round([step], 1 + effort))})
    # The loop round an island turns at the north-west corner of its first cell.
    pardoned = {other.cells[0] for other in components.islands if other is not island and other.is_island}
    with Solver(meter) as solver:
        loop_rule = LoopRule(terrain, window, pardoned, solver)
        model = Model(
            terrain, window, solver, _pin_surroundings(terrain, components.sides, set(window), meter)
        )
        loop_rule.impose(model)
        loop_rule.link_strands(components.sides)
        model.prefer(components.sides, components.species_at)
        if not solver.solve_slice(_CONFLICTS_PER_EFFORT * effort):
            return False
        model.read_sides(components.sides)
        return True


def way_out(
    terrain: Terrain, components: Components, island: Component, random: Random, meter: Meter
) -> list[int]:
    """One of the shortest paths from the island to a component that it may join, whatever lies between.

    A small island is a part of it, so that a window round the path lets the island change sides.
    """
    queue = random.sample(island.cells, len(island.cells))
    steps = random.sample(terrain.steps, len(terrain.steps))
    side = components.sides[queue[0]]
    source = {cell: cell for cell in queue}
    for tip in queue:
        for step in steps:
            cell = tip + step
            if cell in source:
                continue
            if components.sides[cell] == side and island.may_join(components.of[cell]):
                meter.charge(len(source))
                return path_to(source, tip) + (island.cells if len(island.cells) < _SMALL_ISLAND else [])
            if terrain.content[cell] != SEA:
                source[cell] = tip
                queue.append(cell)
    raise AssertionError("an island may always join the sea of its own side")


def _pin_surroundings(terrain: Terrain, sides: Sides, window: set[int], meter: Meter) -> list[Pin]:
    """Hold each cell round the window to its side, and to the species that it reaches outside the window."""
    unpinned = {cell for cell in terrain.surroundings(window) if terrain.content[cell] != SEA}
    pins: list[Pin] = []
    while unpinned:
        cell = min(unpinned)
        species, reached = _nearest_animal(terrain, sides, window, cell)
        meter.charge(len(reached))
        pins.append((sorted(reached & unpinned), sides[cell], species))
        unpinned -= reached
    return pins


def _nearest_animal(terrain: Terrain, sides: Sides, window: set[int], start: int) -> tuple[int, set[int]]:
    """Flood from `start`, outside the window, up to an animal. Return its species and the flood."""
    queue, reached = [start], {start}
    for cell in queue:
        if terrain.content[cell] != EMPTY:
            return terrain.content[cell], reached
        for step in terrain.steps:
            other = cell + step
            is_open = sides[other] == sides[start] and terrain.content[other] != SEA
            if is_open and other not in reached and other not in window:
                reached.add(other)
                queue.append(other)
    return EMPTY, reached
