"""What one word of a command may be. Each source numbers its words, so that one palette serves them all."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import Names
from gridcoach.own.format.choices import NUMBER, Choices, Values


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Values
    pattern = NUMBER.pattern

    def choices(self, names: Names) -> Choices:
        return self.values.given(names)

    def number_of(self, word: str) -> int | None:
        return int(word) if NUMBER.fullmatch(word) else None

    def spelling(self, letter: Callable[[int], int]) -> Callable[[int], str]:
        return str

    def plainer(self, word: str, names: Names) -> Iterator[str]:
        return map(str, self.choices(names).plainer(int(word)))

    def widest(self, names: Names) -> int:
        choices = self.choices(names)
        return max(len(str(choices[at])) for at in (0, choices.count - 1)) if choices.count else 0

    def described(self, names: Names) -> str:
        return str(self.choices(names))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One of some words, or of some characters. Its number is its place."""

    words: tuple[str, ...]

    @property
    def pattern(self) -> str:
        return "|".join(map(re.escape, self.words))

    @cached_property
    def _choices(self) -> Choices:
        return Choices((range(len(self.words)),))

    def choices(self, names: Names) -> Choices:
        return self._choices

    def number_of(self, word: str) -> int | None:
        return self.words.index(word) if word in self.words else None

    def spelling(self, letter: Callable[[int], int]) -> Callable[[int], str]:
        return self.words.__getitem__

    def plainer(self, word: str, names: Names) -> Iterator[str]:
        return (self.words[at] for at in self._choices.plainer(self.words.index(word)))

    def widest(self, names: Names) -> int:
        return max(len(word.encode()) for word in self.words)

    def described(self, names: Names) -> str:
        return " or ".join(map(quoted, self.words))


@dataclass(frozen=True, eq=False)
class Strings:
    """Any word of these letters. Its number is its length."""

    lengths: Values
    alphabet: str

    @property
    def pattern(self) -> str:
        return f"[{re.escape(self.alphabet)}]+"

    def choices(self, names: Names) -> Choices:
        return self.lengths.given(names).without(Choices((range(-(10**18), 1),)))

    def number_of(self, word: str) -> int | None:
        return None if word.strip(self.alphabet) else len(word)

    def spelling(self, letter: Callable[[int], int]) -> Callable[[int], str]:
        """`letter` draws a place in an alphabet of some size."""
        alphabet = self.alphabet
        return lambda length: "".join([alphabet[letter(len(alphabet))] for _letter in range(length)])

    def plainer(self, word: str, names: Names) -> Iterator[str]:
        for length in self.choices(names).shorter(len(word)):
            yield from (word[:length], word[-length:])
        yield from (word[:at] + word[at + 1 :] for at in range(len(word)) if word[1:])
        yield from (word.replace(letter, self.alphabet[0]) for letter in dict.fromkeys(word))

    def widest(self, names: Names) -> int:
        choices = self.choices(names)
        return choices[choices.count - 1] * len(max(self.alphabet).encode()) if choices.count else 0

    def described(self, names: Names) -> str:
        return _("{count} letters of {letters}").format(
            count=self.choices(names), letters=quoted(self.alphabet)
        )


Source = Numbers | Vocabulary | Strings


def holds(source: Source, word: str, names: Names) -> bool:
    return (number := source.number_of(word)) is not None and number in source.choices(names)
