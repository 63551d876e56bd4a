"""Labels: the literals that spell which species a cell's region belongs to."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from gridcoach.puzzles.border.sat.grid import EMPTY
from gridcoach.puzzles.border.sat.solver import FALSE, TRUE, Solver

Label = Sequence[int]

# One literal for each species propagates best, but binary numbers keep the model small when species are many.
_UNARY_SPECIES_COUNTS = range(3, 7)


@cache
def spellings(species_count: int) -> Sequence[Label]:
    """The constant label of each species. Binary numbers leave spare ones, for species with no animals."""
    if species_count in _UNARY_SPECIES_COUNTS:
        length = species_count
        numbers = [1 << species for species in range(species_count)]
    else:
        length = (species_count - 1).bit_length()
        numbers = list(range(1 << length))
    return [tuple(TRUE if number >> place & 1 else FALSE for place in range(length)) for number in numbers]


def new_label(solver: Solver, species_count: int, species: int) -> Label:
    """The label of a species, or for `EMPTY` one that the solver may choose."""
    constants = spellings(species_count)
    if species != EMPTY:
        return constants[species]
    label = tuple(solver.variables(len(constants[0])))
    if species_count in _UNARY_SPECIES_COUNTS:
        solver.add(label)
        for one, other in combinations(label, 2):
            solver.add((-one, -other))
    return label
