"""The checker's flaws, put into words."""

from gridcoach.core.decoding import quoted
from gridcoach.core.language import N_, _
from gridcoach.core.values import Fault
from gridcoach.puzzles.border.rules import Flaw

MESSAGES = {
    "verdict": N_("Expected yes or no, in lower case, but found {found}."),
    "extra-text": N_("Expected nothing after the answer, but found {found}."),
    "height": N_("Expected a drawing of {expected} lines, but found {found}."),
    "width": N_("Expected a line of {expected} characters, but found {found}."),
    "frame": N_("The frame is wrong: expected {expected}, but found {found}."),
    "character": N_("The drawing is wrong: expected {expected}, but found {found}."),
    "animal": N_("Cell {first} has changed: expected {expected}, but found {found}."),
    "branch": N_("The fence branches or touches itself at corner {first}."),
    "gap": N_("The fence has a gap: it stops at corner {first}, short of the bottom right corner."),
    "stray-loop": N_("A stray loop through corner {first} is no part of the fence."),
    "stray-piece": N_("A stray piece from corner {first} is no part of the fence."),
    "species-meet": N_(
        "{expected} in cell {first} and {found} in cell {last} can meet: they share a region."
    ),
    "fence-exists": N_("The output says no, but a fence exists."),
}
_UNQUOTED = ("height", "width", "species-meet")


def describe(flaw: Flaw) -> Fault:
    places = flaw.corners or flaw.cells or ((0, 0),)
    expected, found = flaw.expected, flaw.found
    if flaw.kind not in _UNQUOTED:
        expected, found = quoted(expected), quoted(found) if found else _("nothing")
    message = _(MESSAGES[flaw.kind]).format(expected=expected, found=found, first=places[0], last=places[-1])
    return Fault(flaw.kind, message, flaw.line, flaw.column, flaw.cells)
