"""One run of the probed copy, lined up with the right game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gridcoach.core.text import decode_output
from gridcoach.follow.align import Match, Sighting
from gridcoach.follow.game import Move, TrueGame
from gridcoach.follow.outline import Statement
from gridcoach.follow.record.log import Recording
from gridcoach.run.process import Run

_MIDDLE_SIZE = 10


@dataclass(frozen=True)
class Stretch:
    """A move that was seen, with the sightings from the last of the move before to the last of its own."""

    move: Move
    making: list[Sighting]
    """Up to the first that shows it."""
    keeping: list[Sighting]
    """From that one on, such as a copy back."""
    end: int
    """The index of the sighting after these."""

    @property
    def holders(self) -> set[int]:
        return {each.variable for each in self.keeping if each.cells == self.move.state}


@dataclass(frozen=True, eq=False)
class Play:
    game: TrueGame
    run: Run
    recording: Recording
    sightings: list[Sighting]
    matches: list[Match]
    timed_out: bool = False
    """Whether the original ran out of time on this board."""

    @cached_property
    def output(self) -> str:
        return decode_output(self.run.output)

    @cached_property
    def answer(self) -> list[str]:
        """What it printed, less any debug prints around a right answer."""
        within = [part.split() for part in self.game.puzzle.answers_within(self.game.board, self.output)]
        return self.game.answer if self.game.answer in within else self.output.split()

    @property
    def crashed(self) -> bool:
        return self.run.code != 0 and bool(self.recording.trace) and not self.recording.cut

    @cached_property
    def hangs(self) -> bool:
        """Whether it was stopped long after the last move that it made."""
        last = self.sightings[self.matches[-1].sighting].time if self.matches and self.sightings else 0
        # A large board can fill the log in the ordinary way.
        had_time = self.timed_out or self.game.size <= _MIDDLE_SIZE
        return self.recording.cut and had_time and 8 * last < len(self.recording.trace)

    def hangs_within_round(self, round_loops: Iterable[Statement]) -> bool:
        tail = set(self.recording.trace[len(self.recording.trace) // 2 :])
        return self.hangs and not any(loop.number in tail for loop in round_loops)

    @property
    def is_wrong(self) -> bool:
        return self.hangs if self.recording.cut else self.crashed or self.answer != self.game.answer

    @cached_property
    def stretches(self) -> list[Stretch]:
        return list(self._stretches())

    def _stretches(self) -> Iterator[Stretch]:
        start = 0
        for k, match in enumerate(self.matches):
            move = self.game.moves[match.move]
            limit = self.matches[k + 1].sighting if k + 1 < len(self.matches) else len(self.sightings)
            first = max(match.sighting, 0)
            showing = (j for j in reversed(range(first, limit)) if self.sightings[j].cells == move.state)
            end = next(showing, match.sighting) + 1
            yield Stretch(move, self.sightings[start : match.sighting + 1], self.sightings[first:end], end)
            start = end
