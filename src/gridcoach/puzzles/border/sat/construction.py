"""The search that finds fences: sketch, draft, and then remove the draft's islands one by one."""

from collections.abc import Generator
from itertools import count
from random import Random

from gridcoach.puzzles.border.sat.carving import Carver
from gridcoach.puzzles.border.sat.drafting import TileDrafter, WholeDrafter
from gridcoach.puzzles.border.sat.grid import Grid, Sides
from gridcoach.puzzles.border.sat.mending import mend
from gridcoach.puzzles.border.sat.regions import Regions
from gridcoach.puzzles.border.sat.sketching import sketch
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter, Search

_LARGEST_UNTILED_SIZE = 40
# One corridor can open the way for another, but a third pass seldom finds any.
_CARVING_PASSES = 2
# A stubborn island usually means a wrong sketch. It gets a few tries, and beyond those only as much work as
# a new draft would cost.
_LEAST_TRIES = 2
_PATIENCE_PER_CELL = 20


def construct(grid: Grid, meter: Meter) -> Search:
    """It ends with `no` only if not even a draft exists. Otherwise it tries new sketches for ever."""
    random = Random(0)
    with Solver(meter) as solver:
        drafter = (
            TileDrafter(grid, meter) if grid.size > _LARGEST_UNTILED_SIZE else WholeDrafter(grid, solver)
        )
        attempts = count()
        while (sides := (yield from drafter.draft(sketch(grid, next(attempts), random, meter)))) is not None:
            regions = yield from _remove_islands(grid, sides, random, meter)
            if not regions.islands:
                return sides
            drafter.avoid(regions.islands, sides)
        return None


def _remove_islands(grid: Grid, sides: Sides, random: Random, meter: Meter) -> Generator[None, None, Regions]:
    """Improve `sides` until no island is left, or the largest will not go. Return the regions by then."""
    regions = Regions(grid, sides, meter)
    for _ in range(_CARVING_PASSES):
        if regions.islands:
            Carver(grid, regions, meter).join_islands()
            regions = Regions(grid, sides, meter)
    while regions.islands and (yield from _mend_largest_island(grid, regions, random, meter)):
        regions = Regions(grid, sides, meter)
    return regions


def _mend_largest_island(
    grid: Grid, regions: Regions, random: Random, meter: Meter
) -> Generator[None, None, bool]:
    end_of_patience = meter.spent + _PATIENCE_PER_CELL * len(grid.land)
    effort = 1
    while effort <= _LEAST_TRIES or meter.spent < end_of_patience:
        yield
        if mend(grid, regions, regions.islands[0], effort, random, meter):
            return True
        effort += 1
    return False
