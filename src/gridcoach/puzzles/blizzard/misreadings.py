"""The ways in which learners misread blizzard."""

from itertools import pairwise, takewhile

from gridcoach.core.i18n import N_
from gridcoach.core.misreading import Misreadings
from gridcoach.puzzles.blizzard.clauses import AGAIN, AT_ONCE, BURST, REGROUP, SCORE, STRIKE
from gridcoach.puzzles.blizzard.rules import BlizzardRules, Line, Track

MISREADINGS = Misreadings()


@MISREADINGS.add(
    "strikes-the-centre",
    STRIKE,
    "3 1/2 1 2/1 0 2/1 1 2/1 1",
    N_("The program behaves as if the centre is the first of the s cells that are struck."),
)
class StrikesTheCentre(BlizzardRules):
    def struck(self, track: Track, direction: int, distance: int) -> list[int]:
        return super().struck(track, direction, distance - 1)


@MISREADINGS.add(
    "last-run-stays",
    BURST,
    "3 1/0 0 0/1 0 1/1 2 1/2 1",
    N_("The program behaves as if the last run on the track never bursts."),
)
class LastRunStays(BlizzardRules):
    def bursting(self, line: Line, wave: int) -> list[int]:
        last_run = list(takewhile(lambda value: value == line[-1], reversed(line)))
        return super().bursting(line[: len(line) - len(last_run)], wave)


@MISREADINGS.add(
    "one-run-at-a-time",
    AT_ONCE,
    "5 1/0 0 0 0 0/3 1 1 1 3/3 3 0 2 1/3 1 3 1 3/1 1 1 3 3/4 2",
    N_("The program behaves as if the gap of one run closes before the next run bursts."),
)
class FirstRunFirst(BlizzardRules):
    def bursting(self, line: Line, wave: int) -> list[int]:
        return _leading_run(line, super().bursting(line, wave))


@MISREADINGS.add_form
class LastRunFirst(BlizzardRules):
    def bursting(self, line: Line, wave: int) -> list[int]:
        return _leading_run(line, super().bursting(line, wave)[::-1])


def _leading_run(line: Line, positions: list[int]) -> list[int]:
    """Those positions that lie in one run with the first."""
    for count, (last, at) in enumerate(pairwise(positions), 1):
        if abs(at - last) > 1 or line[at] != line[last]:
            return positions[:count]
    return positions


@MISREADINGS.add(
    "bursts-once",
    AGAIN,
    "5 1/0 0 0 0 0/1 2 1 2 0/0 1 0 2 0/0 1 1 2 0/0 0 0 0 0/1 1",
    N_("The program behaves as if marbles burst only once in each command."),
)
class BurstsOnce(BlizzardRules):
    def bursting(self, line: Line, wave: int) -> list[int]:
        return super().bursting(line, wave) if wave == 1 else []


@MISREADINGS.add(
    "last-run-dropped",
    REGROUP,
    "5 2/0 0 0 0 0/0 0 0 1 0/0 2 0 2 0/0 1 2 1 0/0 0 0 0 0/1 1/3 2",
    N_("The program behaves as if the last run is dropped, and not replaced."),
)
class LastRunDropped(BlizzardRules):
    def runs(self, line: Line, track: Track) -> list[tuple[int, int]]:
        return super().runs(line, track)[:-1]


@MISREADINGS.add(
    "centre-is-a-run",
    REGROUP,
    "3 2/0 0 0/1 0 0/2 0 0/1 1/1 1",
    N_("The program behaves as if the centre is a run, which is replaced too."),
)
class CentreIsARun(BlizzardRules):
    def runs(self, line: Line, track: Track) -> list[tuple[int, int]]:
        return [(1, 0), *super().runs(line, track)]


@MISREADINGS.add(
    "empty-cells-are-a-run",
    REGROUP,
    "5 2/1 3 3 3 2/1 1 1 2 2/2 1 0 1 2/2 1 1 2 3/1 1 1 3 3/1 1/4 2",
    N_("The program behaves as if empty cells are a run, which is replaced too."),
)
class EmptyCellsAreARun(BlizzardRules):
    def runs(self, line: Line, track: Track) -> list[tuple[int, int]]:
        # The length becomes a marble, whose value must fit in a byte.
        return super().runs(line + [0] * min(track.length - len(line), 255), track)


@MISREADINGS.add_form
class EmptyTrackIsARunOfOne(BlizzardRules):
    def runs(self, line: Line, track: Track) -> list[tuple[int, int]]:
        return super().runs(line or [0], track)


@MISREADINGS.add(
    "value-first",
    REGROUP,
    "3 2/0 0 0/1 0 0/2 1 0/1 1/2 1",
    N_("The program behaves as if a run becomes its value and then its length."),
)
class ValueFirst(BlizzardRules):
    def replacement(self, runs: list[tuple[int, int]]) -> Line:
        return super().replacement([(value, length) for length, value in runs])


@MISREADINGS.add(
    "old-marbles-stay",
    REGROUP,
    "5 2/0 0 0 0 0/1 1 2 1 0/2 1 0 2 0/2 1 1 2 0/0 0 0 0 0/1 1/2 1",
    N_("The program behaves as if old marbles stay behind the new ones, where there are fewer new ones."),
)
class OldMarblesStay(BlizzardRules):
    def replacement(self, runs: list[tuple[int, int]]) -> Line:
        old, new = [value for length, value in runs for _marble in range(length)], super().replacement(runs)
        return new + old[len(new) :]


@MISREADINGS.add(
    "overruns-the-track",
    REGROUP,
    "5 2/0 0 0 0 0/1 2 1 1 0/2 2 0 2 0/1 1 2 1 0/2 1 2 0 0/1 1/1 2",
    N_("The program behaves as if it keeps more marbles than the N² - 1 that the track holds."),
)
class KeepsAll(BlizzardRules):
    def room(self, track: Track) -> int:
        # A line can double in each command, so it needs some limit for the game to end.
        return track.length + 1000


@MISREADINGS.add_form
class KeepsOneMore(BlizzardRules):
    def room(self, track: Track) -> int:
        return track.length + 1


@MISREADINGS.add_form
class KeepsOneMorePair(BlizzardRules):
    def room(self, track: Track) -> int:
        return track.length + 2


@MISREADINGS.add(
    "strike-scores",
    SCORE,
    "3 1/0 0 0/1 0 0/0 0 0/3 1",
    N_("The program behaves as if struck marbles score too."),
)
class StrikeScores(BlizzardRules):
    def points(self, marbles: list[int], were_struck: bool) -> int:
        return super().points(marbles, were_struck=False)
