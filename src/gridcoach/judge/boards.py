"""The boards that a program meets, in an order that is the same on every run."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, tee
from typing import Any

from gridcoach.core.cases import limits_in
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board

# The witnesses of a learner's own problem may be large tests.
_MOST_TINY_CHARACTERS = 1000


def standard_boards(puzzle: Puzzle[Any]) -> list[Board]:
    """The witnesses, and then the largest and the smallest in turn, so that a wrong program fails soon."""
    by_size = puzzle.standard_boards
    witnesses = sorted(puzzle.witnesses, key=puzzle.weight)
    # A slow case is met alone first: among others, it would be waited for several times as long.
    in_turn = sorted(chain(*zip(reversed(by_size), by_size, strict=True)), key=limits_in)
    return list(dict.fromkeys([*witnesses, *in_turn]))


def extra_boards(puzzle: Puzzle[Any]) -> Iterator[Board]:
    return puzzle.extra_boards(SeededRandom("judge"))


class Schedule:
    """The extra boards of one judging, and those answers that were worked out while the program was built."""

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self._puzzle = puzzle
        self.extra, self._ahead = tee(extra_boards(puzzle))
        self.answers: dict[Board, str] = {}

    @contextmanager
    def solving_ahead(self) -> Iterator[None]:
        """A compiler keeps only one core busy."""
        done = threading.Event()

        def solve() -> None:
            for board in chain(standard_boards(self._puzzle), self._ahead):
                if done.is_set():
                    return
                if self._puzzle.has_answer(board):
                    self.answers[board] = str(self._puzzle.solve(board, Deadline()))

        with ThreadPoolExecutor(1) as pool:
            solving = pool.submit(solve)
            try:
                yield
            finally:
                done.set()
        # An error, as of a generator, has ended the extra boards, which must not pass for having run out.
        solving.result()


def hunted_boards(puzzle: Puzzle[Any], seed: int | None) -> Iterator[Board]:
    random = SeededRandom(f"hunt {seed}")
    while True:
        yield puzzle.any_board(random)


def is_tiny(puzzle: Puzzle[Any], board: Board) -> bool:
    return len(str(board)) <= min(_MOST_TINY_CHARACTERS, max(len(str(each)) for each in puzzle.witnesses))


def takes_no_time(puzzle: Puzzle[Any], board: Board) -> bool:
    """In a problem whose rules we do not know, a short input can ask for much work."""
    return bool(puzzle.rules) and is_tiny(puzzle, board)
