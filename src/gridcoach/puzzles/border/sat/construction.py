"""The search that finds fences: solve with loops allowed, then get rid of the islands one by one."""

from collections import Counter
from itertools import count
from random import Random

from gridcoach.puzzles.border.sat.carving import Carver
from gridcoach.puzzles.border.sat.grid import Grid, Sides
from gridcoach.puzzles.border.sat.knobs import K
from gridcoach.puzzles.border.sat.mending import mend, route
from gridcoach.puzzles.border.sat.model import Model
from gridcoach.puzzles.border.sat.regions import Regions
from gridcoach.puzzles.border.sat.sketch import sketches
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter, Search


def construct(grid: Grid, trouble: list[int], meter: Meter) -> Search:
    random = Random(K.seed)
    with Solver(meter, K.relax) as solver:
        model = Model(grid, grid.land, solver, meter)
        model.separate_species()
        for sketch in sketches(grid, random):
            model.prefer(*sketch)
            for _ in range(K.rounds):
                while (verdict := solver.solve(1000)) is None:
                    yield
                if not verdict:
                    return None
                sides = model.paint(grid.blank_sides())
                stuck = yield from _remove_islands(grid, sides, trouble, random, meter)
                if not stuck:
                    return sides
                for island in stuck:
                    sign = 1 if sides[island.cells[0]] else -1
                    shore = sorted(
                        {cell + step for cell in island.cells for step in grid.steps} - set(island.cells)
                    )
                    inside = model.side[max(island.cells, key=grid.content.__getitem__)]
                    solver.add([-sign * inside] + [sign * model.side[cell] for cell in shore])
                    solver.add([sign * inside] + [-sign * model.side[cell] for cell in shore]) if all(
                        grid.content[c] != -2 for c in shore
                    ) else None
                yield
    raise AssertionError


def _remove_islands(grid: Grid, sides: Sides, trouble: list[int], random: Random, meter: Meter):
    K.log("solved", meter.spent, K.verbose and len(Regions(grid, sides, meter).islands))
    for _ in range(K.carves):
        Carver(grid, sides, meter).join_islands()
    regions = Regions(grid, sides, meter)
    K.log("carved", meter.spent, len(regions.islands))
    failures: Counter[int] = Counter()
    while regions.islands:
        island = min(regions.islands, key=lambda island: K.order * failures[island.cells[0]])
        level = failures[island.cells[0]]
        if level == len(K.radii):
            break
        line = route(grid, sides, regions, island, random, meter)
        window = sorted({cell for centre in line for cell in grid.square(centre, K.radii[level])})
        verdict = mend(grid, sides, regions, island, window, K.wconf * (level + 1), meter)
        K.log(
            "  mend",
            meter.spent,
            len(regions.islands),
            divmod(island.cells[0], grid.width),
            len(island.cells),
            level,
            len(window),
            verdict,
        )
        if verdict:
            regions = Regions(grid, sides, meter)
        else:
            failures[island.cells[0]] += 1
            if level >= 1:
                trouble.append(line[0])
        yield
    return regions.islands
