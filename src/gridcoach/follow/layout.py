"""How a program keeps its board: padded, transposed, flat or recoded. It is found by trying each way."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from gridcoach.core.grid import Grid, frozen
from gridcoach.follow.align import Sighting, line_up
from gridcoach.follow.game import State, TrueGame
from gridcoach.follow.play import Play
from gridcoach.follow.record.log import Recording

_CORNERS = ((0, 0), (1, 1), (2, 2), (1, 0), (0, 1))
_MIRRORS = ((-1, -1), (-1, 1), (1, -1))
_FAR = 10**12
Sample = tuple[TrueGame, Recording]


@dataclass(frozen=True)
class Layout:
    lowest: int
    """The least value that a cell of any board holds."""
    corner: tuple[int, int] | None = None
    """Where the board begins in a grid, if it is kept in grids."""
    transposed: bool = False
    directions: tuple[int, int] = (1, 1)
    """-1 where the rows, or the columns, are mirrored."""
    start: int | None = None
    """Where the board begins in a flat list, if it is kept in such."""
    codes: Mapping[int, int] = field(default_factory=dict)
    """What a value of the program's stands for, where that is another."""
    floor: bool = False
    """Whether a value below the lowest stands for the lowest."""

    moved: int | None = None
    """A value whose code depends on the input, as when a rainbow is kept as M + 1."""

    def allowing_for(self, right_plays: Sequence[Play]) -> "Layout":
        """Some programs let an amount sink below nothing, or mark an empty cell so, and answer rightly."""
        floored, samples = replace(self, floor=True), [(play.game, play.recording) for play in right_plays]
        is_nothing = any(game.puzzle.empty in (None, self.lowest) for game, _recording in samples)
        return floored if is_nothing and progress(floored, samples) > progress(self, samples) + 2 else self

    def sightings(
        self, game: TrueGame, recording: Recording, variables: set[int] | None = None
    ) -> list[Sighting]:
        read, decode = self._reader(game), self._fitted(game, recording)._decoder(game)
        found, last = [], dict[int, State]()
        for change in recording.changes:
            if (variables is None or change.variable in variables) and (raw := read(change.rows)):
                raw = [max(value, self.lowest) for value in raw] if self.floor else raw
                cells = tuple(map(decode, raw, raw))
                if cells != last.get(change.variable):
                    last[change.variable] = cells
                    found.append(Sighting(change.time, change.statement, change.variable, cells))
        return found

    def _fitted(self, game: TrueGame, recording: Recording) -> "Layout":
        if self.moved is None:
            return self
        read, start = self._reader(game), game.moves[0].state
        for change in recording.changes:
            pairs = set(zip(read(change.rows) or (), start, strict=False))
            codes = {raw: true for raw, true in pairs if raw != true}
            if list(codes.values()) == [self.moved] and len(dict(pairs)) == len(pairs) == len(set(start)):
                return replace(self, codes=codes)
        # This board has no such cell, but the value may still be the program's mark for an empty one.
        return replace(self, codes={self.lowest - _FAR: self.moved})

    def _reader(self, game: TrueGame) -> Callable[[Grid], Sequence[int] | None]:
        n, track = game.size, game.puzzle.track(game.size)
        indices = {r * n + c: (self.start or 0) + k for k, (r, c) in enumerate(track)}
        order, blank = [indices.get(cell, -1) for cell in range(n * n)], game.puzzle.empty or 0

        def read(rows: Grid) -> Sequence[int] | None:
            if len(rows) == 1 and self.start is not None:
                return [rows[0][k] if 0 <= k < len(rows[0]) else blank for k in order]
            if self.corner is None:
                return None
            top, left = self.corner
            down, right = self.directions
            part = [row[left : left + n][::right] for row in rows[top : top + n][::down]]
            cells = list(chain.from_iterable(zip(*part, strict=False) if self.transposed else part))
            return cells if len(cells) == n * n else None

        return read

    def _decoder(self, game: TrueGame) -> Callable[[int, int], int]:
        """Takes a value twice, like `dict.get`."""
        first, empty = game.moves[0], game.puzzle.empty
        pairs = zip(chain.from_iterable(frozen(first.step.cells)), first.state, strict=True)
        codes = {value: seen for value, seen in pairs if seen != value} | dict(self.codes)
        if empty is None or (empty >= self.lowest):
            return codes.get
        # Each program has a mark of its own for an empty cell: whatever no piece could be.
        highest = max(max(move.state) for move in game.moves)
        taken = set(self.codes.values())
        pieces = {value: value for value in range(self.lowest, highest + 1) if value not in taken} | codes
        return lambda value, _same: pieces.get(value, empty)


def find_layout(samples: Sequence[Sample], lowest: int) -> Layout | None:
    """The layout under which the samples show the most of their games, if any shows them at all."""

    shown = partial(progress, samples=samples)
    plain = Layout(lowest)
    grids = [replace(plain, corner=corner) for corner in _CORNERS]
    grids += [replace(layout, transposed=True) for layout in grids[:2]]
    mirrored = [replace(layout, directions=mirror) for layout in grids for mirror in _MIRRORS]
    # A game that starts with nothing on the board is the same game in a mirror.
    if len(set(samples[0][0].moves[0].state)) == 1:
        grids, mirrored = grids + mirrored, []
    flats = [replace(plain, start=start) for start in (0, 1)]
    best = max([*grids, *flats], key=shown)
    if shown(best) < 2 * len(samples):
        recoded = [
            replace(each, codes=codes) for each in (*grids[:2], *flats) for codes in _codes(each, samples)
        ]
        best = max([best, *mirrored, *recoded], key=shown)
    best = max([best, *(replace(each, moved=0) for each in grids[:2])], key=shown)
    # Some steps may be done on a grid, and others on a list.
    both = [replace(best, start=each.start) for each in flats if best.corner]
    both += [replace(best, corner=each.corner) for each in grids[:2] if not best.corner]
    best = max([best, *both], key=shown)
    return best if shown(best) * 2 > len(samples) else None


def progress(layout: Layout, samples: Sequence[Sample]) -> int:
    lined_up = (line_up(game, layout.sightings(game, recording)) for game, recording in samples)
    return sum(match.sighting >= 0 for matches in lined_up for match in matches)


def _codes(layout: Layout, samples: Sequence[Sample]) -> Iterator[dict[int, int]]:
    """Each value one more or one less, and the codes of any variable that has the input's pattern."""
    highest = max(max(move.state) for game, _log in samples for move in game.moves)
    for shift in (1, -1):
        yield {value + shift: value for value in range(layout.lowest, 10 * highest + 1)}
    votes: dict[int, Counter[tuple[int, int]]] = {}
    for game, recording in samples:
        read, start = layout._reader(game), game.moves[0].state
        for change in recording.changes:
            pairs = set(zip(read(change.rows) or (), start, strict=False))
            if len(pairs) == len(set(start)) == len(dict(pairs)) > 2:
                recoded = [(raw, true) for raw, true in pairs if raw != true]
                votes.setdefault(change.variable, Counter()).update(recoded)
    for counted in votes.values():
        if codes := dict(pair for pair, count in reversed(counted.most_common()) if count > 1):
            yield codes
