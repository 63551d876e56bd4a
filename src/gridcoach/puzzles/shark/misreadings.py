"""The ways in which learners misread shark. Each overrides one clause of the rules, so any two combine."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from gridcoach.core.grid import SIDES, Grid, Place, flood
from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.shark import clauses
from gridcoach.puzzles.shark.board import BLACK, RAINBOW
from gridcoach.puzzles.shark.rules import Group, SharkRules

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "rainbow-visited",
    clauses.SHARED_RAINBOW,
    "2 2/1 0/2 2",
    N_("The program behaves as if a rainbow stays visited once one group has used it."),
)
class RainbowVisited(SharkRules):
    def connected(self, grid: Grid, start: Place, earlier: list[Group]) -> list[Place]:
        used = {cell for group in earlier for cell in group.cells}
        free = set(super().connected(grid, start, earlier)) - used
        return flood(grid, start, lambda near, block: near in free, self.directions)


@MISREADINGS.add_form
class RainbowVisitedThenReflooded(RainbowVisited):
    """Removal floods afresh, and so takes the rainbows that the count missed."""

    def remove(self, grid: Grid, group: Group) -> tuple[Grid, int]:
        return super().remove(grid, replace(group, cells=tuple(self.connected(grid, group.cells[0], []))))


@MISREADINGS.add_form
class RainbowVisitedScoredAsCounted(RainbowVisitedThenReflooded):
    def remove(self, grid: Grid, group: Group) -> tuple[Grid, int]:
        return super().remove(grid, group)[0], len(group.cells) ** 2


@MISREADINGS.add(
    "anchor-last",
    clauses.ANCHOR,
    "3 3/1 2 1/1 3 3/2 3 3",
    N_("The program behaves as if a group's anchor is its last coloured block."),
)
class AnchorLast(SharkRules):
    def anchor(self, candidates: list[Place]) -> Place:
        return max(candidates)


for order in permutations(SIDES):

    @MISREADINGS.add_form
    class AnchorLastFound(SharkRules):
        """The last block of a breadth-first search depends on the order of its four directions."""

        directions = order

        def anchor(self, candidates: list[Place]) -> Place:
            return candidates[-1]


@MISREADINGS.add(
    "anchor-rainbow",
    clauses.ANCHOR,
    "3 2/-1 -1 0/0 2 1/-1 2 1",
    N_("The program behaves as if a rainbow can be the anchor."),
)
class AnchorRainbow(SharkRules):
    def may_anchor(self, block: int, colour: int) -> bool:
        return True


@MISREADINGS.add(
    "rainbow-only",
    clauses.GROUP,
    "2 1/-1 -1/0 0",
    N_("The program behaves as if rainbows alone make a group."),
)
class RainbowOnly(SharkRules):
    def is_coloured(self, block: int) -> bool:
        return block >= RAINBOW

    def anchor_rank(self, group: Group) -> Place:
        """Rainbows alone have no anchor, so a tie between two such groups is left open."""
        return (0, 0) if group.colour == RAINBOW else super().anchor_rank(group)


@MISREADINGS.add(
    "tie-no-rainbow",
    clauses.RAINBOW_COUNT,
    "3 3/-1 0 1/-1 -1 3/-1 -1 3",
    N_("The program behaves as if rainbows do not count in a tie."),
)
class TieNoRainbow(SharkRules):
    def rainbow_rank(self, group: Group) -> int:
        return 0


@MISREADINGS.add(
    "tie-fewest-rainbows",
    clauses.RAINBOW_COUNT,
    "3 3/-1 -1 -1/-1 3 3/0 1 -1",
    N_("The program behaves as if the group with fewer rainbows wins a tie."),
)
class TieFewestRainbows(SharkRules):
    def rainbow_rank(self, group: Group) -> int:
        return -group.rainbows


@MISREADINGS.add(
    "tie-smallest-anchor",
    clauses.ANCHOR_ROW,
    "3 2/2 2 2/1 -1 0/1 1 0",
    N_("The program behaves as if the smallest anchor wins a tie."),
)
class TieSmallestAnchor(SharkRules):
    def anchor_rank(self, group: Group) -> Place:
        first, second = super().anchor_rank(group)
        return -first, -second


@MISREADINGS.add(
    "tie-column-first",
    clauses.ANCHOR_ROW,
    "3 2/0 1 2/-1 -1 0/0 1 -1",
    N_("The program behaves as if anchors are compared by column before row."),
)
class TieColumnFirst(SharkRules):
    def anchor_rank(self, group: Group) -> Place:
        return super().anchor_rank(group)[::-1]


@MISREADINGS.add(
    "size-ignored",
    clauses.SIZE,
    "2 2/1 1/0 2",
    N_("The program behaves as if size plays no part in choosing a group."),
)
class SizeIgnored(SharkRules):
    def size_rank(self, group: Group) -> int:
        return 0


@MISREADINGS.add(
    "single-block", clauses.GROUP, "1 1/1", N_("The program behaves as if one block alone is a group.")
)
class SingleBlock(SharkRules):
    smallest_group = 1


@MISREADINGS.add(
    "clockwise",
    clauses.TURN,
    "3 2/-1 1 -1/-1 2 2/-1 1 -1",
    N_("The program behaves as if the board turns clockwise."),
)
class Clockwise(SharkRules):
    def turn(self, grid: Grid) -> Grid:
        return tuple(zip(*grid[::-1], strict=True))


@MISREADINGS.add(
    "through-black",
    clauses.FALL,
    "3 2/-1 2 2/-1 -1 0/1 1 0",
    N_("The program behaves as if blocks fall past black ones."),
)
class ThroughBlack(SharkRules):
    def drop(self, column: Sequence[int]) -> list[int]:
        fallen = iter(super().drop([block for block in column if block != BLACK]))
        return [BLACK if block == BLACK else next(fallen) for block in column]


@MISREADINGS.add(
    "black-falls",
    clauses.FALL,
    "3 1/-1 -1 0/-1 -1 1/0 1 -1",
    N_("The program behaves as if black blocks fall."),
)
class BlackFalls(SharkRules):
    def falls(self, block: int) -> bool:
        return block == BLACK or super().falls(block)


@MISREADINGS.add(
    "rainbow-fixed",
    clauses.FALL,
    "3 2/-1 1 0/-1 -1 2/0 1 0",
    N_("The program behaves as if rainbows do not fall."),
)
class RainbowFixed(SharkRules):
    def falls(self, block: int) -> bool:
        return block != RAINBOW and super().falls(block)


@MISREADINGS.add(
    "no-first-gravity",
    clauses.FALL,
    "3 3/-1 -1 1/-1 -1 1/-1 3 3",
    N_("The program behaves as if there is no gravity before the turn."),
)
class NoFirstGravity(SharkRules):
    def first_gravity(self, grid: Grid) -> Grid:
        return grid


@MISREADINGS.add(
    "no-second-gravity",
    clauses.FALL,
    "3 2/2 -1 2/1 -1 0/1 1 0",
    N_("The program behaves as if there is no gravity after the turn."),
)
class NoSecondGravity(SharkRules):
    def second_gravity(self, grid: Grid) -> Grid:
        return grid


@MISREADINGS.add(
    "colour-bomb",
    clauses.RAINBOW_COUNT,
    "4 5/2 3 3 4/3 1 1 5/4 4 3 1/4 -1 3 2",
    N_("The program behaves as if ties are broken as in Codetree's Colour Bomb."),
    lookalike=True,
)
class ColourBomb(TieFewestRainbows):
    def anchor(self, candidates: list[Place]) -> Place:
        return max(candidates, key=lambda place: (place[0], -place[1]))

    def anchor_rank(self, group: Group) -> Place:
        return group.anchor[0], -group.anchor[1]
