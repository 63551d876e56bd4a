"""The rules of border as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule

_NO_PATH = ("gap", "branch", "stray-loop", "stray-piece")

SEARCH = Rule(
    "search",
    "fence",
    N_("Trying every fence"),
    N_("The fence may go in all four directions and follow the coast, but it passes no corner twice."),
    faults=("fence-exists", *_NO_PATH),
)
CHECK = Rule(
    "check",
    "regions",
    N_("Checking the regions"),
    N_(
        "No region may hold two species. Animals walk through empty cells, but do not swim. "
        "There may be any number of regions, and a species may be in several."
    ),
    faults=("fence-exists", "species-meet"),
)
DRAWING = Rule(
    "drawing",
    "answer",
    N_("Drawing the answer"),
    N_("The output is no, or else yes and the fence drawn in 2N+3 lines of 4N+3 characters."),
    output="drawing",
    faults=("verdict", "extra-text", "height", "width", "frame", "character", "animal", *_NO_PATH),
)

RULES = (SEARCH, CHECK, DRAWING)
