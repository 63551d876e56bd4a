"""Where new inputs come from: a format, or a generator."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from gridcoach.core.puzzle import Origin
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.board import OwnBoard
from gridcoach.own.format import Format
from gridcoach.own.generator import Generator

# A seed must fit the `int` of any language.
_LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class FormatSupply:
    count: ClassVar[int] = 1500
    """How many inputs a judging draws."""
    format: Format
    origin: Origin

    def small(self, random: SeededRandom) -> OwnBoard:
        return OwnBoard.of(self.format.small(random), self.origin)

    def middle(self, random: SeededRandom) -> OwnBoard:
        return OwnBoard.of(self.format.middle(random), self.origin)

    def any(self, random: SeededRandom) -> OwnBoard:
        return self.small(random) if random.chance(0.7) else self.middle(random)

    def for_judging(self, random: SeededRandom) -> Iterator[OwnBoard]:
        """Mostly small: there a rare arrangement is likeliest to decide the answer, and costs least."""
        return (self.small(random) if (at + 1) % 7 else self.middle(random) for at in range(self.count))


@dataclass(frozen=True)
class GeneratorSupply:
    """Each input costs a new process, so all but a hunt keep to the first seeds, which are remembered."""

    count: ClassVar[int] = 200
    generator: Generator

    def small(self, random: SeededRandom) -> OwnBoard:
        return min(self.middle(random), self.middle(random), key=lambda board: len(str(board)))

    def middle(self, random: SeededRandom) -> OwnBoard:
        return self._board(random.between(1, self.count))

    def any(self, random: SeededRandom) -> OwnBoard:
        return self._board(random.between(1, _LARGEST_SEED))

    def for_judging(self, random: SeededRandom) -> Iterator[OwnBoard]:
        return map(self._board, range(1, self.count + 1))

    def _board(self, seed: int) -> OwnBoard:
        return OwnBoard.of(self.generator.input_for(seed), "generator", str(seed))


Supply = FormatSupply | GeneratorSupply
