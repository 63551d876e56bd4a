"""The rules of firestorm as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule
from gridcoach.core.step import END

TURN = Rule(
    "turn", "turn", N_("Turning the tiles"), N_("Each tile turns 90° clockwise, with every cell in it.")
)
MELT = Rule(
    "melt",
    "melt",
    N_("Melting"),
    N_("At every level, all cells with ice that have fewer than three icy neighbours lose 1 at once."),
)
SUM = Rule(
    "sum",
    END,
    N_("The sum"),
    N_("The first line is all the ice that is left after the last level."),
    output="sum",
)
LUMP = Rule(
    "lump",
    END,
    N_("The largest lump"),
    N_("A lump is one or more cells with ice that connect by their sides."),
    output="lump",
)
RULES = (TURN, MELT, SUM, LUMP)
