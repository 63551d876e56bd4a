"""What the pictures of baby-shark say besides the board: why one fish is chosen over the others."""

from dataclasses import replace

from gridcoach.core.grid import Grid, changed
from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Frame, Overlay, Table
from gridcoach.core.step import Step
from gridcoach.puzzles.baby_shark.rules import WATER, BabySharkRules

_MOST_LISTED = 5


def with_ranking(frame: Frame, step: Step) -> Frame:
    ranked = _ranking(step)
    tied = [(row, column) for distance, row, column in ranked[1:] if distance == ranked[0][0]]
    rows = [[str(key) for key in fish] for fish in ranked[:_MOST_LISTED]]
    return replace(
        frame,
        notes=[*frame.notes, _reason(ranked)],
        table=Table((_("distance"), _("row"), _("column")), rows, ranked=True) if len(rows) > 1 else None,
        overlays=[*frame.overlays, Overlay("dot", tied, N_("other prey that is just as near"))],
    )


def other_choice(step: Step, before: Grid, own: Grid) -> list[str]:
    best, *others = _ranking(step)
    taken = next((keys for keys in others if changed(before, {keys[1:]: WATER}) == own), None)
    if taken is None:
        return []
    messages = (
        _("The program ate the fish at {place}, at distance {distance}."),
        _("The rules take the one at {place}, at distance {distance}."),
    )
    return [
        message.format(place=keys[1:], distance=keys[0])
        for message, keys in zip(messages, (taken, best), strict=True)
    ]


def _ranking(step: Step) -> list[tuple[int, int, int]]:
    """The distance, row and column of each fish that the shark can eat, the best first."""
    prey = BabySharkRules().prey(step.cells, step.facts["shark"], step.facts["size"], set())
    return sorted((len(route) - 1, *route[-1]) for route in prey)


def _reason(ranked: list[tuple[int, int, int]]) -> str:
    if len(ranked) == 1:
        return _("It is the only smaller fish in reach.")
    reasons = (
        _("It is the nearest: distance {best} beats distance {second}."),
        _("Tied on distance; row {best} beats row {second}."),
        _("Tied on distance and row; column {best} beats column {second}."),
    )
    compared = zip(reasons, ranked[0], ranked[1], strict=True)
    return next(reason.format(best=a, second=b) for reason, a, b in compared if a != b)
