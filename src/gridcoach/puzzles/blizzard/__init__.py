"""blizzard, BOJ 21611: marbles on a spiral track are struck, burst and replaced."""

from collections.abc import Sequence
from dataclasses import replace

from gridcoach.core.grid import Place, bends, spiral
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Overlay, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import Step
from gridcoach.puzzles.blizzard import boards
from gridcoach.puzzles.blizzard.clauses import RULES
from gridcoach.puzzles.blizzard.misreadings import MISREADINGS
from gridcoach.puzzles.blizzard.rules import BlizzardBoard, BlizzardRules, track_of
from gridcoach.puzzles.blizzard.twin import TWIN

_ARROWS = dict(enumerate("↑↓←→", 1))


class Blizzard(Simulation[BlizzardBoard]):
    name, number, korean_title = "blizzard", 21611, "마법사 상어와 블리자드"
    twin = TWIN
    teaches, difficulty = N_("Unrolling a spiral into a list, and working on runs"), 70
    limits, language_bonus = Limits(seconds=1, megabytes=1024), False
    plain, rules, misreadings = BlizzardRules, RULES, MISREADINGS
    stages = {
        "strike": N_("Strike"),
        "close": N_("Close the gaps"),
        "burst": N_("Burst"),
        "regroup": N_("Replace the runs"),
    }
    outputs, empty = {"score": N_("the score")}, 0
    legend = N_("A number is a marble. The track starts left of the centre, and winds counter-clockwise.")
    chosen_boards, smaller = staticmethod(boards.chosen), staticmethod(boards.smaller)
    families = {"random": boards.bursting}
    options = (
        Option("size", 3, 49, N_("N, which is odd")),
        Option("rounds", 1, 100, N_("the number of commands")),
        Option("density", 0, 1.0, N_("the share of the track with marbles")),
    )

    def parse(self, read: Reader) -> BlizzardBoard:
        n, count = read.header(Number(_("a size N"), 3, 49), Number(_("a number of commands M"), 1, 100))
        read.require(n % 2 == 1, _("Expected an odd size N, but found {found}.").format(found=n))
        marbles = read.grid(n, n, Number(_("a marble or 0"), 0, 3))
        centre = marbles[n // 2][n // 2]
        message = _("Expected 0 in the centre cell, but found {found}.")
        read.require(centre == 0, message.format(found=centre), n // 2)
        line: list[int] = []
        for r, c in spiral(n)[1:]:
            if marbles[r][c] and line[-1:] == [0]:
                message = _("Expected no gap on the track, but the marble at {place} follows an empty cell.")
                read.require(False, message.format(place=(r, c)), r)
            if marbles[r][c] and line[-3:] == [marbles[r][c]] * 3:
                message = _("Expected at most three equal marbles in a row, but found a fourth at {place}.")
                read.require(False, message.format(place=(r, c)), r)
            line.append(marbles[r][c])
        command = Number(_("a direction d"), 1, 4), Number(_("a distance s"), 1, (n - 1) // 2, "(N - 1) / 2")
        return BlizzardBoard(marbles, read.table(count, command))

    def piece(self, value: int) -> Piece:
        return Piece(str(value), value - 1)

    def track(self, size: int) -> Sequence[Place]:
        return track_of(size).places

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame, size = super().frame(step, before), len(step.cells)
        track = Overlay("track", bends(spiral(size)), N_("the track"))
        frame = replace(frame, overlays=[track, *frame.overlays])
        if step.stage == "strike":
            note = _("The strike goes {distance} in direction {direction} ({arrow}). Marbles hit: {count}.")
            return replace(frame, notes=[note.format(arrow=_ARROWS[step.facts["direction"]], **step.facts)])
        if step.stage == "close" and before:
            filled = [(r, c) for r, c in self.track(size) if before.cells[r][c]]
            slides = zip(filled, self.track(size), strict=False)
            moves = [(old, new) for old, new in slides if old != new]
            note = (
                _("Marbles that slide towards the centre: {count}.")
                if moves
                else _("No marble has to slide.")
            )
            return replace(frame, notes=[note.format(count=len(moves))], moves=moves)
        if step.stage == "regroup":
            notes = [_("Runs left: {runs}. Each becomes two marbles: its length, then its value.")]
            notes += [_("Marbles that do not fit on the track: {dropped}.")] if step.facts["dropped"] else []
            return replace(frame, notes=[note.format_map(step.facts) for note in notes])
        return frame

    def small_board(self, random: SeededRandom) -> BlizzardBoard:
        return boards.varied(random, random.pick((3, 5, 5, 5, 5, 7)), 4)

    def middle_board(self, random: SeededRandom) -> BlizzardBoard:
        return boards.varied(random, random.pick((5, 7, 7, 9, 11)), 12)


PUZZLE = Blizzard()
