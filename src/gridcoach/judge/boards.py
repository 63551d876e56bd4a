"""The boards that a program meets, in an order that is the same on every run."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, cycle, islice, tee
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.values import Board

_MIXED_BOARDS = 1500


def standard_boards(puzzle: Puzzle[Any]) -> list[Board]:
    """The witnesses, and then the largest and the smallest in turn, so that a wrong program fails soon."""
    by_size = puzzle.standard_boards
    witnesses = sorted(puzzle.witnesses, key=puzzle.weight)
    return list(dict.fromkeys([*witnesses, *chain(*zip(reversed(by_size), by_size, strict=True))]))


def extra_boards(puzzle: Puzzle[Any]) -> Iterator[Board]:
    """Mostly small: there a rare arrangement is likeliest to decide the answer, and costs least to try."""
    random = SeededRandom("judge")
    mix = ([puzzle.small_board] * 13 + [puzzle.middle_board]) * 7 + [puzzle.any_board]
    seen = set(puzzle.standard_boards)

    def unseen(kinds: Sequence[Callable[[SeededRandom], Board]]) -> Iterator[Board]:
        for kind in cycle(kinds):
            if (board := kind(random)) not in seen:
                seen.add(board)
                yield board

    return chain(islice(unseen(mix), _MIXED_BOARDS), islice(unseen([puzzle.any_board]), puzzle.hunted_extras))


def extra_count(puzzle: Puzzle[Any]) -> int:
    return _MIXED_BOARDS + puzzle.hunted_extras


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
                self.answers[board] = str(self._puzzle.solve(board, Deadline()))

        with ThreadPoolExecutor(1) as pool:
            pool.submit(solve)
            try:
                yield
            finally:
                done.set()


def hunted_boards(puzzle: Puzzle[Any], seed: int | None) -> Iterator[Board]:
    random = SeededRandom(f"hunt {seed}")
    while True:
        yield puzzle.any_board(random)


def is_tiny(puzzle: Puzzle[Any], board: Board) -> bool:
    """On such a board, no honest method takes any time."""
    return len(str(board)) <= max(len(str(witness)) for witness in puzzle.witnesses)
