"""Solve, check and generate boards of two Baekjoon problems: shark (21609) and border (17500).

The names in `__all__` are the whole public API. Every submodule is private.
"""

__version__ = "0.1.0"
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridcoach.api import check, generate, parse, solve
    from gridcoach.core.errors import GridcoachError, InputError, UndecidedError
    from gridcoach.core.values import Answer, Board, Fault
    from gridcoach.puzzles.border.board import BorderAnswer, BorderBoard
    from gridcoach.puzzles.shark.board import SharkAnswer, SharkBoard
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, because the command imports this package too, and must start fast.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gridcoach import api
        from gridcoach.core import errors

        return getattr(errors if name.endswith("Error") else api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
