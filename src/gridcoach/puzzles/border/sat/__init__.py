"""The engine for large border boards. Two searches take turns, as each is slow where the other is quick.

`construction` drafts a picture in which loops are allowed, then removes them. It finds most fences.
`exact` gives all the rules to one SAT solver. It proves most answers of `no`.
"""

from collections.abc import Sequence

from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border.board import Fence
from gridcoach.puzzles.border.sat.construction import construct
from gridcoach.puzzles.border.sat.exact import solve_exactly
from gridcoach.puzzles.border.sat.terrain import Terrain
from gridcoach.puzzles.border.sat.work import Meter, take_turns

__all__ = ["find_fence"]


def find_fence(rows: Sequence[str], deadline: Deadline) -> Fence | None:
    """The corners of a fence from (0, 0) to (N, N), or None if it is proved that there is none."""
    deadline.check()
    terrain = Terrain(rows)
    if terrain.species_count < 2:
        return terrain.fence(terrain.blank_sides())
    construction_meter, exact_meter = Meter(deadline), Meter(deadline)
    searches = {
        construction_meter: construct(terrain, construction_meter),
        exact_meter: solve_exactly(terrain, exact_meter),
    }
    sides = take_turns(searches)
    return None if sides is None else terrain.fence(sides)
