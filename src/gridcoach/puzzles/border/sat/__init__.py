"""The engine for large border boards. Two searches take turns, as each is slow where the other is quick.

`construction` sketches a colouring and rids it of islands, which finds fences. `refutation` solves exact
models of ever larger windows, which proves that there is none.
"""

from collections.abc import Sequence

from gridcoach.core.budget import Budget
from gridcoach.puzzles.border.sat.construction import construct
from gridcoach.puzzles.border.sat.grid import Fence, Grid
from gridcoach.puzzles.border.sat.refutation import refute
from gridcoach.puzzles.border.sat.work import Meter, race

__all__ = ["find_fence"]


def find_fence(rows: Sequence[str], budget: Budget) -> Fence | None:
    """The corners of a fence from (0, 0) to (N, N), or None if it is proved that there is none."""
    budget.check()
    grid = Grid(rows)
    if grid.species_count < 2:
        return grid.fence(grid.blank_sides())
    trouble: list[int] = []
    constructing, refuting = Meter(budget), Meter(budget)
    sides = race(
        {constructing: construct(grid, trouble, constructing), refuting: refute(grid, trouble, refuting)}
    )
    return None if sides is None else grid.fence(sides)
