"""The rules of blizzard as a learner is told of them."""

from gridcoach.core.i18n import N_
from gridcoach.core.rule import Rule
from gridcoach.core.step import END

STRIKE = Rule(
    "strike",
    "strike",
    N_("The strike"),
    N_("A command takes out the marbles on the s cells straight out from the centre along d."),
)
CLOSE = Rule(
    "close",
    "close",
    N_("Closing the gaps"),
    N_("The marbles keep their order, and slide along the track towards the centre until no gap is left."),
)
BURST = Rule(
    "burst",
    "burst",
    N_("Bursting"),
    N_("Every run of four or more equal marbles bursts, the last one on the track too."),
)
AT_ONCE = Rule(
    "at-once",
    "burst",
    N_("Bursting at once"),
    N_("All the runs that can burst do so together, before any gap closes."),
)
AGAIN = Rule(
    "again",
    "burst",
    N_("Bursting again"),
    N_("Runs that form when the gaps close burst too, until there is no run of four or more."),
)
REGROUP = Rule(
    "regroup",
    "regroup",
    N_("Replacing the runs"),
    N_("Each run of marbles becomes its length and then its value. Those that do not fit are dropped."),
)
SCORE = Rule(
    "score",
    END,
    N_("The score"),
    N_("The answer is the sum of the values of the marbles that burst. Struck marbles score nothing."),
    output="score",
)
RULES = STRIKE, CLOSE, BURST, AT_ONCE, AGAIN, REGROUP, SCORE
