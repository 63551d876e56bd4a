"""tornado, BOJ 20057: a spiral walk scatters sand."""

from collections.abc import Mapping
from dataclasses import replace

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import bends, places, spiral
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Overlay, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END, Step
from gridcoach.core.twin import Twin
from gridcoach.core.values import Answer, NumericAnswer
from gridcoach.puzzles.tornado import boards, engine
from gridcoach.puzzles.tornado.clauses import RULES
from gridcoach.puzzles.tornado.misreadings import MISREADINGS
from gridcoach.puzzles.tornado.rules import PERCENTS, LeavesSand, TornadoBoard, TornadoRules

_MOVES = {
    (0, -1): N_("The tornado moves left to {place}, where the sand is {amount}."),
    (1, 0): N_("The tornado moves down to {place}, where the sand is {amount}."),
    (0, 1): N_("The tornado moves right to {place}, where the sand is {amount}."),
    (-1, 0): N_("The tornado moves up to {place}, where the sand is {amount}."),
}


class Tornado(Simulation[TornadoBoard]):
    name, number, korean_title = "tornado", 20057, "마법사 상어와 토네이도"
    twin = Twin("청소는 즐거워", "cleaning-is-joyful")
    teaches, difficulty = N_("Walking a spiral, and turning a pattern of offsets"), 50
    limits, language_bonus = Limits(seconds=1, megabytes=512), True
    plain, rules, misreadings = TornadoRules, RULES, MISREADINGS
    stages, idle_stages = {"move": N_("Move"), "scatter": N_("Scatter")}, ("move",)
    shortcuts = (LeavesSand,)
    outputs = {"lost": N_("the lost sand")}
    legend = N_("A number is an amount of sand. Each move of the tornado is a round.")
    chosen_boards, smaller = staticmethod(boards.chosen), staticmethod(boards.smaller)
    families = {"random": boards.scattered}
    options = (
        Option("size", 3, 499, N_("N, which is odd")),
        Option("density", 0, 1.0, N_("the share of cells with sand")),
        Option("most", 1, 1000, N_("the most sand in a cell")),
    )

    def parse(self, read: Reader) -> TornadoBoard:
        (n,) = read.header(Number(_("a size N"), 3, 499))
        read.require(n % 2 == 1, _("Expected an odd size N, but found {found}.").format(found=n))
        sand = read.grid(n, n, Number(_("an amount of sand"), 0, 1000))
        centre = sand[n // 2][n // 2]
        message = _("Expected 0 in the centre cell, but found {found}.")
        read.require(centre == 0, message.format(found=centre), n // 2)
        return TornadoBoard(sand)

    def solve(self, board: TornadoBoard, deadline: Deadline) -> Answer:
        return NumericAnswer((engine.lost_sand(board.rows, deadline),))

    def held(self, step: Step) -> Mapping[str, int]:
        names = N_("the tornado's row"), N_("the tornado's column")
        return dict(zip(names, step.facts["place"], strict=True)) if step.stage == "move" else {}

    def piece(self, value: int) -> Piece:
        return Piece(str(value), 3, 0 if value <= 0 else min(1, 0.3 + value / 200))

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame, route = super().frame(step, before), spiral(len(step.cells))
        overlays = [Overlay("track", bends(route), N_("the route"))]
        if step.stage != END:
            overlays.append(Overlay("ring", [step.facts.get("place", route[0])], N_("the tornado")))
        if step.stage == "move":
            r, c = place = step.facts["place"]
            note = _(_MOVES[step.facts["forward"]]).format(place=place, amount=step.cells[r][c])
            frame = replace(frame, notes=[note])
        if step.stage == "scatter" and before:
            grown = [(r, c) for (r, c), amount in places(step.cells) if amount > int(before.cells[r][c] or 0)]
            overlays.append(Overlay("dot", grown, N_("the cells that gained sand")))
            frame = replace(frame, notes=_scattering_notes(step))
        return replace(frame, overlays=overlays)

    def compared_notes(self, step: Step, right: Step) -> list[str]:
        if step.stage == "scatter":
            note = _("The sand of {place} is scattered, and the rest is {rest}.")
            return [note.format_map(step.facts)]
        return super().compared_notes(step, right)

    def small_board(self, random: SeededRandom) -> TornadoBoard:
        return boards.varied(random, random.pick((3, 3, 5)))

    def middle_board(self, random: SeededRandom) -> TornadoBoard:
        return boards.varied(random, random.pick((5, 7, 7, 9, 11, 15)))


def _scattering_notes(step: Step) -> list[str]:
    if not step.facts["rest"]:
        return [_("There is no sand here to scatter.")]
    by_percent = sorted(set(zip(PERCENTS, step.facts["shares"], strict=True)))
    shares = ", ".join(f"{percent}% = {share}" for percent, share in by_percent)
    note = _("The shares are {shares}. The rest, {rest}, goes one cell ahead.")
    lost = _("Sand off the board: {lost} in this move, and {total} so far.").format_map(step.facts)
    return [note.format(shares=shares, rest=step.facts["rest"]), *([lost] if step.facts["lost"] else [])]


PUZZLE = Tornado()
