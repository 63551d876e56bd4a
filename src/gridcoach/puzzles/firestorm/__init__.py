"""firestorm, BOJ 20058: tiles of ice turn and melt."""

from collections.abc import Iterator
from dataclasses import replace

from gridcoach.core.grid import places
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Overlay, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.shrinking import blanked, corners, lower_values, lowered, shortened
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import Step
from gridcoach.puzzles.firestorm import boards
from gridcoach.puzzles.firestorm.clauses import RULES
from gridcoach.puzzles.firestorm.misreadings import MISREADINGS
from gridcoach.puzzles.firestorm.rules import FirestormBoard, FirestormRules
from gridcoach.puzzles.firestorm.twin import TWIN


class Firestorm(Simulation[FirestormBoard]):
    name, number, korean_title = "firestorm", 20058, "마법사 상어와 파이어스톰"
    twin = TWIN
    teaches, difficulty = N_("Turning parts of a grid, and changing all cells at once"), 40
    limits, language_bonus = Limits(seconds=1, megabytes=512), True
    plain, rules, misreadings = FirestormRules, RULES, MISREADINGS
    stages = {"turn": N_("Turn the tiles"), "melt": N_("Melt")}
    outputs = {"sum": N_("the sum"), "lump": N_("the lump size")}
    legend = N_("A number is an amount of ice.")
    chosen_boards = staticmethod(boards.chosen)
    families = {"random": boards.scattered}
    options = (
        Option("size", 2, 6, N_("N, for 2^N rows")),
        Option("rounds", 1, 1000, N_("the number of levels")),
        Option("density", 0, 1.0, N_("the share of cells with ice")),
        Option("most", 1, 100, N_("the most ice in a cell")),
    )

    def parse(self, read: Reader) -> FirestormBoard:
        n, count = read.header(Number(_("a size N"), 2, 6), Number(_("a number of levels Q"), 1, 1000))
        ice = read.grid(2**n, 2**n, Number(_("an amount of ice"), 0, 100))
        return FirestormBoard(ice, read.row(count, Number(_("a level"), 0, n, "N")))

    def piece(self, value: int) -> Piece:
        return Piece(str(value), 5, 0 if value <= 0 else min(1, 0.35 + value / 12))

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame, size = super().frame(step, before), len(step.cells)
        if step.stage == "turn":
            w = step.facts["width"]
            cuts = [
                line for at in range(w, size, w) for line in ([(at, 0), (at, size)], [(0, at), (size, at)])
            ]
            moves = [
                ((r, c), (r - r % w + c % w, c - c % w + w - 1 - r % w))
                for (r, c), _ice in places(step.cells)
            ]
            dividers = [Overlay("divider", cut, N_("the tiles")) for cut in cuts]
            return replace(frame, overlays=dividers, moves=moves) if w > 1 else frame
        if step.stage == "melt" and before:
            melted = [(r, c) for (r, c), amount in places(step.cells) if amount != before.cells[r][c]]
            note = _("Cells with ice beside fewer than three others: {count}. Each loses 1.").format(
                count=len(melted)
            )
            return replace(
                frame, notes=[note], overlays=[Overlay("dot", melted, N_("the cells that melted"))]
            )
        return frame

    def small_board(self, random: SeededRandom) -> FirestormBoard:
        return boards.varied(random, 2, 3)

    def middle_board(self, random: SeededRandom) -> FirestormBoard:
        return boards.varied(random, random.pick((3, 3, 4)), 10)

    def smaller(self, board: FirestormBoard) -> Iterator[FirestormBoard]:
        ice, levels = board.rows, board.levels
        yield from (FirestormBoard(ice, fewer) for fewer in shortened(levels))
        for part in corners(ice, [board.size // 2]):
            yield FirestormBoard(part, tuple(min(level, len(part).bit_length() - 1) for level in levels))
        yield from (FirestormBoard(simpler, levels) for simpler in blanked(ice, 0))
        for at, level in enumerate(levels):
            yield from (
                FirestormBoard(ice, (*levels[:at], low, *levels[at + 1 :])) for low in lower_values(level, 0)
            )
        yield from (FirestormBoard(simpler, levels) for simpler in lowered(ice, 1))


PUZZLE = Firestorm()
