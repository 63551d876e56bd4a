"""The search that finds fences: sketch, draft, and then remove the draft's islands one by one."""

from itertools import count
from random import Random

from gridcoach.puzzles.border.sat.carving import Carver
from gridcoach.puzzles.border.sat.components import Components
from gridcoach.puzzles.border.sat.drafting import TileDrafter, WholeDrafter
from gridcoach.puzzles.border.sat.mending import mend
from gridcoach.puzzles.border.sat.sketching import sketch
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.terrain import Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable

_LARGEST_UNTILED_SIZE = 40
# One corridor can open the way for another, but a third pass seldom finds any.
_CARVING_PASSES = 2
# A stubborn island usually means a wrong sketch. It gets a few tries, and beyond those only as much work as
# a new draft would cost.
_LEAST_TRIES = 2
_PATIENCE_PER_CELL = 20


def construct(terrain: Terrain, meter: Meter) -> Resumable[Sides | None]:
    """It ends with `no` only if not even a draft exists. Otherwise it tries new sketches for ever."""
    random = Random(0)
    with Solver(meter) as solver:
        drafter = (
            TileDrafter(terrain, meter)
            if terrain.size > _LARGEST_UNTILED_SIZE
            else WholeDrafter(terrain, solver)
        )
        attempts = count()
        while (
            sides := (yield from drafter.draft(sketch(terrain, next(attempts), random, meter)))
        ) is not None:
            components = yield from _remove_islands(terrain, sides, random, meter)
            if not components.islands:
                return sides
            drafter.avoid(components.islands, sides)
        return None


def _remove_islands(terrain: Terrain, sides: Sides, random: Random, meter: Meter) -> Resumable[Components]:
    """Improve `sides` until no island is left, or the largest will not go. Return the components by then."""
    components = Components(terrain, sides, meter)
    for _ in range(_CARVING_PASSES):
        if components.islands:
            Carver(terrain, components, meter).join_islands()
            components = Components(terrain, sides, meter)
    while components.islands and (yield from _mend_largest_island(terrain, components, random, meter)):
        components = Components(terrain, sides, meter)
    return components


def _mend_largest_island(
    terrain: Terrain, components: Components, random: Random, meter: Meter
) -> Resumable[bool]:
    end_of_patience = meter.spent + _PATIENCE_PER_CELL * len(terrain.land)
    effort = 1
    while effort <= _LEAST_TRIES or meter.spent < end_of_patience:
        yield
        if mend(terrain, components, components.islands[0], effort, random, meter):
            return True
        effort += 1
    return False
