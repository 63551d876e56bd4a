"""What the judge needs to know of shark: its limits, its boards, its misreadings and how a board shrinks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gridcoach.core.puzzle import Limits, Package, Theory
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.shark import cases, engines, theory
from gridcoach.puzzles.shark.board import BLACK, CONTEST_COLOURS, CONTEST_SIZE, RAINBOW, SharkBoard
from gridcoach.puzzles.shark.families import grid_of
from gridcoach.puzzles.shark.rules import places


class SharkCourse:
    limits = Limits(seconds=1, megabytes=1024)
    language_bonus = False

    def within_limits(self, board: SharkBoard) -> bool:
        return board.size <= CONTEST_SIZE and board.colours <= CONTEST_COLOURS

    def cases(self) -> list[SharkBoard]:
        return cases.standard()

    def fresh(self, random: SeededRandom) -> SharkBoard:
        return cases.fresh(random)

    def prepare_for_many(self) -> None:
        engines.warm_up()

    def answers_within(self, board: SharkBoard, output: str) -> list[str]:
        numbers = re.findall(r"-?\d+(?:\.\d+)?", output)
        return numbers[-1:] + numbers[:1]

    def theories(self) -> Sequence[Theory[SharkBoard]]:
        return theory.theories()

    def witnesses(self) -> list[SharkBoard]:
        return cases.witnesses()

    def probe(self, random: SeededRandom) -> SharkBoard:
        return cases.crowded(random, random.pick((3, 3, 4, 4, 5, 5, 6)))

    def weight(self, board: SharkBoard) -> tuple[int, ...]:
        """A black block is the simplest, as it does nothing; a rainbow is the least simple."""
        blocks = [CONTEST_COLOURS + 1 if block == RAINBOW else block for row in board.rows for block in row]
        return board.size, len(blocks) - blocks.count(BLACK), board.colours, *blocks

    def smaller(self, board: SharkBoard) -> Iterator[SharkBoard]:
        n, rows = board.size, board.rows
        for size in sorted({n // 2, n * 3 // 4, n - 1} - {0, n}):
            for top, left in ((0, 0), (0, n - size), (n - size, 0), (n - size, n - size)):
                yield SharkBoard(
                    tuple(row[left : left + size] for row in rows[top : top + size]), board.colours
                )
        for span in sorted({n // 2, n // 4} - {0, 1}, reverse=True):
            for top in range(0, n, span):
                for left in range(0, n, span):
                    yield _with(board, {(top + r, left + c): BLACK for r in range(span) for c in range(span)})
        for old in range(board.colours, 0, -1):
            for new in (BLACK, *range(1, old)):
                yield _with(board, {place: new for place, block in places(rows) if block == old})
            yield _with(board, {place: block - 1 for place, block in places(rows) if block > old})
        yield cases.board_of(rows)
        yield from (_with(board, {place: BLACK}) for place, block in places(rows) if block != BLACK)
        for r in range(n if n > 1 else 0):
            for c in range(n):
                yield SharkBoard(
                    tuple(row[:c] + row[c + 1 :] for row in rows[:r] + rows[r + 1 :]), board.colours
                )
        for place, block in places(rows):
            yield from (_with(board, {place: new}) for new in range(1, block or board.colours + 1))

    def package(self) -> Package:
        values = {"size": str(CONTEST_SIZE), "colours": str(CONTEST_COLOURS)}
        samples = [cases.written("2 2/1 0/2 2"), cases.written("4 3/2 2 -1 3/1 0 3 3/1 1 2 -1/3 -1 2 0")]
        return Package(Path(__file__).with_name("kattis"), values, samples)


def _with(board: SharkBoard, changes: Mapping[tuple[int, int], int]) -> SharkBoard:
    return SharkBoard(grid_of(board.size, lambda r, c: changes.get((r, c), board.rows[r][c])), board.colours)
