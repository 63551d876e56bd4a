"""A puzzle's own steps as a run, and a program's run read as that puzzle's boards."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple, cast

from gridcoach.core.grid import Grid, Place, frozen
from gridcoach.core.simulation import Simulation, SimulationVariant
from gridcoach.core.step import END, START, Step
from gridcoach.core.values import Board
from gridcoach.locate.compare.pairing import Key, Moment
from gridcoach.locate.compare.played import Name, Played, Watching, Way
from gridcoach.locate.compare.views import Cells, Counting, Index, View
from gridcoach.trace.recording import Recording
from gridcoach.trace.values import MISSING, Value, at_path
from gridcoach.trace.values import Step as PathStep

# A longer game is compared only so far, since every step's board is kept.
_MOST_CELLS = 200_000
# Programs count from 1, or keep a margin for a wall or for what falls off the board.
_MARGINS = range(3)


class Series(NamedTuple):
    """A stage may come several times in a round, and a program may do all of those at one go."""

    part: str | None
    """None for the board."""
    stage: str
    when: Literal["after each", "after the first", "before the first"] = "after each"


class Game:
    """`steps` begin with the start. A moment's time is the index of its step."""

    def __init__(self, puzzle: Simulation[Any], board: Board, forms: Sequence[type] = ()) -> None:
        self.puzzle, self.board, self.forms = puzzle, board, forms
        self.steps = list(self._played())
        self.boards = [frozen(puzzle.watched(step)) for step in self.steps]

    @property
    def is_whole(self) -> bool:
        return self.steps[-1].stage == END

    def writes(self, index: int) -> bool:
        """Whether the step is of a stage that can change the board."""
        return self.steps[index].stage not in (*self.puzzle.idle_stages, END)

    def readings(self) -> Iterable[Series]:
        return self._courses

    def course(self, reading: Series) -> Mapping[Key, Moment]:
        return self._courses.get(reading, {})

    @cached_property
    def states(self) -> set[Hashable]:
        """Less the empty ones, which any cleared variable has."""
        empty = frozenset[Hashable](), tuple((self.puzzle.empty or 0,) * len(row) for row in self.boards[0])
        return {moment.state for course in self._courses.values() for moment in course.values()}.difference(
            empty
        )

    @cached_property
    def _courses(self) -> dict[Series, dict[Key, Moment]]:
        moments, begun, last = defaultdict[Series, list[Moment]](list), set(), Moment(0, self.boards[0])
        for index, step in enumerate(self.steps):
            is_first = (step.round, step.stage) not in begun
            begun.add((step.round, step.stage))
            if is_first and step.stage not in (START, END):
                moments[Series(None, step.stage, "before the first")].append(last)
            if self.writes(index):
                moments[Series(None, step.stage)].append(last := Moment(index, self.boards[index]))
                moments[Series(None, step.stage, "after the first")] += [last] if is_first else []
            for part, value in self.puzzle.held(step).items():
                cells: Cells = {(): value} if isinstance(value, int) else dict.fromkeys(value, 1)
                moments[Series(part, step.stage)].append(Moment(index, Counting().applied_to(cells)))
        return {
            series: {(at,): each for at, each in enumerate(found, 1)} for series, found in moments.items()
        }

    def _played(self) -> Iterator[Step]:
        kept = 0
        for step in self.puzzle.steps(self.board, SimulationVariant(self.puzzle, (), self.forms).rules):
            if not kept and step.stage != START:
                yield Step(START, cast(Grid, self.board.rows))
            yield replace(step, cells=frozen(step.cells))
            if (kept := kept + len(step.cells) ** 2) > _MOST_CELLS:
                return


class PlayedBeside(Played):
    """Any variable may be read, since few take the value of a whole board by chance."""

    def __init__(self, watching: Watching, recording: Recording, game: Game) -> None:
        super().__init__(watching, recording, game.board)
        self.game, self._size = game, len(game.boards[0])
        self._track = {place: at for at, place in enumerate(game.puzzle.track(self._size))}
        self._codes, self._paths = cache(self._codes_of), cache(self._paths_of)

    def path(self, way: Way, index: Index) -> list[PathStep]:
        if way.form == "board" and way.view.rank == 1:
            # A cell that is not on the track is nowhere in the list.
            index = (self._track.get(cast(Place, index), self._size**2 + len(_MARGINS)),)
        return super().path(way, index)

    def _key(self, earlier: int, turns: Key) -> Key:
        """One loop of the rules may be several in the program, as where it walks along a spiral."""
        return (earlier + 1,)

    def _names(self) -> Iterable[Name]:
        return self.watching.variables

    def _ways(self, name: Name, text: str) -> Iterable[Way]:
        views = [view for view in self._views(text) if view.rank]
        ways = [Way(view, Counting(margin), "board") for view in views for margin in _MARGINS]
        if any(series.part for series in self.game.readings()):
            ways += [
                *super()._ways(name, text),
                *(Way(View(()), Counting(first), "places") for first in (0, 1)),
            ]
        return (way for way in ways if self._state(name, way, text) in self.game.states)

    def _read(self, name: Name, way: Way, text: str) -> Hashable:
        value = self.decoded(text)
        if way.form == "board":
            empty, codes = self.game.puzzle.empty, self._codes(name, way)
            cells = self._cells(way, value)
            cells = cells if empty is None else [codes.get(cell, empty) for cell in cells]
            return tuple(
                tuple(cells[start : start + self._size]) for start in range(0, len(cells), self._size)
            )
        if way.form == "places":
            records = (list(each.values()) if isinstance(each, dict) else each for each in _items(value))
            places = (tuple(each[:2]) for each in map(_items, records))
            return way.counting.applied_to({each: 1 for each in places if [*map(type, each)] == [int, int]})
        return super()._read(name, way, text)

    def _cells(self, way: Way, value: Value) -> list[Hashable]:
        """Row by row. What a list lacks at its end is empty."""
        cells = (at_path(value, path) for path in self._paths(way))
        return [cell if isinstance(cell, int | str) and cell is not MISSING else None for cell in cells]

    def _paths_of(self, way: Way) -> list[list[PathStep]]:
        return [self.path(way, (r, c)) for r in range(self._size) for c in range(self._size)]

    def _codes_of(self, name: Name, way: Way) -> Mapping[Hashable, int]:
        """What each number stands for. A program may keep a rainbow as 9, as its first board shows."""
        start = list(chain.from_iterable(self.game.boards[0]))
        codes: dict[Hashable, int] = {
            cell: cell for board in self.game.boards for row in board for cell in row
        }
        loop = self.watching.layout.loop
        first = next((node for node in self.recording.tree.nodes if node.site is loop), None)
        pairs = (
            set(zip(self._cells(way, self.value(name, first.start)), start, strict=True)) if first else set()
        )
        if len(pairs) == len(dict(pairs)) == len(set(start)) > 1:
            return {cell: cell for cell in codes.values() if cell not in start} | dict(pairs)
        return codes


def _items(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []
