"""Every rule of the puzzle but the one against loops, as clauses over any window of the board.

Each cell has a side and a label. The fence runs between neighbours on different sides, and all other
neighbours share their label.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import mul

from gridcoach.puzzles.border.sat.labels import Alphabet
from gridcoach.puzzles.border.sat.solver import FALSE, TRUE, Solver
from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Sides, Terrain

# Cells of one component next to a window, their side, and their species, or EMPTY if it is free to change.
Pin = tuple[Sequence[int], int, int]
# A cell, its neighbour to the east or south, and the literal that says the fence runs between them.
Segment = tuple[int, int, int]


class Model:
    """Beyond the window it knows only the sea and the pins. So, with no pins, every fence satisfies it.

    Labels can spell the species in the window and in the pins, and any `guests`.
    """

    def __init__(
        self,
        terrain: Terrain,
        window: Sequence[int],
        solver: Solver,
        pins: Sequence[Pin] = (),
        guests: Iterable[int] = (),
    ) -> None:
        self.terrain, self.window, self.solver = terrain, window, solver
        residents = [terrain.content[cell] for cell in window] + [species for _, _, species in pins]
        self._alphabet = alphabet = Alphabet([*residents, *guests], solver)
        self._labels = {
            cell: alphabet.new_label(terrain.content[cell]) for cell in solver.meter.each(window, 3)
        }
        self.segments = self._inner_segments()
        # Sides come last so as to be decided first. If segments were, then one wrong segment would swap the
        # sides of all that lies beyond it, and the solution would be nothing like the preferred picture.
        self.side = dict(zip(window, solver.variables(len(window)), strict=True))
        self._define_inner_segments()

        for cell in terrain.surroundings(window):
            if terrain.content[cell] == SEA:
                self._fix_side(cell, terrain.sea_side(cell))
        for cells, side, species in pins:
            self._labels |= dict.fromkeys(cells, alphabet.new_label(species))
            for cell in cells:
                self._fix_side(cell, side)
        self._share_labels()
        self._forbid_checkerboards()

    def prefer(self, sides: Sides, species_at: Callable[[int], int]) -> None:
        """Start the search from this picture, which need not obey the rules."""
        each, spelling = self.solver.meter.each, self._alphabet.spelling
        literals = [fenced if sides[a] != sides[b] else -fenced for a, b, fenced in self.segments]
        literals += self.literals(self.window, sides)
        for cell in each(self.window, 2):
            if self.terrain.content[cell] == EMPTY and (species := species_at(cell)) in spelling:
                literals += map(mul, self._labels[cell], spelling[species])
        self.solver.prefer(literals)

    def literals(self, cells: Iterable[int], sides: Sides) -> list[int]:
        """For each cell, the literal that puts it on the same side as `sides` does."""
        return [self.side[cell] if sides[cell] else -self.side[cell] for cell in cells]

    def read_sides(self, sides: Sides) -> None:
        """Write the solver's solution over the window's part of `sides`."""
        solution = self.solver.solution()
        for cell in self.window:
            sides[cell] = self.side[cell] in solution

    def read_species(self, species: list[int]) -> None:
        """Write the solver's solution over the window's part of `species`."""
        solution = self.solver.solution()
        for cell in self.window:
            species[cell] = self._alphabet.read(self._labels[cell], solution)

    def _inner_segments(self) -> list[Segment]:
        steps, inside = (1, self.terrain.width), self._labels
        pairs = [(cell, cell + step) for cell in self.window for step in steps if cell + step in inside]
        literals = self.solver.variables(len(pairs))
        return [(cell, neighbour, fenced) for (cell, neighbour), fenced in zip(pairs, literals, strict=True)]

    def _define_inner_segments(self) -> None:
        add, side = self.solver.add, self.side
        for cell, neighbour, fenced in self.solver.meter.each(self.segments, 2):
            here, there = side[cell], side[neighbour]
            add((-fenced, here, there))
            add((-fenced, -here, -there))
            add((fenced, -here, there))
            add((fenced, here, -there))

    def _fix_side(self, cell: int, side: int) -> None:
        """Place a cell outside the window. Its segments need no variables: each is a neighbour's side."""
        self.side[cell] = TRUE if side else FALSE
        for step in self.terrain.steps:
            there = self.side.get(cell + step, TRUE)
            if there not in (TRUE, FALSE):
                first, second = sorted((cell, cell + step))
                self.segments.append((first, second, -there if side else there))

    def _share_labels(self) -> None:
        add, labels = self.solver.add, self._labels
        for cell, neighbour, fenced in self.solver.meter.each(self.segments, self._alphabet.length):
            if cell in labels and neighbour in labels:
                for mine, yours in zip(labels[cell], labels[neighbour], strict=True):
                    # The solver would drop the clauses that a constant satisfies, but more slowly.
                    if mine != FALSE and yours != TRUE:
                        add((fenced, -mine, yours))
                    if mine != TRUE and yours != FALSE:
                        add((fenced, mine, -yours))

    def _forbid_checkerboards(self) -> None:
        add, side, width = self.solver.add, self.side, self.terrain.width
        for cell, here in self.solver.meter.each(list(side.items()), 2):
            east, south, diagonal = side.get(cell + 1), side.get(cell + width), side.get(cell + width + 1)
            if east and south and diagonal:
                add((here, diagonal, -east, -south))
                add((-here, -diagonal, east, south))
