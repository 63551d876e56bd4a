"""The ways in which learners misread shark. Each overrides one clause of the rules, so any two combine."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from gridcoach.core.i18n import N_
from gridcoach.core.puzzle import Misreading
from gridcoach.core.values import Place
from gridcoach.puzzles.shark.board import BLACK, RAINBOW, Grid
from gridcoach.puzzles.shark.rules import STEPS, Group, Rules, flood


class RainbowVisited(Rules):
    def connected(self, grid: Grid, start: Place, earlier: list[Group]) -> list[Place]:
        used = {cell for group in earlier for cell in group.cells}
        free = set(super().connected(grid, start, earlier)) - used
        return flood(grid, start, lambda near, block: near in free, self.steps)


class RainbowVisitedThenReflooded(RainbowVisited):
    """Removal floods afresh, and so takes the rainbows that the count missed."""

    def remove(self, grid: Grid, group: Group) -> tuple[Grid, int]:
        return super().remove(grid, group._replace(cells=tuple(self.connected(grid, group.cells[0], []))))


class RainbowVisitedScoredAsCounted(RainbowVisitedThenReflooded):
    def remove(self, grid: Grid, group: Group) -> tuple[Grid, int]:
        return super().remove(grid, group)[0], len(group.cells) ** 2


class AnchorLast(Rules):
    def anchor(self, candidates: list[Place]) -> Place:
        return max(candidates)


def anchor_last_found(order: Sequence[Place]) -> type[Rules]:
    """The last block of a breadth-first search depends on the order of its four steps."""

    class AnchorLastFound(Rules):
        steps = order

        def anchor(self, candidates: list[Place]) -> Place:
            return candidates[-1]

    return AnchorLastFound


class AnchorRainbow(Rules):
    def may_anchor(self, block: int, colour: int) -> bool:
        return True


class RainbowOnly(Rules):
    def is_coloured(self, block: int) -> bool:
        return block >= RAINBOW

    def anchor_rank(self, group: Group) -> Place:
        """Rainbows alone have no anchor, so a tie between two such groups is left open."""
        return (0, 0) if group.colour == RAINBOW else super().anchor_rank(group)


class TieNoRainbow(Rules):
    def rainbow_rank(self, group: Group) -> int:
        return 0


class TieFewestRainbows(Rules):
    def rainbow_rank(self, group: Group) -> int:
        return -group.rainbows


class TieSmallestAnchor(Rules):
    def anchor_rank(self, group: Group) -> Place:
        first, second = super().anchor_rank(group)
        return -first, -second


class TieColumnFirst(Rules):
    def anchor_rank(self, group: Group) -> Place:
        return super().anchor_rank(group)[::-1]


class SizeIgnored(Rules):
    def size_rank(self, group: Group) -> int:
        return 0


class SingleBlock(Rules):
    smallest_group = 1


class Clockwise(Rules):
    def turn(self, grid: Grid) -> Grid:
        return tuple(zip(*grid[::-1], strict=True))


class ThroughBlack(Rules):
    def drop(self, column: Sequence[int]) -> list[int]:
        fallen = iter(super().drop([block for block in column if block != BLACK]))
        return [BLACK if block == BLACK else next(fallen) for block in column]


class BlackFalls(Rules):
    def falls(self, block: int) -> bool:
        return block == BLACK or super().falls(block)


class RainbowFixed(Rules):
    def falls(self, block: int) -> bool:
        return block != RAINBOW and super().falls(block)


class NoFirstGravity(Rules):
    def first_gravity(self, grid: Grid) -> Grid:
        return grid


class NoSecondGravity(Rules):
    def second_gravity(self, grid: Grid) -> Grid:
        return grid


class Known(NamedTuple):
    """`forms` are the ways in which programs make the mistake. In `witness`, a slash is a line break."""

    misreading: Misreading
    forms: Sequence[type[Rules]]
    witness: str


def _known(id_: str, forms: Sequence[type[Rules]], witness: str, behaviour: str, rule: str) -> Known:
    return Known(Misreading(id_, behaviour, rule), forms, witness)


_ANCHOR = N_(
    "The anchor is the group's coloured block in the smallest row, then the smallest column. "
    "A rainbow never is."
)
_ORDER = N_(
    "The group with the most blocks wins; then the most rainbows; then the largest anchor row; "
    "then the largest anchor column."
)
_GROUP = N_("A group has at least two blocks, and at least one of them is coloured.")
_GRAVITY = N_("Black blocks never move. Every other block falls until it meets a block or the floor.")
_SEQUENCE = N_("After a removal come gravity, a turn of 90° counter-clockwise, and gravity again.")

KNOWN = (
    _known(
        "rainbow-visited",
        [RainbowVisited, RainbowVisitedThenReflooded, RainbowVisitedScoredAsCounted],
        "2 2/1 0/2 2",
        N_("The program behaves as if a rainbow stays visited once one group has used it."),
        N_("A rainbow can belong to several groups at once. Clear its visited mark after each search."),
    ),
    _known(
        "anchor-last",
        [AnchorLast, *map(anchor_last_found, permutations(STEPS))],
        "3 3/1 2 1/1 3 3/2 3 3",
        N_("The program behaves as if a group's anchor is its last coloured block."),
        _ANCHOR,
    ),
    _known(
        "anchor-rainbow",
        [AnchorRainbow],
        "3 2/-1 -1 0/0 2 1/-1 2 1",
        N_("The program behaves as if a rainbow can be the anchor."),
        _ANCHOR,
    ),
    _known(
        "rainbow-only",
        [RainbowOnly],
        "2 1/-1 -1/0 0",
        N_("The program behaves as if rainbows alone make a group."),
        _GROUP,
    ),
    _known(
        "tie-no-rainbow",
        [TieNoRainbow],
        "3 3/-1 0 1/-1 -1 3/-1 -1 3",
        N_("The program behaves as if rainbows do not count in a tie."),
        _ORDER,
    ),
    _known(
        "tie-fewest-rainbows",
        [TieFewestRainbows],
        "3 3/-1 -1 -1/-1 3 3/0 1 -1",
        N_("The program behaves as if the group with fewer rainbows wins a tie."),
        _ORDER,
    ),
    _known(
        "tie-smallest-anchor",
        [TieSmallestAnchor],
        "3 2/2 2 2/1 -1 0/1 1 0",
        N_("The program behaves as if the smallest anchor wins a tie."),
        _ORDER,
    ),
    _known(
        "tie-column-first",
        [TieColumnFirst],
        "3 2/0 1 2/-1 -1 0/0 1 -1",
        N_("The program behaves as if anchors are compared by column before row."),
        _ORDER,
    ),
    _known(
        "size-ignored",
        [SizeIgnored],
        "2 2/1 1/0 2",
        N_("The program behaves as if size plays no part in choosing a group."),
        _ORDER,
    ),
    _known(
        "single-block",
        [SingleBlock],
        "1 1/1",
        N_("The program behaves as if one block alone is a group."),
        _GROUP,
    ),
    _known(
        "clockwise",
        [Clockwise],
        "3 2/-1 1 -1/-1 2 2/-1 1 -1",
        N_("The program behaves as if the board turns clockwise."),
        _SEQUENCE,
    ),
    _known(
        "through-black",
        [ThroughBlack],
        "3 2/-1 2 2/-1 -1 0/1 1 0",
        N_("The program behaves as if blocks fall past black ones."),
        _GRAVITY,
    ),
    _known(
        "black-falls",
        [BlackFalls],
        "3 1/-1 -1 0/-1 -1 1/0 1 -1",
        N_("The program behaves as if black blocks fall."),
        _GRAVITY,
    ),
    _known(
        "rainbow-fixed",
        [RainbowFixed],
        "3 2/-1 1 0/-1 -1 2/0 1 0",
        N_("The program behaves as if rainbows do not fall."),
        _GRAVITY,
    ),
    _known(
        "no-first-gravity",
        [NoFirstGravity],
        "3 3/-1 -1 1/-1 -1 1/-1 3 3",
        N_("The program behaves as if there is no gravity before the turn."),
        _SEQUENCE,
    ),
    _known(
        "no-second-gravity",
        [NoSecondGravity],
        "3 2/2 -1 2/1 -1 0/1 1 0",
        N_("The program behaves as if there is no gravity after the turn."),
        _SEQUENCE,
    ),
)
