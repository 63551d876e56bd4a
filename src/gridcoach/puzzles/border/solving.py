"""Choose border's engine by the board's size, and trust neither."""

from gridcoach.core.budget import Budget
from gridcoach.puzzles.border.board import CONTEST_SIZE, Fence
from gridcoach.puzzles.border.rules import meeting_flaw, path_flaw, sides_of


def any_fence(rows: tuple[str, ...], budget: Budget) -> Fence | None:
    if len(rows) <= CONTEST_SIZE:
        from gridcoach.puzzles.border import search

        return search.find_fence(rows)
    from gridcoach.puzzles.border import sat

    return sat.find_fence(rows, budget)


def verified_fence(rows: tuple[str, ...], budget: Budget) -> Fence | None:
    fence = any_fence(rows, budget)
    if fence is not None:
        sides = sides_of(fence)
        if flaw := path_flaw(len(rows), sides) or meeting_flaw(rows, sides):
            raise AssertionError(f"the engine's fence has a flaw: {flaw.kind}")
    return fence
