"""Learn where a program keeps each stage's result: at which place, in which variable, read in which way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from operator import eq
from typing import Literal

from gridcoach.core.grid import Grid
from gridcoach.core.step import START
from gridcoach.follow.record.log import Passing, Recording
from gridcoach.follow.record.places import Place
from gridcoach.follow.states.game import BOARD, Game, Moment, Series
from gridcoach.follow.states.readings import (
    Number,
    Places,
    Reading,
    Rectangle,
    State,
    parsed,
    read,
    readings_of,
)

Code = Literal["plain", "marked", "relabelled"]
"""How cells are written: as the rules do; with a program's own marks for an empty one; or all otherwise."""

_NOMINATING_PLAYS, _NOMINEES = 10, 36
# One or two steps can match by chance.
_FEWEST_TELLING = 3
# A link may fail on this share of the boards on which it should not.
_TOLERANCE = 0.1


@dataclass(frozen=True)
class View:
    name: str
    reading: Reading
    code: Code = "plain"


@dataclass(frozen=True)
class Link:
    series: Series
    place: Place
    view: View
    may_repeat: bool = False
    """Whether the place is also passed before the step has done anything, as a loop's head is."""
    may_skip: bool = False
    """Whether the program passes it by when the step would change nothing."""


@dataclass
class Alignment:
    matched: dict[int, Passing | None] = field(default_factory=dict)
    """For each step that the link shows to be right, the passing that did. A skipped step has none."""
    telling: int = 0
    missed: Moment | None = None
    instead: tuple[Passing, State | None] | None = None
    """What the place showed in the missed step's place, or after the game's last."""

    @property
    def is_broken(self) -> bool:
        return bool(self.missed or self.instead)


class Play:
    """A program's run on one board, beside the right game."""

    def __init__(self, game: Game, recording: Recording, trims_zeros: bool, may_sink: bool = False) -> None:
        """With `may_sink`, an amount below 0 may stand for none."""
        self.game, self.recording, self.may_sink = game, recording, may_sink
        self._padding = 0 if trims_zeros else game.shape.blank
        self._states: dict[tuple[View, str], State | None] = {}
        self._codes: dict[tuple[str, Reading], dict[int, int]] = {}

    def state(self, view: View, text: str) -> State | None:
        if (view, text) not in self._states:
            state = read(view.reading, text, self.game.shape, self._padding)
            self._states[view, text] = self._decoded(view, state) if isinstance(state, tuple) else state
        return self._states[view, text]

    def line_up(self, link: Link) -> Alignment:
        passings, found, at = self.recording.passings.get(link.place, []), Alignment(), 0
        moments = self.game.series.get(link.series, [])

        def held(index: int) -> State | None:
            if index >= len(passings):
                return None
            return self.state(link.view, passings[index].values[link.view.name])

        skipped: dict[int, None] = {}
        for moment in moments:
            ahead = at
            while link.may_repeat and held(ahead) != moment.value and held(ahead) in moment.earlier:
                ahead += 1
            if held(ahead) == moment.value:
                found.matched |= {**skipped, moment.step: passings[ahead]}
                found.telling, at = found.telling + moment.is_telling, ahead + 1
            elif link.may_skip and not moment.changes:
                skipped[moment.step] = None
            else:
                shown = ahead if ahead < len(passings) else at
                found.missed = moment
                found.instead = (passings[shown], held(shown)) if shown < len(passings) else None
                return found
        last = {
            *self.game.boards[moments[-1].step if moments else 0 :],
            *(moment.value for moment in moments[-1:]),
        }
        further = (index for index in range(at, len(passings)) if held(index) not in last)
        if self.game.is_whole and link.series.stage != START and (extra := next(further, None)) is not None:
            found.instead = passings[extra], held(extra)
        else:
            found.matched |= skipped
        return found

    def _decoded(self, view: View, grid: Grid) -> Grid:
        if view.code == "plain":
            return grid
        game = self.game
        if game.puzzle.empty is None:
            return tuple(tuple(max(cell, 0) for cell in row) for row in grid) if self.may_sink else grid
        codes = self._relabelling(view) if view.code == "relabelled" else {}
        codes = {value: value for value in game.values - set(codes.values())} | codes
        return tuple(tuple(codes.get(cell, game.shape.blank) for cell in row) for row in grid)

    def _relabelling(self, view: View) -> dict[int, int]:
        """From the variable's first value that is the starting board with other numbers for its cells."""
        if (key := (view.name, view.reading)) not in self._codes:
            self._codes[key] = next(self._relabellings(View(view.name, view.reading)), {})
        return self._codes[key]

    def _relabellings(self, plain: View) -> Iterator[dict[int, int]]:
        start = sum(self.game.boards[0], ())
        # A step that takes away all the cells of one kind looks like that too.
        steps = {tuple(map(eq, sum(board, ()), start)) for board in self.game.boards}
        early = (passing for passings in self.recording.passings.values() for passing in passings[:2])
        for passing in sorted(early, key=lambda passing: passing.order):
            grid = self.state(plain, passing.values.get(plain.name, "null"))
            if isinstance(grid, tuple) and tuple(map(eq, sum(grid, ()), start)) not in steps:
                pairs = set(zip(sum(grid, ()), start, strict=True))
                if len(pairs) == len(dict(pairs)) == len(set(start)) > 1:
                    yield dict(pairs)


def learn(plays: Sequence[Play], right_plays: Sequence[Play]) -> list[Link]:
    """Links for the board from all the plays, and for the state's other parts from those that end rightly."""
    nominated = _nominated(plays, right_plays)
    candidates = {series: _best_by_name(nominees, plays) for series, nominees in nominated.items()}
    boards = [links for series, links in candidates.items() if series.part == BOARD and links]
    # The variable that holds the most stages' results is the board. Another holds one only on its way there.
    votes = Counter(name for links in boards for name in links)
    links = [found[max(found, key=votes.__getitem__)] for found in boards]
    links = _without_refuted(links, plays, max(votes, key=votes.__getitem__, default=""))
    clean = [play for play in right_plays if not any(play.line_up(link).is_broken for link in links)]

    def is_sound(link: Link) -> bool:
        return sum(play.line_up(link).is_broken for play in clean) <= _TOLERANCE * len(clean)

    for series, found in candidates.items() if links and len(clean) >= 2 * _FEWEST_TELLING else ():
        if series.part != BOARD:
            links += islice(filter(is_sound, found.values()), 1)
    return links


def _nominated(plays: Sequence[Play], right_plays: Sequence[Play]) -> dict[Series, list[Link]]:
    """The places and views that most often show a telling value of each series, in a few of the plays."""

    def fewness(play: Play) -> int:
        return -sum(any(moment.is_telling for moment in moments) for moments in play.game.series.values())

    votes: dict[Series, Counter[tuple[Place, View]]] = {}
    some_right = sorted(right_plays, key=fewness)[: _NOMINATING_PLAYS * 2 // 3]
    for play in islice(dict.fromkeys([*some_right, *sorted(plays, key=fewness)]), _NOMINATING_PLAYS):
        for series, place, view in _hits(play):
            votes.setdefault(series, Counter())[place, view] += 1
    distinct = (
        series
        for series in votes
        if not series.after or votes[series] != votes[Series(series.part, series.stage)]
    )
    return {series: _nominees(series, votes[series]) for series in sorted(distinct, key=repr)}


def _hits(play: Play) -> Iterator[tuple[Series, Place, View]]:
    """One for each telling value that a view shows at a place."""
    wanted: dict[State | None, set[Series]] = {}
    for series, moments in play.game.series.items():
        for moment in moments:
            if moment.is_telling:
                wanted.setdefault(moment.value, set()).add(series)
    forms = set(map(type, wanted))

    @cache
    def shown(name: str, text: str) -> list[tuple[View, State | None]]:
        states = ((view, play.state(view, text)) for view in _views(name, text, forms))
        return [(view, state) for view, state in states if state in wanted]

    for place, passings in play.recording.passings.items():
        for name in place.names if place not in play.recording.crowded else ():
            hits = dict.fromkeys(hit for passing in passings for hit in shown(name, passing.values[name]))
            yield from ((series, place, view) for view, state in hits for series in wanted[state])


def _nominees(series: Series, votes: Counter[tuple[Place, View]]) -> list[Link]:
    """For each variable at each place, its best view, and its best with other numbers."""
    best: dict[tuple[Place, str, bool], Link] = {}
    # Of equal views, the plainest was counted first.
    for place, view in sorted(votes, key=lambda pair: (-votes[pair], pair[1].code != "plain")):
        best.setdefault((place, view.name, view.code == "relabelled"), Link(series, place, view))
    return list(best.values())[:_NOMINEES]


def _views(name: str, text: str, forms: set[type]) -> Iterator[View]:
    for reading in readings_of(parsed(text)):
        if isinstance(reading, Rectangle):
            yield View(name, reading)
            yield View(name, reading, "marked")
            if reading.source == "grid" and reading.corner in ((0, 0), (1, 1)):
                yield View(name, reading, "relabelled")
        elif (int if isinstance(reading, Number) else frozenset) in forms:
            assert isinstance(reading, Number | Places)
            yield View(name, reading)


def _best_by_name(nominees: Iterable[Link], plays: Sequence[Play]) -> dict[str, Link]:
    """For each variable, the link that shows the most steps. Of equals, the strictest and earliest."""
    ranked = []
    for nominee in nominees:
        for may_repeat, may_skip in ((False, False), (True, False), (True, True)):
            link = Link(nominee.series, nominee.place, nominee.view, may_repeat, may_skip)
            found = [play.line_up(link) for play in plays]
            shown = [passing for each in found for passing in each.matched.values() if passing]
            if (telling := sum(each.telling for each in found)) >= _FEWEST_TELLING:
                breaks = sum(each.is_broken for each in found)
                firsts = [next(filter(None, each.matched.values())).order for each in found if each.telling]
                ranked.append(((-telling, breaks, may_skip, may_repeat, -len(shown), sum(firsts)), link))
                if not breaks:
                    break
    ranked.sort(key=lambda pair: pair[0])
    best: dict[str, Link] = {}
    for rank, link in ranked:
        # A variable that shows far fewer steps than another only passes by the right value now and then.
        if rank[0] <= ranked[0][0][0] / 4:
            best.setdefault(link.view.name, link)
    return best


def _without_refuted(links: Sequence[Link], plays: Sequence[Play], home: str) -> list[Link]:
    """A link is refuted where it misses a step though a later one is right. One in a second grid needs the
    opposite too: a later step that is right, to show that the program goes on from that grid."""
    refuted, continued, telling = Counter[Link](), set[Link](), Counter[Link]()
    for play in plays:
        found = {link: play.line_up(link) for link in links}
        changing = {
            moment.step
            for link in links
            for moment in play.game.series.get(link.series, ())
            if moment.changes
        }
        last = max((step for each in found.values() for step in each.matched if step in changing), default=0)
        for link, each in found.items():
            telling[link] += bool(each.telling)
            refuted[link] += bool(each.missed and each.missed.step <= last)
            moments = play.game.series.get(link.series, ())
            if any(
                moment.is_telling and moment.step in each.matched and moment.step < last for moment in moments
            ):
                continued.add(link)
    return [
        link
        for link in links
        if refuted[link] <= 2 * _TOLERANCE * telling[link] and (link.view.name == home or link in continued)
    ]
