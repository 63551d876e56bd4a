"""Codetree's version of shark, which breaks ties another way."""

from gridcoach.core.i18n import N_
from gridcoach.core.twin import Twin
from gridcoach.puzzles.shark.misreadings import ColourBomb

TWIN = Twin(
    "색깔 폭탄",
    "colored-bomb",
    ColourBomb,
    N_("There, the fewest rainbows win a tie, and then the largest row and the smallest column."),
)
