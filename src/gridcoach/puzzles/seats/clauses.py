"""The rules of seats as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule

SIT = Rule(
    "sit",
    "sit",
    N_("Taking a seat"),
    N_("Each pupil in turn takes a free seat, even if it has no liked pupil and no free seat beside it."),
)
LIKED = Rule(
    "liked",
    "sit",
    N_("Liked neighbours"),
    N_("The seat with the most liked pupils above, below, left and right of it wins."),
)
FREE_SEATS = Rule(
    "free",
    "sit",
    N_("Free neighbours"),
    N_("In a tie, the seat with the most free seats beside it wins. A wall is no free seat."),
)
ROW = Rule(
    "row",
    "sit",
    N_("The seat's row"),
    N_("Where both counts tie, the seat in the smallest row wins."),
)
COLUMN = Rule(
    "column",
    "sit",
    N_("The seat's column"),
    N_("Where the rows tie too, the seat in the smallest column wins."),
)
SCORE = Rule(
    "score",
    "end",
    N_("Scoring"),
    N_("Once all are seated, a pupil with 0, 1, 2, 3 or 4 liked neighbours scores 0, 1, 10, 100 or 1000."),
    output="total",
)

RULES = (SIT, LIKED, FREE_SEATS, ROW, COLUMN, SCORE)
