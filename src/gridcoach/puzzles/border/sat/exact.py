"""The complete search: all the rules, over the whole board, in one solver."""

from gridcoach.puzzles.border.sat.loops import LoopRule
from gridcoach.puzzles.border.sat.model import Model
from gridcoach.puzzles.border.sat.solver import GLUCOSE, MINISAT, Solver
from gridcoach.puzzles.border.sat.terrain import Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable

# About what the other search needs for one attempt, which is often enough to spare building this model.
_HANDICAP_PER_CELL = 60
_LARGEST_GLUCOSE_SIZE = 60


def solve_exactly(terrain: Terrain, meter: Meter) -> Resumable[Sides | None]:
    meter.charge(_HANDICAP_PER_CELL * len(terrain.land))
    yield
    with Solver(meter, GLUCOSE if terrain.size <= _LARGEST_GLUCOSE_SIZE else MINISAT) as solver:
        loop_rule = LoopRule(terrain, terrain.land, (), solver)
        model = Model(terrain, terrain.land, solver)
        loop_rule.impose(model)
        if not (yield from solver.solve()):
            return None
        sides = terrain.blank_sides()
        model.read_sides(sides)
        return sides
