"""A game of shark as frames, played by the plain rules."""

import sys
from collections.abc import Iterator, Sequence

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.scene import Cell, Chapter, Frame, Piece, Story, Table, refuse_too_large
from gridcoach.core.values import Place
from gridcoach.puzzles.shark.board import BLACK, EMPTY, RAINBOW, Grid, SharkBoard
from gridcoach.puzzles.shark.engines.portable import Game
from gridcoach.puzzles.shark.rules import Group, Round, Rules, places

MAX_CELLS_SHOWN = 1_000_000


def explain(board: SharkBoard, rounds: range | None, deadline: Deadline) -> Story:
    refuse_too_large(board)
    rounds = rounds or range(1, sys.maxsize)
    grid, total = _skip(board.rows, rounds.start, deadline)
    chapters: list[Chapter] = []
    cells_shown = 0
    for number, played in enumerate(Rules().play(grid), rounds.start):
        if number not in rounds:
            return story_of(chapters)
        deadline.check()
        total += played.points
        chapters.append(round_chapter(number, round_frames(played, total)))
        grid = played.settled
        cells_shown += len(chapters[-1].frames) * board.size**2
        if cells_shown > MAX_CELLS_SHOWN:
            message = _(
                "This game is too long to show whole. Pick some rounds, as in --round {first}-{last}."
            )
            raise InputError(message.format(first=rounds.start, last=number - 1))
    if not chapters and rounds.start > 1:
        raise _no_such_round(rounds.start, rounds.start - 1)
    return story_of([*chapters, Chapter(_("The end"), [end_frame(grid, total)])])


def show_output(board: SharkBoard, output: str) -> None:
    """A score has no picture."""


def _skip(grid: Grid, first: int, deadline: Deadline) -> tuple[Grid, int]:
    """The board and the score as round `first` begins."""
    game, total = Game(grid), 0
    for played in range(first - 1):
        deadline.check(played / first)
        if not (size := game.play_round()):
            raise _no_such_round(first, played)
        total += size * size
    return game.rows(), total


def _no_such_round(wanted: int, played: int) -> InputError:
    message = _("There is no round {wanted}: the number of rounds in this game is {played}.")
    return InputError(message.format(wanted=wanted, played=played))


def story_of(chapters: Sequence[Chapter]) -> Story:
    notes = [
        _("Places are (row, column), counted from 0 at the top left."),
        _("-1 is a black block, which never falls. 0 is a rainbow block, which joins any colour."),
    ]
    return Story("shark", _("Shark (BOJ 21609)"), "blocks", _piece, notes, chapters)


def _piece(block: int | str) -> Piece:
    return Piece(str(block), "black" if block == BLACK else "rainbow" if block == RAINBOW else int(block) - 1)


def round_chapter(number: int, frames: Sequence[Frame]) -> Chapter:
    return Chapter(_("Round {number}").format(number=number), frames, number)


def round_frames(played: Round, total: int) -> list[Frame]:
    winner = played.groups[0]
    clause, reason = _deciding_clause(played.groups)
    chosen = _("The group of colour {colour} with its anchor at {anchor} wins.")
    scored = _("Removing it scores {size}² = {points}. The total is {total}.")
    return [
        Frame(
            "choose",
            _("Choose"),
            shown(played.before),
            notes=[f"{chosen.format(colour=winner.colour, anchor=winner.anchor)} {reason}"],
            table=_table(played.groups),
            marked=sorted(winner.cells),
            pinned=[winner.anchor],
            facts={"groups": [_facts(group) for group in played.groups], "decided_by": clause},
        ),
        Frame(
            "remove",
            _("Remove"),
            shown(played.removed),
            notes=[scored.format(size=len(winner.cells), points=played.points, total=total)],
            facts={"points": played.points, "total": total},
        ),
        Frame("fall", _("Gravity"), shown(played.fallen), moves=_falls(played.removed, played.fallen)),
        Frame("turn", _("Turn left"), shown(played.turned), turned=True),
        Frame(
            "settle", _("Gravity again"), shown(played.settled), moves=_falls(played.turned, played.settled)
        ),
    ]


def end_frame(grid: Grid, total: int) -> Frame:
    if any(block > RAINBOW for _place, block in places(grid)):
        reason = _("No coloured block touches its own colour or a rainbow, so there is no group.")
    else:
        reason = _("No coloured block is left, so there is no group.")
    notes = [reason, _("The score is {total}.").format(total=total)]
    return Frame("end", _("Game over"), shown(grid), notes, facts={"total": total})


def shown(grid: Grid) -> list[list[Cell]]:
    return [[None if block == EMPTY else block for block in row] for row in grid]


def _deciding_clause(groups: Sequence[Group]) -> tuple[str, str]:
    if len(groups) == 1:
        return "only", _("It is the only group.")
    clauses = (
        ("size", _("It is the largest: size {best} beats size {second}.")),
        ("rainbows", _("Tied on size; rainbow count {best} beats {second}.")),
        ("row", _("Tied on size and rainbows; anchor row {best} beats row {second}.")),
        ("column", _("Tied on size, rainbows and anchor row; anchor column {best} beats column {second}.")),
    )
    compared = zip(clauses, Rules().rank(groups[0]), Rules().rank(groups[1]), strict=True)
    return next((name, text.format(best=a, second=b)) for (name, text), a, b in compared if a != b)


def _table(groups: Sequence[Group]) -> Table:
    rows = [(str(g.colour), str(len(g.cells)), str(g.rainbows), str(g.anchor)) for g in groups]
    return Table((_("colour"), _("size"), _("rainbows"), _("anchor")), rows)


def _facts(group: Group) -> dict[str, object]:
    return {
        "colour": group.colour,
        "size": len(group.cells),
        "rainbows": group.rainbows,
        "anchor": group.anchor,
    }


def _falls(before: Grid, after: Grid) -> list[tuple[Place, Place]]:
    """Gravity keeps the order of a column, so its blocks pair off."""

    def occupied(grid: Grid) -> Iterator[Place]:
        return ((r, c) for c in range(len(grid)) for r in range(len(grid)) if grid[r][c] != EMPTY)

    return [(old, new) for old, new in zip(occupied(before), occupied(after), strict=True) if old != new]
