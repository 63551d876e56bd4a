"""The rules of shark as a learner is told of them, in the order in which they apply."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule

GROUP = Rule(
    "group",
    "choose",
    N_("Finding groups"),
    N_("A group is a coloured block and all that it reaches through its colour and rainbows: two or more."),
    later_stages=("remove",),
)
SHARED_RAINBOW = Rule(
    "shared-rainbow",
    "choose",
    N_("Shared rainbows"),
    N_("A rainbow can belong to several groups at once. Clear its visited mark after each search."),
)
SIZE = Rule("size", "choose", N_("Largest group"), N_("The group with the most blocks wins."))
RAINBOW_COUNT = Rule(
    "rainbow-count",
    "choose",
    N_("Most rainbows"),
    N_("Among groups of one size, the one with the most rainbows wins."),
)
ANCHOR = Rule(
    "anchor",
    "choose",
    N_("The anchor"),
    N_(
        "The anchor is the group's coloured block in the smallest row, then the smallest column. "
        "A rainbow never is."
    ),
)
ANCHOR_ROW = Rule(
    "anchor-row",
    "choose",
    N_("Anchor's row"),
    N_("Where size and rainbows tie, the group with the largest anchor row wins."),
)
ANCHOR_COLUMN = Rule(
    "anchor-column",
    "choose",
    N_("Anchor's column"),
    N_("Where the anchor rows tie too, the group with the largest anchor column wins."),
)
FALL = Rule(
    "fall",
    "fall",
    N_("Gravity"),
    N_(
        "Before the turn and after it, every block but a black one falls until it meets a block or the floor."
    ),
    later_stages=("settle",),
)
TURN = Rule("turn", "turn", N_("The turn"), N_("The board turns 90° counter-clockwise."))
SCORE = Rule("score", "end", N_("Scoring"), N_("Removing a group of B blocks scores B²."), output="total")
END = Rule("end", "end", N_("The end"), N_("The game goes on for just as long as there is a group."))

RULES = (
    GROUP,
    SHARED_RAINBOW,
    SIZE,
    RAINBOW_COUNT,
    ANCHOR,
    ANCHOR_ROW,
    ANCHOR_COLUMN,
    FALL,
    TURN,
    SCORE,
    END,
)
