"""Labels: the literals that spell which species a cell's component belongs to."""

from collections.abc import Container, Iterable, Sequence
from itertools import combinations

from gridcoach.puzzles.border.sat.solver import FALSE, TRUE, Solver
from gridcoach.puzzles.border.sat.terrain import EMPTY

Label = Sequence[int]

# One literal for each species propagates best, but binary numbers keep the model small when species are many.
_UNARY_SPECIES_COUNTS = range(3, 7)


class Alphabet:
    """The labels of one model. It knows only the species that matter there, which keeps labels short."""

    def __init__(self, species: Iterable[int], solver: Solver) -> None:
        self._solver = solver
        known = sorted(set(species) - {EMPTY})
        self._is_unary = len(known) in _UNARY_SPECIES_COUNTS
        self.length = len(known) if self._is_unary else max(0, len(known) - 1).bit_length()
        self.spelling: dict[int, Label] = {
            one: self._spell(1 << index if self._is_unary else index) for index, one in enumerate(known)
        }
        self._meaning = {tuple(bit == TRUE for bit in label): one for one, label in self.spelling.items()}

    def new_label(self, species: int) -> Label:
        """The label of a species, or for `EMPTY` one that the solver may choose."""
        if species != EMPTY:
            return self.spelling[species]
        label = tuple(self._solver.variables(self.length))
        if self._is_unary:
            add = self._solver.add
            add(label)
            for one, other in combinations(label, 2):
                add((-one, -other))
        return label

    def read(self, label: Label, solution: Container[int]) -> int:
        """The species that a label spells. A spare number is a component with no animal, so any will do."""
        return self._meaning.get(tuple(map(solution.__contains__, label)), 0)

    def _spell(self, number: int) -> Label:
        return tuple(TRUE if number >> place & 1 else FALSE for place in range(self.length))
