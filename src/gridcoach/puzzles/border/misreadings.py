"""The ways in which learners misread border. Each overrides one clause, asked of all fences at once."""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gridcoach.core.i18n import N_
from gridcoach.core.puzzle import Misreading
from gridcoach.core.values import Place
from gridcoach.puzzles.border.rules import neighbours
from gridcoach.puzzles.border.search import Colourings, Table, animal_pairs


class Reading:
    """The true rules, for boards of one size."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def paths(self) -> Colourings:
        return self.table.fences

    def restricted(self, paths: Colourings) -> Colourings:
        """The paths that may be used: all of them."""
        return paths

    def meet(self, a: Place, b: Place) -> Colourings:
        return self.table.together(a, b)

    @cached_property
    def _usable(self) -> Colourings:
        return self.restricted(self.paths())

    def valid(self, rows: tuple[str, ...]) -> Colourings:
        meeting = 0
        for a, b in animal_pairs(rows, alike=False):
            meeting |= self.meet(a, b)
        return self._usable & ~meeting

    def same_shore(self, a: Place, b: Place) -> Colourings:
        return self.table.all ^ self.table.shore[a] ^ self.table.shore[b]


class NoCoast(Reading):
    def restricted(self, paths: Colourings) -> Colourings:
        n = self.table.n
        for (a, b), fenced in self.table.fenced.items():
            on_coast = any(a[axis] == b[axis] and a[axis] in (0, n) for axis in (0, 1))
            if on_coast and a != (0, 0) and b != (n, n):
                paths &= ~fenced
        return super().restricted(paths)


class DownRightOnly(Reading):
    def restricted(self, paths: Colourings) -> Colourings:
        shore = self.table.shore
        for r, c in self.table.cells:
            paths &= ~shore[r, c] | shore[r, c + 1] & shore[r - 1, c]
        return super().restricted(paths)


class SpeciesWhole(Reading):
    def valid(self, rows: tuple[str, ...]) -> Colourings:
        fences = super().valid(rows)
        for a, b in animal_pairs(rows, alike=True):
            fences &= self.table.together(a, b)
        return fences


class TwoRegions(Reading):
    def restricted(self, paths: Colourings) -> Colourings:
        for a, b in combinations(self.table.cells, 2):
            paths &= self.table.together(a, b) | ~self.same_shore(a, b)
        return super().restricted(paths)


class AnimalsSwim(Reading):
    def meet(self, a: Place, b: Place) -> Colourings:
        return self.same_shore(a, b)


class CornerTwice(Reading):
    def paths(self) -> Colourings:
        return self.table.trails


class NeighboursOnly(Reading):
    def meet(self, a: Place, b: Place) -> Colourings:
        return super().meet(a, b) if b in neighbours(a) else 0


class Known(NamedTuple):
    """In a witness, a slash is a line break."""

    misreading: Misreading
    form: type[Reading]
    witness: str


def _known(id_: str, form: type[Reading], witness: str, behaviour: str, rule: str) -> Known:
    return Known(Misreading(id_, behaviour, rule), form, witness)


KNOWN = (
    _known(
        "no-coast",
        NoCoast,
        "3/.../.../AB.",
        N_("The program behaves as if only the fence's first and last sides may lie on the coast."),
        N_("The fence may run along the coast for as long as it likes."),
    ),
    _known(
        "down-right-only",
        DownRightOnly,
        "2/.A/AB",
        N_("The program behaves as if the fence never goes up or left."),
        N_("The fence may go in all four directions."),
    ),
    _known(
        "species-whole",
        SpeciesWhole,
        "3/.../..A/BAB",
        N_("The program behaves as if all the animals of a species must share one region."),
        N_("A species may be split over several regions. Only two species in one region is forbidden."),
    ),
    _known(
        "two-regions",
        TwoRegions,
        "3/.../.../ABC",
        N_("The program behaves as if there can be only two regions."),
        N_("Each time that the fence returns to the coast it can cut off another region."),
    ),
    _known(
        "animals-swim",
        AnimalsSwim,
        "3/A../.../BCA",
        N_("The program behaves as if the regions on one side of the fence are joined through the sea."),
        N_("Animals do not swim. Regions that only the sea connects may hold different species."),
    ),
    _known(
        "corner-twice",
        CornerTwice,
        "2/AA/BC",
        N_("The program behaves as if the fence may touch or cross itself."),
        N_("The fence passes no corner twice."),
    ),
    _known(
        "neighbours-only",
        NeighboursOnly,
        "2/.A/BC",
        N_("The program behaves as if only adjacent animals must be kept apart."),
        N_(
            "Animals walk through empty cells, so no region may hold two species, however far apart they are."
        ),
    ),
)
