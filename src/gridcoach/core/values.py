"""The values that the public API hands out.

They are not dataclasses, because importing `dataclasses` takes longer than solving a contest board.
"""

Place = tuple[int, int]
"""A cell or a corner: (row, column), counted from 0 at the top left."""


class Value:
    """Immutable, hashable, and equal to another of its class with the same fields."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Board(Value):
    """A board of any puzzle. `str(board)` is the contest's input."""

    puzzle: str
    rows: tuple[tuple[int, ...] | str, ...]

    @property
    def size(self) -> int:
        return len(self.rows)


class Answer(Value):
    """A right answer to a board. `str(answer)` is the contest's output."""


class Fault(Value):
    """Why an output is wrong. `line` and `column` count from 1 in the output; `cells` are on the board."""

    kind: str
    message: str
    line: int | None
    column: int | None
    cells: tuple[Place, ...]

    def __init__(
        self,
        kind: str,
        message: str,
        line: int | None = None,
        column: int | None = None,
        cells: tuple[Place, ...] = (),
    ) -> None:
        super().__init__(kind=kind, message=message, line=line, column=column, cells=cells)
