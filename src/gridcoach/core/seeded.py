"""Random choices that a seed fixes on every platform and Python version.

Python promises a stable stream only for `Random.random()`, so everything is built on that.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    def __init__(self, seed: int | str) -> None:
        generator = Random()
        generator.seed(str(seed), version=2)
        self.fraction = generator.random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda item: self.fraction())
