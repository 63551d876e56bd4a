"""rain, BOJ 21610: clouds wrap round a board, rain, and form again."""

from collections.abc import Mapping
from dataclasses import replace

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import Step
from gridcoach.puzzles.rain import boards
from gridcoach.puzzles.rain.clauses import RULES
from gridcoach.puzzles.rain.misreadings import MISREADINGS
from gridcoach.puzzles.rain.rules import RainBoard, RainRules
from gridcoach.puzzles.rain.twin import TWIN

_ARROWS = dict(enumerate("←↖↑↗→↘↓↙", 1))


class Rain(Simulation[RainBoard]):
    name, number, korean_title = "rain", 21610, "마법사 상어와 비바라기"
    twin = TWIN
    teaches, difficulty = N_("Wrapping round the edges, and marking cells in a grid"), 30
    limits, language_bonus = Limits(seconds=1, megabytes=1024), False
    plain, rules, misreadings = RainRules, RULES, MISREADINGS
    stages = {
        "move": N_("Move"),
        "rain": N_("Rain"),
        "diagonals": N_("The diagonals"),
        "clouds": N_("New clouds"),
    }
    idle_stages = ("move",)
    outputs = {"sum": N_("the sum")}
    legend = N_("A number is an amount of water. A cell is wet if it was rained on in this round.")
    chosen_boards, smaller = staticmethod(boards.chosen), staticmethod(boards.smaller)
    families = {"random": boards.scattered}
    options = (
        Option("size", 2, 50, N_("N")),
        Option("rounds", 1, 100, N_("the number of commands")),
        Option("density", 0, 1.0, N_("the share of cells with water")),
        Option("most", 1, 100, N_("the most water in a cell")),
    )

    def parse(self, read: Reader) -> RainBoard:
        n, count = read.header(Number(_("a size N"), 2, 50), Number(_("a number of commands M"), 1, 100))
        water = read.grid(n, n, Number(_("an amount of water"), 0, 100))
        command = Number(_("a direction d"), 1, 8), Number(_("a distance s"), 1, 50)
        return RainBoard(water, read.table(count, command))

    def held(self, step: Step) -> Mapping[str, frozenset[Place]]:
        return {N_("the clouds"): step.outlined} if step.stage in ("move", "clouds") else {}

    def piece(self, value: int) -> Piece:
        return Piece(str(value), 1, 0 if value <= 0 else min(1, 0.3 + value / 12))

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame = super().frame(step, before)
        if step.stage != "move":
            return frame
        note = (
            _("The clouds move by {distance} in direction {direction} ({arrow}), wrapping round the edges.")
            if step.facts["count"]
            else _("There is no cloud to move.")
        )
        return replace(frame, notes=[note.format(arrow=_ARROWS[step.facts["direction"]], **step.facts)])

    def small_board(self, random: SeededRandom) -> RainBoard:
        return boards.varied(random, random.pick((2, 3, 3, 3, 4, 4, 5)), 3)

    def middle_board(self, random: SeededRandom) -> RainBoard:
        return boards.varied(random, random.between(5, 12), 15)


PUZZLE = Rain()
