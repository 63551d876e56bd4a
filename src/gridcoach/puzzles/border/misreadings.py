"""The ways in which learners misread border. Each overrides one clause, asked of all fences at once."""

from functools import cached_property
from itertools import combinations

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.border.checker import neighbours
from gridcoach.puzzles.border.clauses import CHECK, SEARCH
from gridcoach.puzzles.border.search import AllColourings, Colourings, animal_pairs

MISREADINGS = Misreadings()


class FenceRules:
    """The true rules, for boards of one size."""

    def __init__(self, known: AllColourings) -> None:
        self.known = known

    def paths(self) -> Colourings:
        return self.known.fences

    def restricted(self, paths: Colourings) -> Colourings:
        """The paths that may be used: all of them."""
        return paths

    def meet(self, a: Place, b: Place) -> Colourings:
        return self.known.together(a, b)

    @cached_property
    def _usable(self) -> Colourings:
        return self.restricted(self.paths())

    def valid(self, rows: tuple[str, ...]) -> Colourings:
        meeting = 0
        for a, b in animal_pairs(rows, alike=False):
            meeting |= self.meet(a, b)
        return self._usable & ~meeting

    def same_shore(self, a: Place, b: Place) -> Colourings:
        return self.known.all ^ self.known.shore[a] ^ self.known.shore[b]


@MISREADINGS.add(
    "no-coast",
    SEARCH,
    "3/.../.../AB.",
    N_("The program behaves as if only the fence's first and last sides may lie on the coast."),
)
class NoCoast(FenceRules):
    def restricted(self, paths: Colourings) -> Colourings:
        n = self.known.n
        for (a, b), fenced in self.known.fenced.items():
            on_coast = any(a[axis] == b[axis] and a[axis] in (0, n) for axis in (0, 1))
            if on_coast and a != (0, 0) and b != (n, n):
                paths &= ~fenced
        return super().restricted(paths)


@MISREADINGS.add(
    "down-right-only", SEARCH, "2/.A/AB", N_("The program behaves as if the fence never goes up or left.")
)
class DownRightOnly(FenceRules):
    def restricted(self, paths: Colourings) -> Colourings:
        shore = self.known.shore
        for r, c in self.known.cells:
            paths &= ~shore[r, c] | shore[r, c + 1] & shore[r - 1, c]
        return super().restricted(paths)


@MISREADINGS.add(
    "species-whole",
    CHECK,
    "3/.../..A/BAB",
    N_("The program behaves as if all the animals of a species must share one region."),
)
class SpeciesWhole(FenceRules):
    def valid(self, rows: tuple[str, ...]) -> Colourings:
        fences = super().valid(rows)
        for a, b in animal_pairs(rows, alike=True):
            fences &= self.known.together(a, b)
        return fences


@MISREADINGS.add(
    "two-regions", CHECK, "3/.../.../ABC", N_("The program behaves as if there can be only two regions.")
)
class TwoRegions(FenceRules):
    def restricted(self, paths: Colourings) -> Colourings:
        for a, b in combinations(self.known.cells, 2):
            paths &= self.known.together(a, b) | ~self.same_shore(a, b)
        return super().restricted(paths)


@MISREADINGS.add(
    "animals-swim",
    CHECK,
    "3/A../.../BCA",
    N_("The program behaves as if the regions on one side of the fence are joined through the sea."),
)
class AnimalsSwim(FenceRules):
    def meet(self, a: Place, b: Place) -> Colourings:
        return self.same_shore(a, b)


@MISREADINGS.add(
    "corner-twice", SEARCH, "2/AA/BC", N_("The program behaves as if the fence may touch or cross itself.")
)
class CornerTwice(FenceRules):
    def paths(self) -> Colourings:
        return self.known.trails


@MISREADINGS.add(
    "neighbours-only",
    CHECK,
    "2/.A/BC",
    N_("The program behaves as if only adjacent animals must be kept apart."),
)
class NeighboursOnly(FenceRules):
    def meet(self, a: Place, b: Place) -> Colourings:
        return super().meet(a, b) if b in neighbours(a) else 0
