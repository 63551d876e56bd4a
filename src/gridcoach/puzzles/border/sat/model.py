"""The rules of the puzzle as clauses, over any window of the board.

Each cell has a side, and a label that names the species of its region. The fence runs between neighbours on
different sides, and all other neighbours share their label. That leaves only closed loops to rule out.

For those, a bit travels along the fence and flips at each turn that has side 1 to its south-east and side 0
to its north-west. These are the turns that swing the heading across one fixed diagonal. A loop turns through
a full circle, so it crosses that diagonal an odd number of times, and its bit would differ from itself.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations

from gridcoach.puzzles.border.sat.grid import EMPTY, SEA, Grid, Sides
from gridcoach.puzzles.border.sat.solver import FALSE, TRUE, Solver
from gridcoach.puzzles.border.sat.work import Meter

Label = Sequence[int]

# One literal a species propagates best, but binary numbers keep the model small when species are many.
_MOST_UNARY_SPECIES = 6


class Model:
    """What lies beyond the window is unknown, but for the sea and the cells given to `pin`.

    So, with nothing pinned, every fence of the whole board satisfies the model of every window.
    """

    def __init__(self, grid: Grid, window: Sequence[int], solver: Solver, meter: Meter) -> None:
        self.grid, self.window, self.solver, self._meter = grid, window, solver, meter
        self._unary = 2 < grid.species_count <= _MOST_UNARY_SPECIES
        self._codes = _unary_codes(grid.species_count) if self._unary else _binary_codes(grid.species_count)
        self.side = dict(zip(window, solver.variables(len(window)), strict=True))
        self._label = {cell: self.new_label(grid.content[cell]) for cell in self._metered(window, 2)}
        # (cell, neighbour to its south or east, whether the fence runs between them)
        self._segments: list[tuple[int, int, int]] = []
        self._bits: dict[int, int] = {}
        for cell in grid.surroundings(window):
            if grid.content[cell] == SEA:
                self.side[cell] = TRUE if grid.sea_side(cell) else FALSE

    def new_label(self, species: int) -> Label:
        """The constant label of a species, or for `EMPTY` one that the solver may choose."""
        if species != EMPTY:
            return self._codes[species]
        label = tuple(self.solver.variables(len(self._codes[0])))
        if self._unary:
            add = self.solver.add
            add(label)
            for one, other in combinations(label, 2):
                add((-one, -other))
        return label

    def pin(self, cell: int, side: int, label: Label) -> None:
        """Fix a cell next to the window. Call this before `separate_species`."""
        self.side[cell] = TRUE if side else FALSE
        self._label[cell] = label

    def separate_species(self) -> None:
        """Add every rule but the one against loops."""
        side, width, add = self.side, self.grid.width, self.solver.add
        for cell in self._metered(sorted(side), 8 + 2 * len(self._codes[0])):
            here = side[cell]
            east, south, south_east = side.get(cell + 1), side.get(cell + width), side.get(cell + width + 1)
            if east:
                self._add_segment(cell, cell + 1)
            if south:
                self._add_segment(cell, cell + width)
            if east and south and south_east:
                add((here, south_east, -east, -south))
                add((-here, -south_east, east, south))

    def _add_segment(self, cell: int, neighbour: int) -> None:
        add = self.solver.add
        here, there = self.side[cell], self.side[neighbour]
        if there in (TRUE, FALSE):
            if here in (TRUE, FALSE):
                return
            fenced = -here * there
        elif here in (TRUE, FALSE):
            fenced = -here * there
        else:
            fenced = self.solver.variable()
            add((-fenced, here, there))
            add((-fenced, -here, -there))
            add((fenced, -here, there))
            add((fenced, here, -there))
        self._segments.append((cell, neighbour, fenced))
        if cell in self._label and neighbour in self._label:
            for mine, yours in zip(self._label[cell], self._label[neighbour], strict=True):
                if mine != FALSE and yours != TRUE:
                    add((fenced, -mine, yours))
                if mine != TRUE and yours != FALSE:
                    add((fenced, mine, -yours))

    def forbid_loops(self, pardoned: Container[int] = ()) -> None:
        """Rule out every loop in the window, but those that turn at a `pardoned` corner."""
        side, width, add = self.side, self.grid.width, self.solver.add
        corners = sorted({cell + step for cell in self.window for step in (0, 1, width, width + 1)})
        bits = self._bits = dict(zip(corners, self.solver.variables(2 * len(corners))[::2], strict=True))
        for corner in self._metered(corners, 4):
            south_east, north_west = side.get(corner), side.get(corner - width - 1)
            if south_east and north_west and corner not in pardoned:
                vertical = bits[corner]
                horizontal = vertical + 1
                add((south_east, vertical, -horizontal))
                add((south_east, -vertical, horizontal))
                add((-north_west, vertical, -horizontal))
                add((-north_west, -vertical, horizontal))
                add((-south_east, north_west, vertical, horizontal))
                add((-south_east, north_west, -vertical, -horizontal))
        for cell, neighbour, fenced in self._metered(self._segments, 2):
            is_horizontal = neighbour - cell == width
            start, end = bits[neighbour] + is_horizontal, bits[cell + width + 1] + is_horizontal
            add((-fenced, start, -end))
            add((-fenced, -start, end))

    @property
    def corners(self) -> Mapping[int, int]:
        return self._bits

    def bit(self, corner: int, step: int) -> int:
        """The travelling bit at a corner of the window, on the line that `step` runs along."""
        return self._bits[corner] + (abs(step) == 1)

    def prefer(self, sides: Sides, species: Mapping[int, int] | Sequence[int]) -> None:
        """Start the search from this picture of the window, which need not obey the rules."""
        literals = [self.side[cell] if sides[cell] else -self.side[cell] for cell in self.window]
        literals += [fenced if sides[a] != sides[b] else -fenced for a, b, fenced in self._segments]
        for cell in self._metered(self.window, 2):
            if self.grid.content[cell] == EMPTY and species[cell] != EMPTY:
                literals += map(int.__mul__, self._label[cell], self._codes[species[cell]])
        self.solver.prefer(literals)

    def paint(self, sides: Sides) -> Sides:
        """Copy the solver's solution into the window's part of `sides`."""
        true = self.solver.true_literals()
        for cell in self.window:
            sides[cell] = self.side[cell] in true
        return sides

    def _metered(self, items, work_each: int) -> Iterator:
        for start in range(0, len(items), 1000):
            batch = items[start : start + 1000]
            self._meter.charge(work_each * len(batch))
            yield from batch


def _unary_codes(count: int) -> list[Label]:
    return [[TRUE if place == species else FALSE for place in range(count)] for species in range(count)]


def _binary_codes(count: int) -> list[Label]:
    places = range((count - 1).bit_length())
    return [[TRUE if species >> place & 1 else FALSE for place in places] for species in range(count)]
