"""The thorough way to be rid of an island: solve a window again, exactly, with all else held still."""

from collections.abc import Container, Iterable

from gridcoach.puzzles.border.sat.grid import EMPTY, SEA, Grid, Sides
from gridcoach.puzzles.border.sat.model import Label, Model
from gridcoach.puzzles.border.sat.regions import Region, Regions
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.work import Meter
from gridcoach.puzzles.border.sat.knobs import K


def mend(
    grid: Grid,
    sides: Sides,
    regions: Regions,
    island: Region,
    window: list[int],
    conflicts: int,
    meter: Meter,
) -> bool | None:
    """Recolour the window so that `island` is gone and no new one appears. Return whether that worked."""
    # The coast of an island turns at the north-west corner of its first cell.
    pardoned = {other.cells[0] for other in regions.islands if other is not island}
    with Solver(meter, K.mend) as solver:
        model = Model(grid, window, solver, meter)
        _pin_surroundings(model, sides)
        model.separate_species()
        model.forbid_loops(pardoned)
        _link_strands(model, sides, pardoned, meter)
        model.prefer(sides, {cell: regions.of[cell].species for cell in window})
        verdict = solver.solve(conflicts)
        if verdict:
            model.paint(sides)
        return verdict


def _pin_surroundings(model: Model, sides: Sides) -> None:
    """Give each cell round the window the species that it is tied to by paths outside the window."""
    grid, window = model.grid, set(model.window)
    labels: dict[int, Label] = {}
    for start in sorted(grid.surroundings(window)):
        if grid.content[start] == SEA:
            continue
        if start not in labels:
            reached, seen, species = [start], {start}, EMPTY
            for cell in reached:
                if (species := grid.content[cell]) != EMPTY:
                    break
                for step in grid.steps:
                    other = cell + step
                    if (
                        sides[other] == sides[start]
                        and other not in seen
                        and other not in window
                        and grid.content[other] != SEA
                    ):
                        seen.add(other)
                        reached.append(other)
            labels.update(dict.fromkeys(reached, model.new_label(species)))
        model.pin(start, sides[start], labels[start])


def _link_strands(model: Model, sides: Sides, pardoned: Container[int], meter: Meter) -> None:
    """Carry the travelling bit along each strand of fence that leaves the window and comes back."""
    grid, corners, width = model.grid, model.corners, model.grid.width
    for start, first_step in _exits(model, sides):
        corner, step, sign, length = start + first_step, first_step, 1, 0
        while corner not in corners and corner not in pardoned and corner != grid.last_corner:
            arrival, step = step, grid.heading(sides, corner)
            if step != arrival and sides[corner] > sides[corner - width - 1]:
                sign = -sign
            corner += step
            length += 1
        meter.charge(length // 3)
        if corner in corners:
            leaving, returning = model.bit(start, first_step), sign * model.bit(corner, step)
            model.solver.add((leaving, -returning))
            model.solver.add((-leaving, returning))


def _exits(model: Model, sides: Sides) -> Iterable[tuple[int, int]]:
    """Each corner where the fence leaves the window, with the step that it takes."""
    width, window = model.grid.width, set(model.window)
    # A step from a corner, and where the cells on its left and right are.
    flanks = ((1, -width, 0), (width, 0, -1), (-1, -1, -width - 1), (-width, -width - 1, -width))
    for corner in model.corners:
        if corner != model.grid.last_corner:
            for step, left, right in flanks:
                if (
                    sides[corner + left] > sides[corner + right]
                    and corner + left not in window
                    and corner + right not in window
                ):
                    yield corner, step


def route(grid: Grid, sides: Sides, regions: Regions, island: Region, random, meter: Meter) -> list[int]:
    """A shortest line of cells from the island to a region that it might join, whatever lies between."""
    queue = list(island.cells)
    random.shuffle(queue)
    steps = list(grid.steps)
    random.shuffle(steps)
    side = sides[queue[0]]
    source = {cell: cell for cell in queue}
    small = len(queue) < 12
    loose = small and random.random() < K.loose
    for tip in queue:
        for step in steps:
            cell = tip + step
            if cell in source:
                continue
            if (loose or sides[cell] == side) and island.may_join(regions.of[cell]):
                line = [tip]
                while source[line[-1]] != line[-1]:
                    line.append(source[line[-1]])
                meter.charge(len(source))
                return line + island.cells if small else line
            if grid.content[cell] != SEA:
                source[cell] = tip
                queue.append(cell)
    return island.cells
