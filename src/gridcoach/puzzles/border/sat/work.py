"""Sharing the processor between searches by counted work, so that every run takes the same course."""

from collections.abc import Generator, Iterator, Mapping, Sequence

from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border.sat.grid import Sides

# Importing `typing` would take longer than solving a small board.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

# A search yields wherever another may take a turn. It returns its colouring, or None for a proved `no`.
Search = Generator[None, None, Sides | None]

_WORK_BETWEEN_CHECKS = 10_000
_BATCH = 1000


class Meter:
    """The work done by one search, in estimated microseconds."""

    def __init__(self, deadline: Deadline) -> None:
        self.spent = 0
        self._deadline = deadline
        self._next_check = 0

    def charge(self, work: int) -> None:
        """Count some work, and raise `UndecidedError` if time has run out."""
        self.spent += work
        if self.spent >= self._next_check:
            self._next_check = self.spent + _WORK_BETWEEN_CHECKS
            self._deadline.check()

    def each(self, items: "Sequence[Item]", work: int) -> "Iterator[Item]":
        """Go through the items, charging `work` for each, so that a long loop heeds the time limit."""
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            self.charge(work * len(batch))
            yield from batch


def race(searches: Mapping[Meter, Search]) -> Sides | None:
    """Resume whichever search has done the least work, until one of them has the answer."""
    try:
        while True:
            next(searches[min(searches, key=lambda meter: meter.spent)])
    except StopIteration as finish:
        answer: Sides | None = finish.value
        return answer
    finally:
        for search in searches.values():
            search.close()
