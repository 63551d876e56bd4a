"""The checker's faults, put into words."""

from gridcoach.core.i18n import N_, _
from gridcoach.core.text import quoted
from gridcoach.core.values import Fault
from gridcoach.puzzles.border.checker import UnwordedFault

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


def describe(fault: UnwordedFault) -> Fault:
    places = fault.corners or fault.cells or ((0, 0),)
    expected, found = fault.expected, fault.found
    if fault.kind not in _UNQUOTED:
        expected, found = quoted(expected), quoted(found) if found else _("nothing")
    message = _(MESSAGES[fault.kind]).format(expected=expected, found=found, first=places[0], last=places[-1])
    return Fault(fault.kind, message, fault.line, fault.column, fault.cells)
