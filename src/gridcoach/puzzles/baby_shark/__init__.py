"""baby-shark, BOJ 16236: a shark eats the nearest smaller fish, and grows."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from gridcoach.core.grid import Cells, Grid
from gridcoach.core.i18n import N_, _
from gridcoach.core.options import Option
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.shrinking import blanked, corners, lowered, without_a_row_and_column
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import Step
from gridcoach.core.twin import Twin
from gridcoach.puzzles.baby_shark import boards, commentary
from gridcoach.puzzles.baby_shark.clauses import RULES
from gridcoach.puzzles.baby_shark.misreadings import MISREADINGS
from gridcoach.puzzles.baby_shark.rules import LARGEST_FISH, SHARK, WATER, BabySharkBoard, BabySharkRules


class BabyShark(Simulation[BabySharkBoard]):
    name, number, korean_title = "baby-shark", 16236, "아기 상어"
    twin = Twin("전투 로봇", "fighting-robot")
    teaches, difficulty = N_("Shortest routes by breadth-first search"), 20
    limits, language_bonus = Limits(seconds=2, megabytes=512), True
    plain, rules, misreadings = BabySharkRules, RULES, MISREADINGS
    stages = {"choose": N_("Choose"), "eat": N_("Eat"), "grow": N_("Grow")}
    idle_stages = ("choose", "grow")
    outputs = {"time": N_("the time")}
    empty = WATER
    legend = N_("9 is the shark, and any other number is a fish of that size. Tables list up to five fish.")
    families = {"random": boards.scattered}
    options = (
        Option("size", 2, 20, N_("N, the number of rows")),
        Option("density", 0, 1.0, N_("the share of cells with a fish")),
        Option("most", 1, LARGEST_FISH, N_("the largest fish")),
    )

    def parse(self, read: Reader) -> BabySharkBoard:
        (n,) = read.header(Number(_("a size N"), 2, 20))
        rows = read.grid(n, n, Number(_("a cell"), WATER, SHARK))
        sharks = 0
        for r, row in enumerate(rows):
            for value in row:
                message = _("Expected 0, a fish from 1 to 6, or 9 for the shark, but found {found}.")
                read.require(not LARGEST_FISH < value < SHARK, message.format(found=value), r)
            sharks += row.count(SHARK)
            read.require(sharks <= 1, _("Expected one 9 for the shark, but found a second."), r)
        read.require(sharks > 0, _("Expected one 9 for the shark, but found none."))
        return BabySharkBoard(rows)

    def piece(self, value: int) -> Piece:
        return Piece(str(value), "dark" if value == SHARK else value - 1)

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame = super().frame(step, before)
        if step.stage == "choose":
            return commentary.with_ranking(frame, step)
        if step.stage == "eat" and before and before.stage == "choose":
            route = before.places_of("path")
            return replace(frame, moves=[(route[0], route[-1])])
        return frame

    def compared_notes(self, step: Step, right: Step) -> list[str]:
        if step.stage in self.idle_stages:
            return [_(step.note).format_map(step.facts)]
        return super().compared_notes(step, right)

    def decision(self, step: Step) -> Hashable:
        return tuple(step.facts.values())

    def held(self, step: Step) -> Mapping[str, int]:
        if step.stage == "choose":
            return dict(zip((N_("the fish's row"), N_("the fish's column")), step.facts["prey"], strict=True))
        return {N_("the shark's size"): step.facts["size"]} if step.stage == "grow" else {}

    def other_choice(self, steps: Sequence[Step], before: Grid, own: Grid) -> list[str]:
        return commentary.other_choice(steps[-2], before, own)

    def watched(self, step: Step) -> Cells:
        return [[WATER if value == SHARK else value for value in row] for row in step.cells]

    def chosen_boards(self, random: SeededRandom) -> Iterable[BabySharkBoard]:
        return [*map(self.written, boards.WRITTEN), *boards.built(random)]

    def small_board(self, random: SeededRandom) -> BabySharkBoard:
        return boards.varied(random, random.pick((3, 3, 4, 4, 5)))

    def middle_board(self, random: SeededRandom) -> BabySharkBoard:
        return boards.varied(random, random.between(5, 10))

    def smaller(self, board: BabySharkBoard) -> Iterator[BabySharkBoard]:
        sea, n = board.rows, board.size
        simpler = chain(
            corners(sea, [n // 2, 3 * n // 4, n - 1]),
            blanked(sea, WATER),
            without_a_row_and_column(sea),
            lowered(sea, 1),
        )
        return (BabySharkBoard(rows) for rows in simpler if any(SHARK in row for row in rows))


PUZZLE = BabyShark()
