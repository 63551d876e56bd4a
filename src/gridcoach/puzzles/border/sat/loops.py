"""The rule against loops, at the price of two variables for each corner.

A bit travels along the fence, and flips at each turn that has side 1 to its south-east and side 0 to its
north-west. These are the turns that swing the heading past one fixed diagonal direction. A loop turns through
a full circle, so it passes that direction an odd number of times, and its bit would differ from itself.
"""

from collections.abc import Container, Iterator, Sequence

from gridcoach.puzzles.border.sat.model import Model
from gridcoach.puzzles.border.sat.solver import Solver
from gridcoach.puzzles.border.sat.terrain import Sides, Terrain


class LoopRule:
    """Forbids every loop through the window, but those that turn at a `pardoned` corner.

    Create it before the model, so that the solver decides the model's variables first.
    """

    def __init__(
        self, terrain: Terrain, window: Sequence[int], pardoned: Container[int], solver: Solver
    ) -> None:
        self._terrain, self._window, self._pardoned, self._solver = terrain, window, pardoned, solver
        self._corners = corners = terrain.corners(window)
        # The value of the bit on the vertical segments that meet at a corner, and on the horizontal ones.
        self._vertical = dict(zip(corners, solver.variables(len(corners)), strict=True))
        self._horizontal = dict(zip(corners, solver.variables(len(corners)), strict=True))

    def impose(self, model: Model) -> None:
        """Carry the bit through the window. The model must have a side for all the window's surroundings."""
        add, each, width = self._solver.add, self._solver.meter.each, self._terrain.width
        for corner in each(self._corners, 4):
            if corner not in self._pardoned:
                south_east, north_west = model.side[corner], model.side[corner - width - 1]
                vertical, horizontal = self._vertical[corner], self._horizontal[corner]
                add((south_east, vertical, -horizontal))
                add((south_east, -vertical, horizontal))
                add((-north_west, vertical, -horizontal))
                add((-north_west, -vertical, horizontal))
                add((-south_east, north_west, vertical, horizontal))
                add((-south_east, north_west, -vertical, -horizontal))
        for cell, neighbour, fenced in each(model.segments, 2):
            bits = self._bits(1 if neighbour == cell + width else width)
            start, end = bits[neighbour], bits[cell + width + 1]
            add((-fenced, start, -end))
            add((-fenced, -start, end))

    def link_strands(self, sides: Sides) -> None:
        """Carry the bit along each strand of fence in `sides` that leaves the window and comes back."""
        for corner, step in self._exits(sides):
            if returning := self._follow(sides, corner, step):
                leaving = self._bits(step)[corner]
                self._solver.add((leaving, -returning))
                self._solver.add((-leaving, returning))

    def _bits(self, step: int) -> dict[int, int]:
        return self._horizontal if abs(step) == 1 else self._vertical

    def _exits(self, sides: Sides) -> Iterator[tuple[int, int]]:
        """Each corner at which the fence leaves the window, with the step that it takes."""
        width, window = self._terrain.width, set(self._window)
        # A step from a corner, and where the cells on its left and on its right are.
        flanks = ((1, -width, 0), (width, 0, -1), (-1, -1, -width - 1), (-width, -width - 1, -width))
        for corner in self._solver.meter.each(self._corners, 1):
            if corner == self._terrain.last_corner:
                continue
            for step, to_left, to_right in flanks:
                left, right = corner + to_left, corner + to_right
                if sides[left] > sides[right] and left not in window and right not in window:
                    yield corner, step

    def _follow(self, sides: Sides, corner: int, step: int) -> int | None:
        """The literal that a strand's first bit must equal, or None if the strand ends or is pardoned."""
        terrain, in_window, pardoned = self._terrain, self._vertical, self._pardoned
        sign, length = 1, 0
        corner += step
        while corner not in in_window and corner not in pardoned and corner != terrain.last_corner:
            arrival, step = step, terrain.heading(sides, corner)
            if step != arrival and sides[corner] > sides[corner - terrain.width - 1]:
                sign = -sign
            corner += step
            length += 1
        self._solver.meter.charge(length // 3)
        return sign * self._bits(step)[corner] if corner in in_window else None
