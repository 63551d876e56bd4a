"""A right program for shark, and the same with one slip."""

from tests.support import ROOT

RIGHT = (ROOT / "examples/shark/right_bfs.py").read_text(encoding="utf-8")
_FALLING = "while y + 1 < n and board[y][c] >= 0 and"
RAINBOWS_FLOAT = RIGHT.replace(_FALLING, _FALLING.replace(">=", ">"))
FAULTY_LINE = RIGHT[: RIGHT.index(_FALLING)].count("\n") + 1
