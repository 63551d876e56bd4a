"""The rules of shark as a learner is told of them, in the order in which they apply."""

from collections.abc import Sequence

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule
from gridcoach.puzzles.shark.rules import Group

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
    marks=True,
)
SIZE = Rule("size", "choose", N_("Largest group"), N_("The group with the most blocks wins."), ranks=True)
RAINBOW_COUNT = Rule(
    "rainbow-count",
    "choose",
    N_("Most rainbows"),
    N_("Among groups of one size, the one with the most rainbows wins."),
    ranks=True,
    counts=0,
)
ANCHOR = Rule(
    "anchor",
    "choose",
    N_("The anchor"),
    N_(
        "The anchor is the group's coloured block in the smallest row, then the smallest column. "
        "A rainbow never is."
    ),
    ranks=True,
    measures=True,
)
ANCHOR_ROW = Rule(
    "anchor-row",
    "choose",
    N_("Anchor's row"),
    N_("Where size and rainbows tie, the group with the largest anchor row wins."),
    ranks=True,
)
ANCHOR_COLUMN = Rule(
    "anchor-column",
    "choose",
    N_("Anchor's column"),
    N_("Where the anchor rows tie too, the group with the largest anchor column wins."),
    ranks=True,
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


def choosing(groups: Sequence[Group]) -> set[Rule]:
    """The rules that put the first of these groups before each of the others."""
    best, rules = groups[0], {GROUP}
    for rival in groups[1:]:
        if len(rival.cells) != len(best.cells):
            rules.add(SIZE)
        elif rival.rainbows != best.rainbows:
            rules.add(RAINBOW_COUNT)
        else:
            rules.add(ANCHOR_ROW if rival.anchor[0] != best.anchor[0] else ANCHOR_COLUMN)
            if max(rival.cells) >= min(best.cells):
                rules.add(ANCHOR)
        if not set(rival.cells).isdisjoint(best.cells):
            rules.add(SHARED_RAINBOW)
    return rules
