"""The engine that needs only Python. It leaves the loops over cells to `str` and `int`.

The board is one string: column after column, each from top to bottom and closed by a black block, with a
black column at either end. So gravity is `replace` on the runs between black blocks, and a turn is slicing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, repeat

from gridcoach.core.grid import Grid
from gridcoach.puzzles.shark import board
from gridcoach.puzzles.shark.engines.flooding import BLACK, EMPTY, RAINBOW, Walk, best_group
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED, depth_for

FIRST_COLOUR = 3
# Each bit of a byte is a bucket. The eighth stays clear, because `str.translate` is fast only for ASCII.
BUCKETS = 7
# Work is counted in what a round spends on one cell that it does not flood.
WORK_TO_FLOOD_A_CELL = 20
STEPS_BETWEEN_PAUSES = 20_000
_BUCKET_BITS = bytes(1 << bucket for bucket in range(BUCKETS))
_NONZERO = bytes([0] + [1] * 255)


class Game:
    """A round on a large board can take seconds, so it calls `on_pause` now and then, which may raise."""

    def __init__(self, rows: Grid, on_pause: Callable[[], None] = lambda: None) -> None:
        self.size = len(rows)
        self.height = self.size + 1
        self._codes: dict[int, str] = defaultdict(map(chr, count(FIRST_COLOUR)).__next__)
        self._codes.update({board.EMPTY: EMPTY, board.BLACK: BLACK, board.RAINBOW: RAINBOW})
        by_rows = "".join(["".join(map(self._codes.__getitem__, row)) for row in rows])
        self.cells = self._framed([by_rows[column :: self.size] for column in range(self.size)])
        self.colours = len(self._codes) - FIRST_COLOUR
        self.blocks = len(self.cells) - self.cells.count(BLACK)
        self.round_work = 0
        self._buckets = bytes([0, 0, sum(_BUCKET_BITS)]) + _BUCKET_BITS * (self.colours // BUCKETS + 1)
        self._last_size = self.blocks
        self._on_pause, self._steps = on_pause, count(1)

    def play_round(self) -> int:
        """The size of the group that this round removes, or 0 if the game is over."""
        self.round_work = len(self.cells)
        group = self._best_group()
        if group:
            self._remove(group)
            self.cells = _fall(self._framed([row[::-1] for row in self._row_texts()]))
            self.blocks -= len(group)
            self._last_size = len(group)
        return len(group)

    def most_flooding_work(self) -> int:
        """Roughly the most that the next round could spend on floods."""
        return WORK_TO_FLOOD_A_CELL * len(self._layers(0)[0].to_bytes(len(self.cells)).replace(b"\0", b""))

    def rows(self) -> Grid:
        values = {code: value for value, code in self._codes.items()}
        return tuple(tuple(map(values.__getitem__, row)) for row in self._row_texts())

    def _row_texts(self) -> list[str]:
        return [self.cells[self.height + row : -self.height : self.height] for row in range(self.size)]

    def _framed(self, columns: list[str]) -> str:
        return BLACK * self.height + BLACK.join(columns) + BLACK * (self.height + 1)

    def _remove(self, group: list[int]) -> None:
        """The rest of the board has already fallen, so only the runs round the group can move."""
        start, end = self.cells.rindex(BLACK, 0, min(group)), self.cells.index(BLACK, max(group))
        part = list(self.cells[start:end])
        for at in group:
            part[at - start] = EMPTY
        self.cells = self.cells[:start] + _fall("".join(part)) + self.cells[end:]

    def _best_group(self) -> list[int]:
        layers = self._layers(depth_for(self._last_size))
        walk: Walk = self._walk_with_pauses if self.blocks > STEPS_BETWEEN_PAUSES else iter
        for depth in reversed(range(len(layers))):
            seeds = _set_bytes(layers[depth], len(self.cells))
            group, flooded = best_group(self.cells, self.height, seeds, walk)
            self.round_work += WORK_TO_FLOOD_A_CELL * flooded
            if len(group) > LARGEST_ERASED[depth]:
                return group
        return []

    def _layers(self, peelings: int) -> list[int]:
        """What is left of the buckets after none, one and up to `peelings` peelings."""
        down, across = 8, 8 * self.height
        core = int.from_bytes(self.cells.translate(self._buckets).encode(), "little")
        layers = [core & (core << down | core >> down | core << across | core >> across)]
        for _peeling in range(peelings):
            above, below, left, right = core << down, core >> down, core << across, core >> across
            core &= above & below | left & right | (above | below) & (left | right)
            layers.append(core)
        return layers

    def _walk_with_pauses(self, cells: list[int]) -> Iterator[int]:
        for cell, step in zip(cells, self._steps, strict=False):
            if step % STEPS_BETWEEN_PAUSES == 0:
                self._on_pause()
            yield cell


def _fall(cells: str) -> str:
    blocks, lengths = cells.replace(EMPTY, "").split(BLACK), map(len, cells.split(BLACK))
    return BLACK.join(map(str.rjust, blocks, lengths, repeat(EMPTY)))


def _set_bytes(number: int, length: int) -> list[int]:
    find = number.to_bytes(length, "little").translate(_NONZERO).find
    found = []
    at = find(1)
    while at >= 0:
        found.append(at)
        at = find(1, at + 1)
    return found
