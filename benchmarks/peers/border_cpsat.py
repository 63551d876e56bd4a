"""The border puzzle for CP-SAT with one worker: the fence is its native circuit constraint."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product

from ortools.sat.python import cp_model

Corner = tuple[int, int]
Steps = dict[tuple[Corner, Corner], cp_model.IntVar]


def find_fence(rows: Sequence[str], seconds: float) -> tuple[Corner, ...] | None:
    """The corners of a fence, or None if there is none. Raises `TimeoutError` after `seconds` of CPU time."""
    deadline = time.process_time() + seconds
    model = cp_model.CpModel()
    steps = _add_path(model, len(rows))
    _add_species(model, rows, steps)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # The solver's own limit counts wall time, which would short-change it on a busy machine.
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.solve, model)
        try:
            while wait([search], 0.1).not_done:
                if time.process_time() > deadline:
                    raise TimeoutError
        finally:
            solver.stop_search()
    status = search.result()
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(f"CP-SAT stopped with the status {solver.status_name(status)}")
    successor = dict(step for step, taken in steps.items() if solver.value(taken))
    fence = [(0, 0)]
    while fence[-1] in successor:
        fence.append(successor[fence[-1]])
    return tuple(fence)


def _add_path(model: cp_model.CpModel, size: int) -> Steps:
    """A circuit that may skip corners, closed by one fixed arc from the last corner to the first."""
    number = {(y, x): y * (size + 1) + x for y, x in product(range(size + 1), repeat=2)}
    last = number[size, size]
    steps: Steps = {}
    arcs: list[cp_model.ArcT] = []
    for (y, x), tail in number.items():
        if 0 < tail < last:
            arcs.append((tail, tail, model.new_bool_var("")))
        for neighbour in ((y + 1, x), (y, x + 1)):
            if neighbour in number:
                forth = steps[(y, x), neighbour] = model.new_bool_var("")
                back = steps[neighbour, (y, x)] = model.new_bool_var("")
                arcs += [(tail, number[neighbour], forth), (number[neighbour], tail, back)]
    model.add_circuit([*arcs, (last, 0, True)])
    return steps


def _add_species(model: cp_model.CpModel, rows: Sequence[str], steps: Steps) -> None:
    """Each cell belongs to one species, which it shares with a neighbour unless the fence parts them."""
    species = sorted(set("".join(rows)) - {"."})
    if not species:
        return
    owners = {
        (y, x): [model.new_bool_var("") for _ in species] for y, x in product(range(len(rows)), repeat=2)
    }
    for (y, x), owner in owners.items():
        model.add_exactly_one(owner)
        if rows[y][x] != ".":
            model.add(owner[species.index(rows[y][x])] == 1)
        for neighbour in ((y + 1, x), (y, x + 1)):
            if neighbour in owners:
                fenced = steps[neighbour, (y + 1, x + 1)], steps[(y + 1, x + 1), neighbour]
                for here, there in zip(owner, owners[neighbour], strict=True):
                    model.add_bool_or([*fenced, ~here, there])
                    model.add_bool_or([*fenced, here, ~there])
