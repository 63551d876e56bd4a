"""The values that may stand in one place of an input. A character counts as its code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gridcoach.own.format.arithmetic import LARGEST, Expression, Names, evaluate, names_in

NUMBER = re.compile(r"-?[0-9]{1,19}")


@dataclass(frozen=True)
class Choices:
    """Numbers rise from span to span, and characters keep the order in which they were written."""

    spans: tuple[range, ...]
    letters: bool = False

    @cached_property
    def count(self) -> int:
        return sum((span[-1] - span[0]) // span.step + 1 for span in self.spans)

    @cached_property
    def plainest(self) -> int:
        """The position of the first character, or of the number nearest to 0."""
        if self.letters:
            return 0
        negative = self.count_below(0)
        nearest = [at for at in (negative, negative - 1) if 0 <= at < self.count]
        return min(nearest, key=lambda at: abs(self[at]))

    def __contains__(self, value: int) -> bool:
        return value in self.spans[0] if len(self.spans) == 1 else any(value in span for span in self.spans)

    def __getitem__(self, position: int) -> int:
        for span in self.spans:
            if position < len(span):
                return span[position]
            position -= len(span)
        raise IndexError(position)

    def __str__(self) -> str:
        if self.letters:
            return '"' + "".join(chr(code) for span in self.spans for code in span) + '"'
        return " or ".join(
            str(span[0]) if len(span) == 1 else f"{span[0]}..{span[-1]}" + _parity_word(span)
            for span in self.spans
        )

    def position(self, value: int) -> int:
        at = next(at for at, span in enumerate(self.spans) if value in span)
        return sum(map(len, self.spans[:at])) + self.spans[at].index(value)

    def count_below(self, value: int) -> int:
        return sum(len(span[: _count_below(span, value)]) for span in self.spans)

    def near_plainest(self, reach: int) -> range:
        """The positions at most `reach` from the plainest."""
        return range(max(0, self.plainest - reach), min(self.count, self.plainest + reach + 1))

    def plainer(self, value: int) -> list[int]:
        """The plainest value, one halfway to it, and the next one towards it."""
        if not self.count:
            return []
        if value not in self:
            return [self[self.plainest]]
        here, goal = self.position(value), self.plainest
        positions = (goal, (goal + here) // 2, here + (goal > here) - (goal < here))
        return [self[position] for position in dict.fromkeys(positions) if position != here]

    def shorter(self, size: int) -> list[int]:
        """As `plainer`, and also less a quarter, an eighth and so on, to cut stretches of those lengths."""
        gap = self.position(size) - self.plainest if size in self else 0
        between = [self[self.position(size) - (gap >> bits)] for bits in range(2, max(0, gap).bit_length())]
        return list(dict.fromkeys([*self.plainer(size)[:2], *between, *self.plainer(size)[2:]]))

    def among(self, others: "Choices") -> "Choices":
        return self._within(others.spans)

    def without(self, others: "Choices") -> "Choices":
        rest = self
        for span in others.spans:
            rest = rest._within([range(-LARGEST, span.start), range(span.stop, LARGEST + 1)])
        return rest

    def _within(self, bounds: Iterable[range]) -> "Choices":
        bounds = list(bounds)
        parts = (
            span[_count_below(span, bound.start) : _count_below(span, bound.stop)]
            for span in self.spans
            for bound in bounds
        )
        return Choices(tuple(filter(None, parts)), self.letters)


def _count_below(span: range, limit: int) -> int:
    return len(range(span.start, limit, span.step))


def _parity_word(span: range) -> str:
    return "" if span.step == 1 else " odd" if span.start % 2 else " even"


@dataclass(frozen=True)
class Values:
    """As the format writes them, such as `0..N or 9`."""

    spans: tuple[tuple[Expression, Expression], ...]
    letters: bool = False
    parity: int | None = None

    def given(self, names: Names) -> Choices:
        # The lines of a long table ask again and again with the same numbers.
        numbers, (known, choices) = [names[name] for name in self.names], self._latest[0]
        if choices is None or numbers != known:
            self._latest[0] = numbers, (choices := self._worked_out(names))
        return choices

    @cached_property
    def names(self) -> list[str]:
        return sorted({name for span in self.spans for end in span for name in names_in(end)})

    @cached_property
    def _latest(self) -> list[tuple[list[int], Choices | None]]:
        return [([], None)]

    def _worked_out(self, names: Names) -> Choices:
        ends = [(evaluate(low, names), evaluate(high, names)) for low, high in self.spans]
        if self.letters:
            codes = dict.fromkeys(code for low, high in ends for code in range(low, high + 1))
            return Choices(tuple(range(code, code + 1) for code in codes), letters=True)
        spans: list[range] = []
        for low, high in sorted(ends):
            if spans and low <= spans[-1].stop:
                spans[-1] = range(spans[-1].start, max(spans[-1].stop, high + 1))
            elif low <= high:
                spans.append(range(low, high + 1))
        if self.parity is not None:
            spans = [span[(span.start + self.parity) % 2 :: 2] for span in spans]
        return Choices(tuple(filter(None, spans)))
