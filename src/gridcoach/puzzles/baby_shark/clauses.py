"""The rules of baby-shark as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule

SWIM = Rule(
    "swim",
    "choose",
    N_("Searching the sea"),
    N_("Every search starts afresh. The shark passes water, and fish no larger than itself."),
)
START = Rule(
    "start", "choose", N_("The start cell"), N_("The cell of the 9 is water once the shark has left it.")
)
PREY = Rule(
    "prey", "choose", N_("What it can eat"), N_("The shark eats only fish that are smaller than itself.")
)
NEAREST = Rule(
    "nearest",
    "choose",
    N_("The nearest fish"),
    N_("Of the fish that it can eat, the shark goes for the one with the shortest route."),
)
ROW = Rule(
    "row",
    "choose",
    N_("The fish's row"),
    N_("Of equally near fish, the one in the smallest row is eaten."),
)
COLUMN = Rule(
    "column",
    "choose",
    N_("The fish's column"),
    N_("Of equally near fish in one row, the one in the smallest column is eaten."),
)
EAT = Rule("eat", "eat", N_("Eating"), N_("The shark moves to the fish's cell, and the fish is gone."))
GROW = Rule(
    "grow",
    "grow",
    N_("Growing"),
    N_("The shark starts at size 2. When its meals since it last grew equal its size, it grows by 1."),
)
TIME = Rule(
    "time",
    "end",
    N_("The time"),
    N_("Each meal adds the number of steps in the shortest route to it."),
    output="time",
)
END = Rule(
    "end", "end", N_("The end"), N_("The shark goes on for just as long as it can reach a smaller fish.")
)

RULES = (SWIM, START, PREY, NEAREST, ROW, COLUMN, EAT, GROW, TIME, END)
