"""A border board as frames: its fence and regions, or the animals that forbid one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Cell, Chapter, Frame, Overlay, Piece, Story, Table, refuse_too_large
from gridcoach.core.text import printable
from gridcoach.puzzles.border import checker, search
from gridcoach.puzzles.border.board import CONTEST_SIZE, BorderBoard, Fence, species_of
from gridcoach.puzzles.border.conflict import conflict, only
from gridcoach.puzzles.border.solving import verified_fence

_LONGEST_ROUTE_TOLD = 40


def explain(title: str, board: BorderBoard, rounds: range | None, deadline: Deadline) -> Story:
    if rounds is not None:
        raise InputError(_("This puzzle has no rounds, so leave out --round."))
    refuse_too_large(board)
    fence = verified_fence(board.rows, deadline)
    return story_of(
        title, board, [no_chapter(board, deadline) if fence is None else _yes_chapter(board, fence)]
    )


def show_output(title: str, board: BorderBoard, output: str) -> Story | None:
    refuse_too_large(board)
    if checker.output_lines(output)[0][0].strip() != "yes":
        return None
    fault = checker.find_fault(board.rows, output)
    if fault and not fault.corners and not fault.cells:
        return None
    return story_of(title, board, [Chapter(_("The answer that was given"), [output_frame(board, output)])])


def story_of(title: str, board: BorderBoard, chapters: Sequence[Chapter]) -> Story:
    paints = {letter: index for index, letter in enumerate(species_of(board))}
    notes = [_("Cells and corners are (row, column), counted from 0 at the top left.")]
    return Story(
        "border",
        title,
        "map",
        lambda letter: Piece(str(letter), paints.get(str(letter), len(paints))),
        notes,
        chapters,
    )


def _shown(rows: Sequence[str]) -> list[list[Cell]]:
    return [[None if cell == checker.NO_ANIMAL else cell for cell in row] for row in rows]


def _regions(board: BorderBoard, sides: Collection[checker.Side]) -> list[Overlay]:
    """A region with two species has no owner, like an empty one."""
    found = []
    for cells in checker.regions(board.size, sides):
        species = {board.rows[r][c] for r, c in cells} - {checker.NO_ANIMAL}
        found.append(
            Overlay("tint", sorted(cells), coloured_like=species.pop() if len(species) == 1 else None)
        )
    return found


def fence_frame(board: BorderBoard, fence: Fence, title: str) -> Frame:
    overlays = [*_regions(board, checker.sides_of(fence)), Overlay("wall", fence)]
    return Frame("regions", title, _shown(board.rows), overlays=overlays)


def _yes_chapter(board: BorderBoard, fence: Fence) -> Chapter:
    route = _("The fence runs from corner (0, 0) to corner {end}, and its length is {length}.")
    notes = [route.format(end=fence[-1], length=len(fence) - 1)]
    if len(fence) <= _LONGEST_ROUTE_TOLD:
        notes.append(_("It goes: {steps}.").format(steps=_directions(fence)))
    facts: dict[str, object] = {"length": len(fence) - 1}
    if board.size <= CONTEST_SIZE:
        valid, possible = (
            search.valid_fences(board.rows).bit_count(),
            search.all_colourings(board.size).fences.bit_count(),
        )
        counted = _("Valid fences: {valid} of the {possible} paths. Any of them is a right answer.")
        notes.append(counted.format(valid=valid, possible=possible))
        facts |= {"valid_fences": valid, "all_fences": possible}
    tinted = fence_frame(board, fence, _("Regions"))
    rows = [
        (str(region.coloured_like or _("none")), str(len(region.places)), str(region.places[0]))
        for region in tinted.overlays_of("tint")
    ]
    table = Table((_("species"), _("cells"), _("first cell")), rows)
    frames = [
        Frame("board", _("Board"), tinted.cells),
        Frame("fence", _("Fence"), tinted.cells, notes, overlays=tinted.overlays_of("wall"), facts=facts),
        replace(tinted, notes=[_("No region holds two species.")], table=table),
    ]
    return Chapter(_("yes: a fence exists"), frames)


def _directions(fence: Fence) -> str:
    names = {
        (-1, 0): _("up {count}"),
        (1, 0): _("down {count}"),
        (0, -1): _("left {count}"),
        (0, 1): _("right {count}"),
    }
    steps = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(fence))
    return ", ".join(names[step].format(count=len(list(run))) for step, run in groupby(steps))


def no_chapter(board: BorderBoard, deadline: Deadline) -> Chapter:
    animals, minimal = conflict(board.rows, deadline)
    notes = [_("These {count} animals alone already make a fence impossible.").format(count=len(animals))]
    if minimal:
        notes.append(
            _("With only these on the board, a fence exists as soon as any one of them is taken away.")
        )
    else:
        notes.append(
            _("Time ran out, so this set may not be minimal. Raise --time-limit to reduce it further.")
        )
    table = Table((_("species"), _("cell")), [(board.rows[r][c], str((r, c))) for r, c in animals])
    rings = [Overlay("ring", animals, N_("the animals that alone make a fence impossible"))]
    alone = _shown(only(board.rows, animals))
    frames = [
        Frame("board", _("Board"), _shown(board.rows), overlays=rings),
        Frame(
            "conflict",
            _("The conflict alone"),
            alone,
            notes,
            table,
            overlays=rings,
            facts={"minimal": minimal},
        ),
    ]
    return Chapter(_("no: there is no fence"), frames)


def output_frame(board: BorderBoard, output: str) -> Frame:
    sides = checker.read_sides(board.size, output)
    path = checker.follow(sides, (0, 0))
    overlays = [Overlay("wall", line) for line in (path, *sorted(sides - checker.sides_of(path)))]
    cells = _shown(board.rows)
    fault = checker.find_fault(board.rows, output)
    if fault is None or fault.kind == "species-meet":
        overlays += _regions(board, sides)
    if fault and fault.kind == "species-meet":
        overlays.append(Overlay("path", fault.cells, N_("the way between them")))
        overlays.insert(
            0, Overlay("ring", [fault.cells[0], fault.cells[-1]], N_("two animals that can meet"))
        )
    elif fault and fault.kind == "animal":
        (r, c) = fault.cells[0]
        cells[r][c] = None if fault.found == checker.NO_ANIMAL else printable(fault.found)
        overlays.append(Overlay("ring", fault.cells, N_("the cell that has changed")))
    elif fault:
        overlays.append(Overlay("cross", fault.corners, N_("the fault")))
    return Frame("answer", _("The fence as drawn"), cells, overlays=overlays)
