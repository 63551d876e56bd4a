"""A border board as frames: its fence and regions, or the animals that forbid one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.scene import Cell, Chapter, Frame, Piece, Region, Story, Table, refuse_too_large
from gridcoach.puzzles.border import rules, search
from gridcoach.puzzles.border.board import CONTEST_SIZE, BorderBoard, Fence, species_of
from gridcoach.puzzles.border.conflict import conflict, only
from gridcoach.puzzles.border.solving import verified_fence

_LONGEST_ROUTE_TOLD = 40


def explain(board: BorderBoard, rounds: range | None, deadline: Deadline) -> Story:
    if rounds is not None:
        raise InputError(_("This puzzle has no rounds, so leave out --round."))
    refuse_too_large(board)
    fence = verified_fence(board.rows, deadline)
    return story_of(board, [no_chapter(board, deadline) if fence is None else _yes_chapter(board, fence)])


def show_output(board: BorderBoard, output: str) -> Story | None:
    refuse_too_large(board)
    if rules.output_lines(output)[0][0].strip() != "yes":
        return None
    fault = rules.find_fault(board.rows, output)
    if fault and not fault.corners and not fault.cells:
        return None
    return story_of(board, [Chapter(_("The answer that was given"), [output_frame(board, output)])])


def story_of(board: BorderBoard, chapters: Sequence[Chapter]) -> Story:
    paints = {letter: index for index, letter in enumerate(species_of(board))}
    notes = [_("Cells and corners are (row, column), counted from 0 at the top left.")]
    title = _("Border (BOJ 17500)")
    return Story(
        "border", title, "map", lambda letter: Piece(str(letter), paints[str(letter)]), notes, chapters
    )


def _shown(rows: Sequence[str]) -> list[list[Cell]]:
    return [[None if cell == rules.NO_ANIMAL else cell for cell in row] for row in rows]


def _regions(board: BorderBoard, sides: Collection[rules.Side]) -> list[Region]:
    """A region with two species has no owner, like an empty one."""
    found = []
    for cells in rules.regions(board.size, sides):
        species = {board.rows[r][c] for r, c in cells} - {rules.NO_ANIMAL}
        found.append(Region(sorted(cells), species.pop() if len(species) == 1 else None))
    return found


def fence_frame(board: BorderBoard, fence: Fence, title: str) -> Frame:
    return Frame(
        "regions", title, _shown(board.rows), regions=_regions(board, rules.sides_of(fence)), fence=[fence]
    )


def _yes_chapter(board: BorderBoard, fence: Fence) -> Chapter:
    route = _("The fence runs from corner (0, 0) to corner {end}, and its length is {length}.")
    notes = [route.format(end=fence[-1], length=len(fence) - 1)]
    if len(fence) <= _LONGEST_ROUTE_TOLD:
        notes.append(_("It goes: {steps}.").format(steps=_directions(fence)))
    facts: dict[str, object] = {"length": len(fence) - 1}
    if board.size <= CONTEST_SIZE:
        valid, possible = (
            search.valid_fences(board.rows).bit_count(),
            search.table(board.size).fences.bit_count(),
        )
        counted = _("Valid fences: {valid} of the {possible} paths. Any of them is a right answer.")
        notes.append(counted.format(valid=valid, possible=possible))
        facts |= {"valid_fences": valid, "all_fences": possible}
    tinted = fence_frame(board, fence, _("Regions"))
    rows = [(str(owner or _("none")), str(len(cells)), str(cells[0])) for cells, owner in tinted.regions]
    table = Table((_("species"), _("cells"), _("first cell")), rows)
    frames = [
        Frame("board", _("Board"), tinted.cells),
        Frame("fence", _("Fence"), tinted.cells, notes, fence=[fence], facts=facts),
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
        notes.append(_("Take any one of them away, and the others can be fenced."))
    else:
        notes.append(
            _("Time ran out, so this set may not be minimal. Raise --time-limit to reduce it further.")
        )
    table = Table((_("species"), _("cell")), [(board.rows[r][c], str((r, c))) for r, c in animals])
    alone = _shown(only(board.rows, animals))
    frames = [
        Frame("board", _("Board"), _shown(board.rows), marked=animals),
        Frame(
            "conflict",
            _("The conflict alone"),
            alone,
            notes,
            table,
            marked=animals,
            facts={"minimal": minimal},
        ),
    ]
    return Chapter(_("no: there is no fence"), frames)


def output_frame(board: BorderBoard, output: str) -> Frame:
    sides = rules.read_sides(board.size, output)
    path = rules.follow(sides, (0, 0))
    lines = [path, *sorted(sides - rules.sides_of(path))]
    frame = Frame("answer", _("The fence as drawn"), _shown(board.rows), fence=lines)
    fault = rules.find_fault(board.rows, output)
    if fault is None:
        return replace(frame, regions=_regions(board, sides))
    if fault.kind == "species-meet":
        ends, way = [fault.cells[0], fault.cells[-1]], fault.cells
        return replace(frame, regions=_regions(board, sides), marked=ends, trail=way)
    return replace(frame, marked=fault.cells, bad_corners=fault.corners)
