"""What the pictures of a shark game say besides the board: why a group wins, and which blocks fall."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridcoach.core.grid import Grid, Place
from gridcoach.core.i18n import _
from gridcoach.core.scene import Cell, Frame, Table
from gridcoach.puzzles.shark.rules import Group, SharkRules


def with_ranking(frame: Frame, groups: Sequence[Group]) -> Frame:
    clause, reason = _deciding_clause(groups)
    chosen = _("The group of colour {colour} with its anchor at {anchor} wins.")
    facts = [_facts(group) for group in groups]
    rows = [[str(value) for value in group.values()] for group in facts]
    return replace(
        frame,
        notes=[f"{chosen.format_map(facts[0])} {reason}"],
        table=Table((_("colour"), _("size"), _("rainbows"), _("anchor")), rows, ranked=True),
        facts={"groups": facts, "decided_by": clause},
    )


def compared_choice(groups: Sequence[Group], right_groups: Sequence[Group]) -> list[str]:
    """The chosen group and, if that is the wrong one, what the same rules make of the right one."""
    chosen = _(
        "The chosen group has colour {colour}, size {size}, rainbow count {rainbows} and anchor {anchor}."
    )
    notes = [chosen.format_map(_facts(groups[0]))]
    if right_groups:
        right = right_groups[0]
        seen = next(
            (each for each in groups if each.colour == right.colour and right.anchor in each.cells), None
        )
        if seen is None:
            notes.append(_("The right group is not found at all."))
        elif seen is not groups[0]:
            ranked = _("The right group counts as size {size}, rainbow count {rainbows} and anchor {anchor}.")
            notes.append(ranked.format_map(_facts(seen)))
    return notes


def other_choice(groups: Sequence[Group], before: Grid, own: Grid) -> list[str]:
    taken = next((group for group in groups[1:] if SharkRules().remove(before, group)[0] == own), None)
    if taken is None:
        return []
    removed = _("The program removed the group of size {size}, rainbow count {rainbows} and anchor {anchor}.")
    right = _("The rules take that of size {size}, rainbow count {rainbows} and anchor {anchor}.")
    return [removed.format_map(_facts(taken)), right.format_map(_facts(groups[0]))]


def _deciding_clause(groups: Sequence[Group]) -> tuple[str, str]:
    if len(groups) == 1:
        return "only", _("It is the only group.")
    clauses = (
        ("size", _("It is the largest: size {best} beats size {second}.")),
        ("rainbows", _("Tied on size; rainbow count {best} beats {second}.")),
        ("row", _("Tied on size and rainbows; anchor row {best} beats row {second}.")),
        ("column", _("Tied on size, rainbows and anchor row; anchor column {best} beats column {second}.")),
    )
    compared = zip(clauses, SharkRules().rank(groups[0]), SharkRules().rank(groups[1]), strict=True)
    return next((name, text.format(best=a, second=b)) for (name, text), a, b in compared if a != b)


def _facts(group: Group) -> dict[str, object]:
    return {
        "colour": group.colour,
        "size": len(group.cells),
        "rainbows": group.rainbows,
        "anchor": group.anchor,
    }


def with_falls(frame: Frame, before: Frame) -> Frame:
    moves = falls(before.cells, frame.cells)
    note = _("Blocks that fall: {count}.").format(count=len(moves)) if moves else _("No block can fall.")
    return replace(frame, notes=[note], moves=moves)


def falls(before: Sequence[Sequence[Cell]], after: Sequence[Sequence[Cell]]) -> list[tuple[Place, Place]]:
    """Gravity keeps the order of a column, so its blocks pair off."""

    def occupied(cells: Sequence[Sequence[Cell]]) -> Iterator[Place]:
        return ((r, c) for c in range(len(cells)) for r in range(len(cells)) if cells[r][c] is not None)

    return [(old, new) for old, new in zip(occupied(before), occupied(after), strict=True) if old != new]
