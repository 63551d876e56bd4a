"""border, BOJ 17500: a fence from corner to corner that keeps the species apart."""

import json
import re
from collections.abc import Iterable, Sequence
from string import Template

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import DEFAULT_SECONDS, Deadline
from gridcoach.core.i18n import N_, _
from gridcoach.core.misreading import Misreading
from gridcoach.core.puzzle import Limits
from gridcoach.core.reader import Number, Reader
from gridcoach.core.scene import Story
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Fault
from gridcoach.puzzles.border import boards, checker, families, faults, shrinking, story
from gridcoach.puzzles.border.board import (
    CAPITALS,
    CONTEST_SIZE,
    MAX_SIZE,
    BorderAnswer,
    BorderBoard,
    species_of,
)
from gridcoach.puzzles.border.checker import NO_ANIMAL
from gridcoach.puzzles.border.clauses import RULES
from gridcoach.puzzles.border.misreadings import MISREADINGS
from gridcoach.puzzles.border.solving import verified_fence
from gridcoach.puzzles.border.variant import BorderVariant


class Border(BuiltIn[BorderBoard]):
    name, number, korean_title = "border", 17500, "국경"
    teaches, difficulty = N_("Backtracking, with a flood fill as the test"), 80
    limits, language_bonus = Limits(seconds=1, megabytes=256), True
    default_seconds, hunted_extras = DEFAULT_SECONDS, 1000
    has_many_answers = True
    rules, misreadings = RULES, MISREADINGS
    smaller = staticmethod(shrinking.smaller)
    options, families = families.OPTIONS, families.FAMILIES

    def parse(self, read: Reader) -> BorderBoard:
        (n,) = read.header(Number(_("a size N"), 2, CONTEST_SIZE, accepted=(1, MAX_SIZE)))
        rows = read.letters(n, n, _("a dot or a letter from A to Z"), NO_ANIMAL + CAPITALS + CAPITALS.lower())
        species = set("".join(rows)) - {NO_ANIMAL}
        read.contest_promises(
            len(species) >= 2 and species <= set(CAPITALS),
            _("Expected at least two species, each a capital letter."),
        )
        return BorderBoard(rows)

    def warnings(self, board: BorderBoard) -> list[str]:
        species = species_of(board)
        twins = [f"{each}/{each.upper()}" for each in species if each.islower() and each.upper() in species]
        message = _("Letters that differ only in case count as different species: {letters}.")
        return [message.format(letters=", ".join(twins))] if twins else []

    def solve(self, board: BorderBoard, deadline: Deadline) -> BorderAnswer:
        return BorderAnswer(board, verified_fence(board.rows, deadline))

    def check(self, board: BorderBoard, output: str, deadline: Deadline) -> Fault | None:
        if not checker.says_no(output):
            fault = checker.find_fault(board.rows, output)
            return faults.describe(fault) if fault else None
        if self.solve(board, deadline).fence is None:
            return None
        return faults.describe(checker.UnwordedFault("fence-exists", (checker.output_lines(output)[1], 1)))

    def answers_within(self, board: BorderBoard, output: str) -> list[str]:
        verdicts = list(re.finditer(r"\b(?:no|yes)[ \t]*$", output, re.MULTILINE))
        lengths = {"no": 1, "yes": 2 * board.size + 4}
        return [
            "\n".join(output[found.start() :].split("\n")[: lengths[found[0].strip()]])
            for found in verdicts[-1:] + verdicts[:1]
        ]

    def explain(self, board: BorderBoard, rounds: range | None, deadline: Deadline) -> Story:
        return story.explain(self.title, board, rounds, deadline)

    def show_output(self, board: BorderBoard, output: str) -> Story | None:
        return story.show_output(self.title, board, output)

    def variant(self, misreadings: Sequence[Misreading], forms: Sequence[type]) -> BorderVariant:
        return BorderVariant(self.title, misreadings, forms)

    def output_validator(self) -> str:
        template, rules = (
            (self.folder / name).read_text("utf-8") for name in ("output_validator.py.in", "checker.py")
        )
        return Template(template).substitute(checker=rules, messages=json.dumps(faults.MESSAGES, indent=4))

    def chosen_boards(self, random: SeededRandom) -> Iterable[BorderBoard]:
        return [*map(self.written, boards.WRITTEN), *boards.built(random)]

    def small_board(self, random: SeededRandom) -> BorderBoard:
        return boards.fresh(random, 3)

    def middle_board(self, random: SeededRandom) -> BorderBoard:
        """A plain search in Python takes up to a second at 4 × 4, so only some are that large."""
        return boards.fresh(random, 4 if random.chance(0.25) else 3)

    def any_board(self, random: SeededRandom) -> BorderBoard:
        return boards.fresh(random, random.pick((2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4)))

    def weight(self, board: BorderBoard) -> tuple[int, ...]:
        return shrinking.weight(board)


PUZZLE = Border()
