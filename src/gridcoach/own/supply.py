"""Where new inputs come from: a format, or a generator."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from gridcoach.core.puzzle import Origin
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.board import OwnBoard
from gridcoach.own.format import Format
from gridcoach.own.generator import Generator

# A seed must fit the `int` of any language.
_LARGEST_SEED = 2**31 - 1
_MOST_REUSED = 0.7

Answers = Callable[[OwnBoard], str | None]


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

    def for_judging(self, random: SeededRandom, answer_to: Answers) -> Iterator[OwnBoard]:
        """Mostly small: there a rare arrangement is likeliest to decide the answer, and costs least.

        In some games nothing happens on most inputs, and those share one answer. The commoner that answer is,
        the more inputs are drawn in a style that has given another.
        """
        answers, lively = Counter[str | None](), list[int]()
        commonest = None
        for at in range(self.count):
            is_reused = lively and random.chance(_MOST_REUSED * answers[commonest] / answers.total())
            style = random.pick(lively) if is_reused else at
            draw = self.format.small if (style + 1) % 7 else self.format.middle
            yield (board := OwnBoard.of(draw(random, SeededRandom(f"style {style}")), self.origin))
            answer = answer_to(board)
            if not is_reused:
                answers[answer] += 1
                commonest = max(commonest, answer, key=answers.__getitem__)
            if answer not in (commonest, None):
                lively.append(style)


@dataclass(frozen=True)
class GeneratorSupply:
    """An input may cost a new process, so all but a hunt keep to the first seeds, which are remembered."""

    count: ClassVar[int] = 200
    generator: Generator

    def small(self, random: SeededRandom) -> OwnBoard:
        return min(self.middle(random), self.middle(random), key=lambda board: len(str(board)))

    def middle(self, random: SeededRandom) -> OwnBoard:
        return self._board(random.between(1, self.count))

    def any(self, random: SeededRandom) -> OwnBoard:
        return self._board(random.between(1, _LARGEST_SEED))

    def for_judging(self, random: SeededRandom, answer_to: Answers) -> Iterator[OwnBoard]:
        return map(self._board, range(1, self.count + 1))

    def _board(self, seed: int) -> OwnBoard:
        return OwnBoard.of(self.generator.input_for(seed), "generator", str(seed))


Supply = FormatSupply | GeneratorSupply
