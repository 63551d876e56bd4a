"""The rules of rain as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule
from gridcoach.core.step import END

MOVE = Rule(
    "move",
    "move",
    N_("Moving the clouds"),
    N_("The clouds start on the bottom left 2 × 2 cells, and each command moves them all s cells along d."),
)
WRAP = Rule(
    "wrap",
    "move",
    N_("Crossing an edge"),
    N_("A cloud that crosses an edge comes back at the opposite edge, as often as it takes."),
)
RAIN = Rule("rain", "rain", N_("Rain"), N_("Each cell under a cloud becomes wet, and gains 1."))
DIAGONALS = Rule(
    "diagonals",
    "diagonals",
    N_("The diagonals"),
    N_("After all the rain, each wet cell gains 1 for each diagonal neighbour on the board that has water."),
)
CLOUDS = Rule(
    "clouds",
    "clouds",
    N_("New clouds"),
    N_("In every command, each cell that is not wet and holds 2 or more makes a cloud and loses 2."),
)
WET = Rule(
    "wet",
    "clouds",
    N_("Wet cells"),
    N_("A cell makes no cloud in a command in which it was rained on. In the next command it can."),
)
SUM = Rule(
    "sum", END, N_("The sum"), N_("The answer is all the water that is left after the last command."), "sum"
)
RULES = (MOVE, WRAP, RAIN, DIAGONALS, CLOUDS, WET, SUM)
