"""shark, BOJ 21609: a block game of groups, gravity and turns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridcoach.core.deadline import Deadline
from gridcoach.core.grid import Grid
from gridcoach.core.i18n import N_, _
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Frame, Piece
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.core.step import Step, numbered
from gridcoach.puzzles.shark import boards, commentary, engines, families, shrinking
from gridcoach.puzzles.shark.board import (
    BLACK,
    CONTEST_COLOURS,
    CONTEST_SIZE,
    EMPTY,
    MAX_COLOURS,
    MAX_SIZE,
    RAINBOW,
    SharkAnswer,
    SharkBoard,
)
from gridcoach.puzzles.shark.clauses import RULES
from gridcoach.puzzles.shark.engines.portable import Game
from gridcoach.puzzles.shark.misreadings import MISREADINGS
from gridcoach.puzzles.shark.rules import SharkRules
from gridcoach.puzzles.shark.twin import TWIN


class Shark(Simulation[SharkBoard]):
    name, number, korean_title = "shark", 21609, "상어 중학교"
    twin = TWIN
    teaches, difficulty = N_("Flood fill, tie-breaks, gravity and rotation"), 60
    limits, language_bonus = Limits(seconds=1, megabytes=1024), False
    plain, rules, misreadings = SharkRules, RULES, MISREADINGS
    smaller = staticmethod(shrinking.smaller)
    options, families = families.OPTIONS, families.FAMILIES
    stages = {
        "choose": N_("Choose"),
        "remove": N_("Remove"),
        "fall": N_("Gravity"),
        "turn": N_("Turn left"),
        "settle": N_("Gravity again"),
    }
    idle_stages = ("choose",)
    outputs = {"total": N_("the score")}
    empty = EMPTY
    legend = N_("-1 is a black block, which never falls. 0 is a rainbow block, which joins any colour.")

    def parse(self, read: Reader) -> SharkBoard:
        n, colours = read.header(
            Number(_("a size N"), 1, CONTEST_SIZE, accepted=(1, MAX_SIZE)),
            Number(_("a number of colours M"), 1, CONTEST_COLOURS, accepted=(1, MAX_COLOURS)),
        )
        return SharkBoard(read.grid(n, n, Number(_("a block"), BLACK, colours, "M")), colours)

    def solve(self, board: SharkBoard, deadline: Deadline) -> SharkAnswer:
        return SharkAnswer(engines.score(board.rows, deadline))

    def prepare_for_many(self) -> None:
        engines.warm_up()

    def steps_towards(self, board: SharkBoard, round_: int, deadline: Deadline) -> Iterator[Step]:
        game, total, played = Game(board.rows, deadline.check), 0, 0
        while played < round_ - 1 and (size := game.play_round()):
            deadline.check(played / round_)
            total, played = total + size * size, played + 1
        return numbered(SharkRules().play_on(game.rows(), total), "choose", played)

    def other_choice(self, steps: Sequence[Step], before: Grid, own: Grid) -> list[str]:
        return (
            commentary.other_choice(steps[0].facts["groups"], before, own)
            if steps[0].stage == "choose"
            else []
        )

    def piece(self, value: int) -> Piece:
        return Piece(str(value), "dark" if value == BLACK else "spectrum" if value == RAINBOW else value - 1)

    def frame(self, step: Step, before: Frame | None = None) -> Frame:
        frame = super().frame(step, before)
        if step.stage == "choose":
            return commentary.with_ranking(frame, step.facts["groups"])
        if step.stage == "remove":
            return replace(frame, facts={key: step.facts[key] for key in ("points", "total")})
        if step.stage in ("fall", "settle") and before:
            return commentary.with_falls(frame, before)
        return replace(frame, turned=step.stage == "turn")

    def compared_notes(self, step: Step, right: Step) -> list[str]:
        if step.stage == "choose":
            return commentary.compared_choice(step.facts["groups"], right.facts.get("groups", []))
        return super().compared_notes(step, right)

    def chosen_boards(self, random: SeededRandom) -> Iterable[SharkBoard]:
        return [*map(self.written, boards.WRITTEN), *boards.built(random)]

    def small_board(self, random: SeededRandom) -> SharkBoard:
        return boards.crowded(random, random.pick((3, 3, 4, 4, 5, 5, 6)))

    def middle_board(self, random: SeededRandom) -> SharkBoard:
        return random.pick(boards.KINDS)(random, random.between(5, 10))

    def any_board(self, random: SeededRandom) -> SharkBoard:
        return boards.fresh(random)

    def weight(self, board: SharkBoard) -> tuple[int, ...]:
        return shrinking.weight(board)


PUZZLE = Shark()
