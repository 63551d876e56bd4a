"""The thorough way to be rid of an island: solve a window again, exactly, with all else held still."""

from random import Random

from gridcoach.puzzles.border.sat.grid import EMPTY, SEA, Grid, Sides, trace
from gridcoach.puzzles.border.sat.loops import LoopRule
from gridcoach.puzzles.border.sat.model import Model, Pin
from gridcoach.puzzles.border.sat.regions import Region, Regions
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter

# An island this small goes into the window whole, which lets it change sides.
_SMALL_ISLAND = 12
_CONFLICTS_PER_EFFORT = 500


def mend(grid: Grid, regions: Regions, island: Region, effort: int, random: Random, meter: Meter) -> bool:
    """Try to recolour `regions.sides` so that the island is gone and no new one appears.

    `effort` counts from 1, and sets both the width of the window and the length of the search.
    """
    spine = _route(grid, regions, island, random, meter)
    if len(island.cells) < _SMALL_ISLAND:
        spine += island.cells
    squares = (grid.square(*divmod(cell, grid.width), radius=1 + effort) for cell in spine)
    window = sorted({cell for square in squares for cell in square})
    # The loop round an island turns at the north-west corner of its first cell.
    pardoned = {other.cells[0] for other in regions.islands if other is not island}
    with Solver(meter) as solver:
        loop_rule = LoopRule(grid, window, pardoned, solver)
        model = Model(grid, window, solver, _pin_surroundings(grid, regions.sides, set(window), meter))
        loop_rule.impose(model)
        loop_rule.link_strands(regions.sides)
        model.prefer(regions.sides, regions.species_at)
        if not solver.solve_slice(_CONFLICTS_PER_EFFORT * effort):
            return False
        model.read_sides(regions.sides)
        return True


def _route(grid: Grid, regions: Regions, island: Region, random: Random, meter: Meter) -> list[int]:
    """One of the shortest paths from the island to a region that it may join, whatever lies between."""
    queue = random.sample(island.cells, len(island.cells))
    steps = random.sample(grid.steps, len(grid.steps))
    side = regions.sides[queue[0]]
    source = {cell: cell for cell in queue}
    for tip in queue:
        for step in steps:
            cell = tip + step
            if cell in source:
                continue
            if regions.sides[cell] == side and island.may_join(regions.of[cell]):
                meter.charge(len(source))
                return trace(source, tip)
            if grid.content[cell] != SEA:
                source[cell] = tip
                queue.append(cell)
    raise AssertionError("an island may always join the sea of its own side")


def _pin_surroundings(grid: Grid, sides: Sides, window: set[int], meter: Meter) -> list[Pin]:
    """Hold each cell round the window to its side, and to the species that it reaches outside the window."""
    unpinned = {cell for cell in grid.surroundings(window) if grid.content[cell] != SEA}
    pins: list[Pin] = []
    while unpinned:
        cell = min(unpinned)
        species, reached = _nearest_animal(grid, sides, window, cell)
        meter.charge(len(reached))
        pins.append((sorted(reached & unpinned), sides[cell], species))
        unpinned -= reached
    return pins


def _nearest_animal(grid: Grid, sides: Sides, window: set[int], start: int) -> tuple[int, set[int]]:
    """Flood the region of `start`, outside the window, up to an animal. Return its species and the flood."""
    queue, reached = [start], {start}
    for cell in queue:
        if grid.content[cell] != EMPTY:
            return grid.content[cell], reached
        for step in grid.steps:
            other = cell + step
            is_open = sides[other] == sides[start] and grid.content[other] != SEA
            if is_open and other not in reached and other not in window:
                reached.add(other)
                queue.append(other)
    return EMPTY, reached
