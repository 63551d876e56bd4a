"""Codetree's version of firestorm, whose rules are one of our misreadings."""

from gridcoach.core.i18n import N_
from gridcoach.core.twin import Twin
from gridcoach.puzzles.firestorm.misreadings import QuartersOnly

TWIN = Twin(
    "회전하는 빙하",
    "rotating-glacier",
    QuartersOnly,
    N_("There, a tile's four quarters move clockwise, but do not turn."),
)
