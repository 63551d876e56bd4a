"""The search that proves `no`: if a window of the board has no fence, then neither has the board."""

from gridcoach.puzzles.border.sat.grid import Grid
from gridcoach.puzzles.border.sat.knobs import K
from gridcoach.puzzles.border.sat.model import Model
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter, Search


def refute(grid: Grid, trouble: list[int], meter: Meter) -> Search:
    meter.charge(80 * len(grid.land))
    yield
    with Solver(meter, K.exact) as solver:
        model = Model(grid, grid.land, solver, meter)
        model.separate_species()
        model.forbid_loops()
        while (verdict := solver.solve(1000)) is None:
            yield
        return model.paint(grid.blank_sides()) if verdict else None
