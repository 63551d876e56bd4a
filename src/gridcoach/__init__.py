"""Solve, check and generate boards of Baekjoon's grid problems.

The names in `__all__` are the whole public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridcoach.api import check, generate, parse, solve
    from gridcoach.core.errors import GridcoachError, InputError, UndecidedError
    from gridcoach.core.values import Answer, Board, Fault
    from gridcoach.puzzles.border.board import BorderAnswer, BorderBoard
    from gridcoach.puzzles.shark.board import SharkAnswer, SharkBoard

__version__ = "0.3.0"
__all__ = [
    "Answer",
    "Board",
    "BorderAnswer",
    "BorderBoard",
    "Fault",
    "GridcoachError",
    "InputError",
    "SharkAnswer",
    "SharkBoard",
    "UndecidedError",
    "check",
    "generate",
    "parse",
    "solve",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The API loads when it is first used, so that a command loads only the puzzle that it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module("gridcoach.api"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
