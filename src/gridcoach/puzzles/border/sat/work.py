"""Sharing the processor between searches by counted work, so that every run takes the same course."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TypeVar

from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border.sat.terrain import Sides

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work that yields wherever another search may take a turn.
Resumable = Generator[None, None, Result]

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

    def each(self, items: Sequence[Item], work: int) -> Iterator[Item]:
        """Go through the items, charging `work` for each, so that a long loop heeds the time limit."""
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            self.charge(work * len(batch))
            yield from batch

    def within(self, allowance: float, work: Resumable[Result]) -> Resumable[Result | None]:
        """Do the work, but drop it and return None once it has spent its allowance."""
        limit = self.spent + allowance
        with closing(work):
            try:
                while self.spent <= limit:
                    yield next(work)
            except StopIteration as finish:
                result: Result = finish.value
                return result
        return None


def take_turns(searches: Mapping[Meter, Resumable[Sides | None]]) -> Sides | None:
    """Resume whichever search has done the least work, until one returns its colouring, or None for `no`."""
    try:
        while True:
            next(searches[min(searches, key=lambda meter: meter.spent)])
    except StopIteration as finish:
        answer: Sides | None = finish.value
        return answer
    finally:
        for search in searches.values():
            search.close()
