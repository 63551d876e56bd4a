"""seats, BOJ 21608: pupils choose their seats one by one."""

from collections.abc import Sequence

from gridcoach.core.grid import Grid
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import END, Step
from gridcoach.core.twin import Twin
from gridcoach.puzzles.seats import boards, commentary, shrinking
from gridcoach.puzzles.seats.clauses import RULES
from gridcoach.puzzles.seats.misreadings import MISREADINGS
from gridcoach.puzzles.seats.rules import FREE, LIKES, SeatsBoard, SeatsRules


class Seats(Simulation[SeatsBoard]):
    name, number, korean_title = "seats", 21608, "상어 초등학교"
    twin = Twin("놀이기구 탑승", "go-on-the-rides")
    teaches, difficulty = N_("Looking at neighbours, and breaking ties"), 10
    limits, language_bonus = Limits(seconds=1, megabytes=1024), False
    plain, rules, misreadings = SeatsRules, RULES, MISREADINGS
    stages = {"sit": N_("Sit down")}
    outputs = {"total": N_("the score")}
    empty = FREE
    legend = N_("A number is the pupil in that seat. Tables list up to five of the best seats.")
    chosen_boards, smaller = staticmethod(boards.chosen), staticmethod(shrinking.smaller)
    families = {"random": boards.scattered}
    options = (Option("size", 3, 20, N_("N, the number of rows")),)

    def parse(self, read: Reader) -> SeatsBoard:
        (n,) = read.header(Number(_("a size N"), 3, 20))
        rows = read.grid(n * n, 1 + LIKES, Number(_("a pupil"), 1, n * n, "N×N"))
        twice = _("Expected one line for each pupil, but found a second for pupil {pupil}.")
        repeated = _("Expected pupil {pupil} to like four different other pupils, but found {liked}.")
        seen = set()
        for at, (pupil, *liked) in enumerate(rows):
            read.require(pupil not in seen, twice.format(pupil=pupil), at)
            read.require(len(set(liked) - {pupil}) == LIKES, repeated.format(pupil=pupil, liked=liked), at)
            seen.add(pupil)
        return SeatsBoard(rows)

    def piece(self, value: int) -> Piece:
        return Piece(str(value), 1, 0.7)

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame = super().frame(step, before)
        if step.stage == "sit":
            return commentary.with_ranking(frame, step)
        return commentary.with_points(frame, step) if step.stage == END else frame

    def compared_notes(self, step: Step, right: Step) -> list[str]:
        if step.stage != "sit":
            return super().compared_notes(step, right)
        note = _(step.note) if step.facts["seat"] else _("Pupil {pupil} gets no seat.")
        return [note.format_map(step.facts)]

    def other_choice(self, steps: Sequence[Step], before: Grid, own: Grid) -> list[str]:
        return commentary.other_choice(steps[-1], before, own)

    def small_board(self, random: SeededRandom) -> SeatsBoard:
        return boards.varied(random, random.pick((3, 3, 4)))

    def middle_board(self, random: SeededRandom) -> SeatsBoard:
        return boards.varied(random, random.between(4, 7))

    def weight(self, board: SeatsBoard) -> tuple[int, ...]:
        return shrinking.weight(board)


PUZZLE = Seats()
