"""What the pictures of seats say besides the room: why a seat wins, and where the points come from."""

from dataclasses import replace

from gridcoach.core.grid import Grid, changed, frozen, places
from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Frame, Overlay, Table
from gridcoach.core.step import Step
from gridcoach.puzzles.seats.rules import FREE, POINTS, SeatsRules

_MOST_LISTED = 5

Keys = tuple[int, int, int, int]
"""What a seat is compared by: the liked pupils and the free seats beside it, its row and its column."""


def ranking(step: Step) -> list[Keys]:
    """The seats that were free before this step, the best first."""
    room = changed(frozen(step.cells), {step.facts["seat"]: FREE})
    counts = SeatsRules().counts(room, step.facts["liked"])
    return [(*counts[seat], *seat) for seat in sorted(counts, key=counts.__getitem__, reverse=True)]


def first_difference(best: Keys, rival: Keys) -> int:
    return next(at for at, key in enumerate(best) if key != rival[at])


def with_ranking(frame: Frame, step: Step) -> Frame:
    ranked, liked = ranking(step), step.facts["liked"]
    friends = [seat for seat, pupil in places(step.cells) if pupil in liked]
    rows = [[str(key) for key in seat] for seat in ranked[:_MOST_LISTED]]
    header = _("liked"), _("free"), _("row"), _("column")
    return replace(
        frame,
        notes=[*frame.notes, _reason(ranked)],
        table=Table(header, rows, ranked=True) if len(rows) > 1 else None,
        overlays=[*frame.overlays, Overlay("dot", friends, N_("the pupils whom the newcomer likes"))],
    )


def other_choice(step: Step, before: Grid, own: Grid) -> list[str]:
    best, *others = ranking(step)
    taken = next((keys for keys in others if changed(before, {keys[2:]: step.facts["pupil"]}) == own), None)
    if taken is None:
        return []
    messages = (
        _("The program seated pupil {pupil} at {seat}: liked neighbours {liked}, free neighbours {free}."),
        _("The rules take {seat}: liked neighbours {liked}, free neighbours {free}."),
    )
    return [
        message.format(pupil=step.facts["pupil"], seat=keys[2:], liked=keys[0], free=keys[1])
        for message, keys in zip(messages, (taken, best), strict=True)
    ]


def _reason(ranked: list[Keys]) -> str:
    if len(ranked) == 1:
        return _("It is the only free seat.")
    reasons = (
        _("It has the most liked neighbours: {best} beats {second}."),
        _("Tied on liked neighbours; it has more free seats beside it: {best} beats {second}."),
        _("Tied on both counts; row {best} beats row {second}."),
        _("Tied on both counts and on the row; column {best} beats column {second}."),
    )
    at = first_difference(ranked[0], ranked[1])
    return reasons[at].format(best=ranked[0][at], second=ranked[1][at])


def with_points(frame: Frame, step: Step) -> Frame:
    rows = [
        [str(liked), str(pupils), str(pupils * POINTS[liked])]
        for liked, pupils in enumerate(step.facts["pupils"])
    ]
    return replace(frame, table=Table((_("liked neighbours"), _("pupils"), _("points")), rows))
