"""The rules of tornado as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule
from gridcoach.core.step import END

ROUTE = Rule(
    "route",
    "move",
    N_("The route"),
    N_("From the centre, the tornado goes left 1, down 1, right 2, up 2, left 3, and so on."),
)
SHARES = Rule(
    "shares",
    "scatter",
    N_("The shares"),
    N_("Nine cells each get a share of all the sand in the entered cell, rounded down by itself."),
)
FACING = Rule(
    "facing",
    "scatter",
    N_("Turning the pattern"),
    N_("The pattern of shares turns to face the way that the tornado moves."),
)
REST = Rule(
    "rest",
    "scatter",
    N_("The rest"),
    N_("The cell ahead gets what is left after all nine shares, even those that land off the board."),
)
EMPTY = Rule(
    "empty", "scatter", N_("Emptying the cell"), N_("No sand stays in the cell that the tornado enters.")
)
STOP = Rule(
    "end",
    END,
    N_("The last move"),
    N_("The tornado stops after it has scattered the sand of the top left cell."),
)
LOST = Rule(
    "lost",
    END,
    N_("The sand off the board"),
    N_("The answer is all the sand that landed off the board, from the shares and the rest alike."),
    output="lost",
)
RULES = ROUTE, SHARES, FACING, REST, EMPTY, STOP, LOST
