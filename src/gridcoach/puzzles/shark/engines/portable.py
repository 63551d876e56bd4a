"""The engine that needs only Python. It leaves the loops over cells to `str` and `int`.

The board is one string: column after column, each from top to bottom and closed by a black block, with a
black column at either end. So gravity is `replace` on the runs between black blocks, and a turn is slicing.
"""

from itertools import repeat

from gridcoach.core.grid import Grid
from gridcoach.puzzles.shark import board
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED, depth_for

EMPTY, BLACK, RAINBOW = "\0", "\1", "\2"
FIRST_COLOUR = 3
# Each bit of a byte is a bucket. The eighth stays clear, because `str.translate` is fast only for ASCII.
BUCKETS = 7
_NONZERO = bytes([0] + [1] * 255)

Rank = tuple[int, int, tuple[int, int]]


class Game:
    def __init__(self, rows: Grid) -> None:
        self.size = len(rows)
        self.height = self.size + 1
        colours = sorted(block for block in set().union(*rows) if block > board.RAINBOW)
        codes = {board.BLACK: BLACK, board.RAINBOW: RAINBOW}
        codes.update((colour, chr(code)) for code, colour in enumerate(colours, FIRST_COLOUR))
        self.colours = len(colours)
        self._values = {code: value for value, code in codes.items()} | {EMPTY: board.EMPTY}
        self.buckets = [0, 0, (1 << BUCKETS) - 1] + [1 << index % BUCKETS for index in range(len(colours))]
        self.cells = self._framed(
            ["".join(map(codes.__getitem__, column)) for column in zip(*rows, strict=True)]
        )
        self.blocks = len(self.cells) - self.cells.count(BLACK)
        self._last_size = self.blocks

    def play_round(self) -> int:
        """The size of the group that this round removes, or 0 if the game is over."""
        group = self._best_group()
        if group:
            self._remove(group)
            self.cells = _fall(self._framed([row[::-1] for row in self._row_texts()]))
            self.blocks -= len(group)
            self._last_size = len(group)
        return len(group)

    def rows(self) -> Grid:
        return tuple(tuple(map(self._values.__getitem__, row)) for row in self._row_texts())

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
        down, across = 8, 8 * self.height
        core = int.from_bytes(self.cells.translate(self.buckets).encode(), "little")
        layers = [core & (core << down | core >> down | core << across | core >> across)]
        for _peeling in range(depth_for(self._last_size)):
            above, below, left, right = core << down, core >> down, core << across, core >> across
            core &= above & below | left & right | (above | below) & (left | right)
            layers.append(core)
        for depth in reversed(range(len(layers))):
            group = self._best_from(_set_bytes(layers[depth], len(self.cells)))
            if len(group) > LARGEST_ERASED[depth]:
                return group
        return []

    def _best_from(self, seeds: list[int]) -> list[int]:
        cells, height = self.cells, self.height
        done: set[int] = set()
        best: list[int] = []
        best_rank: Rank = (0, 0, (0, 0))
        for seed in seeds:
            colour = cells[seed]
            if seed in done or colour < RAINBOW:
                continue
            if colour == RAINBOW:
                # Peeling may leave only a group's rainbows, so look round them for its colour.
                done.add(seed)
                seeds += (seed - 1, seed + 1, seed - height, seed + height)
                continue
            group, rainbows = [seed], set()
            done.add(seed)
            for at in group:
                for near in (at - 1, at + 1, at - height, at + height):
                    block = cells[near]
                    if block == colour:
                        if near not in done:
                            done.add(near)
                            group.append(near)
                    elif block == RAINBOW and near not in rainbows:
                        rainbows.add(near)
                        group.append(near)
            if (len(group), len(rainbows)) >= best_rank[:2]:
                anchor = min([(at % height, at // height) for at in group if at not in rainbows])
                if (rank := (len(group), len(rainbows), anchor)) > best_rank:
                    best, best_rank = group, rank
        return best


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
