"""What the judge needs to know of border: its limits, its boards, its misreadings and how a board shrinks."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridcoach.core.puzzle import Limits, Package, Theory
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.border import cases, rules, theory
from gridcoach.puzzles.border.board import CAPITALS, CONTEST_SIZE, BorderBoard, species_of
from gridcoach.puzzles.border.faults import MESSAGES
from gridcoach.puzzles.border.rules import NO_ANIMAL


class BorderCourse:
    limits = Limits(seconds=1, megabytes=256)
    language_bonus = True

    def within_limits(self, board: BorderBoard) -> bool:
        species = species_of(board)
        return 2 <= board.size <= CONTEST_SIZE and len(species) >= 2 and set(species) <= set(CAPITALS)

    def cases(self) -> list[BorderBoard]:
        return cases.standard()

    def fresh(self, random: SeededRandom) -> BorderBoard:
        return cases.fresh(random, random.pick((2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4)))

    def prepare_for_many(self) -> None:
        """The search is as fast on its first board as on its last."""

    def answers_within(self, board: BorderBoard, output: str) -> list[str]:
        verdicts = list(re.finditer(r"\b(?:no|yes)[ \t]*$", output, re.MULTILINE))
        lengths = {"no": 1, "yes": 2 * board.size + 4}
        return [
            "\n".join(output[found.start() :].split("\n")[: lengths[found[0].strip()]])
            for found in verdicts[-1:] + verdicts[:1]
        ]

    def theories(self) -> Sequence[Theory[BorderBoard]]:
        return theory.theories()

    def witnesses(self) -> list[BorderBoard]:
        return cases.witnesses()

    def probe(self, random: SeededRandom) -> BorderBoard:
        """Nearly all are 3 × 3, where even a slow program answers at once."""
        return cases.fresh(random, 3 if random.chance(0.9) else 4)

    def weight(self, board: BorderBoard) -> tuple[int, ...]:
        cells = "".join(board.rows)
        return board.size, len(cells) - cells.count(NO_ANIMAL), len(set(cells)), *cells.encode()

    def smaller(self, board: BorderBoard) -> Iterator[BorderBoard]:
        n, rows, species = board.size, board.rows, species_of(board)
        cells = [(r, c) for r in range(n) for c in range(n)]
        for r, c in cells:
            yield BorderBoard(tuple(row[:c] + row[c + 1 :] for row in rows[:r] + rows[r + 1 :]))
        letters = NO_ANIMAL + CAPITALS[: len(species)]
        for old in species:
            for new in letters:
                yield BorderBoard(tuple(row.replace(old, new) for row in rows))
                yield BorderBoard(tuple(row.translate({ord(old): new, ord(new): old}) for row in rows))
        for new in letters:
            for r, c in cells:
                yield BorderBoard((*rows[:r], rows[r][:c] + new + rows[r][c + 1 :], *rows[r + 1 :]))

    def package(self) -> Package:
        checker = Path(rules.__file__).read_text(encoding="utf-8")
        values = {"size": str(CONTEST_SIZE), "rules": checker, "messages": json.dumps(MESSAGES, indent=4)}
        samples = [cases.written("4/A..B/.C../..A./B..C"), cases.written("2/AB/BA")]
        return Package(Path(__file__).with_name("kattis"), values, samples)
