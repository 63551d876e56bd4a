"""Choose border's engine by the board's size, and trust neither."""

from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border import search
from gridcoach.puzzles.border.board import CONTEST_SIZE, Fence
from gridcoach.puzzles.border.checker import meeting_fault, path_fault, sides_of


def any_fence(rows: tuple[str, ...], deadline: Deadline) -> Fence | None:
    if len(rows) <= CONTEST_SIZE:
        return search.find_fence(rows)
    from gridcoach.puzzles.border import sat  # The SAT solver is slow to load.

    return sat.find_fence(rows, deadline)


def verified_fence(rows: tuple[str, ...], deadline: Deadline) -> Fence | None:
    fence = any_fence(rows, deadline)
    if fence is not None:
        sides = sides_of(fence)
        if fault := path_fault(len(rows), sides) or meeting_fault(rows, sides):
            raise AssertionError(f"the engine's fence has a fault: {fault.kind}")
    return fence
