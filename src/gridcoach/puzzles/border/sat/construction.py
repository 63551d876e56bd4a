"""The search that finds fences: sketch, draft, remove the islands, and rework the place of any that stays."""

from itertools import count
from random import Random

from gridcoach.puzzles.border.sat.carving import Carver
from gridcoach.puzzles.border.sat.components import Component, Components
from gridcoach.puzzles.border.sat.drafting import NoDraftError, draft
from gridcoach.puzzles.border.sat.mending import mend, way_out
from gridcoach.puzzles.border.sat.sketching import Sketch, Style, sketch_window
from gridcoach.puzzles.border.sat.terrain import Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter, Resumable

# A wrong sketch is far dearer to draft and to mend than a right one. So each stage is given up after this
# much work for each cell, which grows from one attempt to the next.
_DRAFT_PATIENCE, _REWORK_PATIENCE, _PATIENCE_GROWTH = 200, 300, 0.25
# Islands that cover more of the board than this suggest a wrong sketch, and get less patience.
_HOPEFUL_SHARE = 0.01
_MENDING_EFFORTS = (1, 2)
_FIRST_MARGIN, _MARGIN_GROWTH = 4, 1.3


def construct(terrain: Terrain, meter: Meter) -> Resumable[Sides | None]:
    """It ends with `no` only if not even a draft exists. Otherwise it makes new attempts for ever."""
    construction, numbers = Construction(terrain, meter), count()
    try:
        while not (sides := (yield from construction.attempt(next(numbers)))):
            yield
    except NoDraftError:
        return None
    return sides


class Construction:
    def __init__(self, terrain: Terrain, meter: Meter) -> None:
        self._terrain, self._meter, self._random = terrain, meter, Random(0)
        self._root_side = 0

    def attempt(self, number: int) -> Resumable[Sides | None]:
        """Start afresh, and go on for as long as islands keep going. None says nothing about the board."""
        meter, area = self._meter, len(self._terrain.land)
        # A close vote on the sides may have been wrong, so lean away from the last one, and each time more.
        lean = (number + 1.5) * (1 if self._root_side else -1)
        style = Style.at_random(self._random, lean) if number else Style()
        scale = area * (1 + number * _PATIENCE_GROWTH)
        best = yield from meter.within(_DRAFT_PATIENCE * scale, self._draw_board(style))
        while best and best.islands:
            hope = min(1, _HOPEFUL_SHARE * area / sum(len(island.cells) for island in best.islands))
            best = yield from meter.within(_REWORK_PATIENCE * scale * hope, self._lose_an_island(best))
        return best.sides if best else None

    def _draw_board(self, style: Style) -> Resumable[Components]:
        terrain = self._terrain
        sketch = Sketch(terrain.blank_sides(), [0] * len(terrain.content))
        self._root_side = sketch_window(terrain, terrain.land, sketch, style, self._random, self._meter)
        sides = yield from draft(terrain, terrain.whole, sketch, self._meter)
        return (yield from self._remove_islands(sides, []))

    def _lose_an_island(self, best: Components) -> Resumable[Components]:
        """Rework the place of the largest island, in ever wider windows, until there are fewer islands."""
        failures = count()
        while True:
            reworked = yield from self._rework(best, next(failures))
            if len(reworked.islands) < len(best.islands):
                return reworked
            if len(reworked.islands) == len(best.islands):
                best = reworked

    def _rework(self, best: Components, failures: int) -> Resumable[Components]:
        """Sketch and draft one window again, in a copy that keeps all the rest."""
        terrain, random, meter = self._terrain, self._random, self._meter
        island, *others = best.islands
        margin = int(_FIRST_MARGIN * _MARGIN_GROWTH ** min(failures, terrain.size))
        box = terrain.box_round(way_out(terrain, best, island, random, meter), margin)
        window = terrain.cells(box)
        # A component with no animal may pass for any species.
        sketch = Sketch(best.sides.copy(), [max(0, component.species) for component in best.of])
        sketch_window(terrain, window, sketch, Style.at_random(random), random, meter)
        if failures % 2 == 0 and set(island.cells) <= set(window):
            # It may belong on its host's side, in a moat of the host's species, which no sketch can see.
            for cell in island.cells:
                sketch.sides[cell] = 1 - best.sides[cell]
        sides = yield from draft(terrain, box, sketch, meter)
        return (yield from self._remove_islands(sides, others))

    def _remove_islands(self, sides: Sides, stubborn: list[Component]) -> Resumable[Components]:
        """Improve `sides` by carving and mending, which have already failed on the `stubborn` islands."""
        terrain, meter = self._terrain, self._meter
        components = Components(terrain, sides, meter)
        if components.islands:
            Carver(terrain, components, meter).join_islands()
            components = Components(terrain, sides, meter)
        tried = [island.cells for island in stubborn]
        for effort in _MENDING_EFFORTS:
            # Each mend leaves `components` a little out of date, which can only make a later one fail.
            for island in components.islands:
                if island.cells not in tried:
                    yield
                    island.is_island = not mend(terrain, components, island, effort, self._random, meter)
            if not all(island.is_island for island in components.islands):
                components = Components(terrain, sides, meter)
        return components
