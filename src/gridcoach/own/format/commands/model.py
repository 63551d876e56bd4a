"""A list of commands as data. The values of a command are kept as the words that spell them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from gridcoach.own.format.arithmetic import LARGEST, Condition, Expression
from gridcoach.own.format.commands.sources import Numbers, Source, Vocabulary

Filled = list[Any]
"""For each field of a group: a word, or else a `Filled` for each turn of an inner group."""


class Earlier(NamedTuple):
    """A value that a line above has brought in as new. A live one is not yet gone."""

    kind: str
    is_live: bool


@dataclass(frozen=True, eq=False)
class Slot:
    """One value of a command."""

    sources: Sequence[Source]
    earlier: Sequence[Earlier] = ()
    name: str = ""
    role: Literal["new", "rising", "sorted", "gone"] | None = None
    kind: str = ""
    """That among whose values it is new, rising or sorted."""
    is_distinct: bool = False
    """Among the turns of its group."""

    @cached_property
    def only_word(self) -> str | None:
        match self.sources, self.earlier:
            case [Vocabulary(words=(word,))], ():
                return word
            case [Numbers(values=values)], () if not values.names and values.given({}).count == 1:
                return str(values.given({})[0])
        return None

    @cached_property
    def is_a_number(self) -> bool:
        return not self.earlier and all(isinstance(source, Numbers) for source in self.sources)

    @cached_property
    def names(self) -> set[str]:
        """Those that its ranges depend on."""
        ranges = (
            each.values if isinstance(each, Numbers) else each.lengths
            for each in self.sources
            if not isinstance(each, Vocabulary)
        )
        return {name for each in ranges for name in each.names}

    @property
    def kinds(self) -> set[str]:
        return {each.kind for each in self.earlier} | ({self.kind} if self.kind else set())


@dataclass(frozen=True, eq=False)
class Group:
    """Some fields, `count` times over. Its names hold only within one turn."""

    fields: Sequence["Slot | Group"]
    conditions: Sequence[Condition] = ()
    count: Expression = 1
    is_one_word: bool = False

    @cached_property
    def slots(self) -> list[Slot]:
        return [slot for each in self.fields for slot in (each.slots if isinstance(each, Group) else [each])]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For one word, with a capture for each part."""
        parts = (
            [each.pattern for each in slot.sources] + [".+?" for _each in slot.earlier] for slot in self.slots
        )
        return re.compile("".join(f"({'|'.join(patterns)})" for patterns in parts))

    @cached_property
    def _is_flat(self) -> bool:
        return all(isinstance(each, Slot) for each in self.fields)

    @cached_property
    def is_simple(self) -> bool:
        """Whether no field of it bears on another."""
        return (
            self._is_flat
            and not self.conditions
            and not any(each.name or each.is_distinct for each in self.slots)
        )

    def written(self, filled: Filled) -> str:
        if self._is_flat:
            return ("" if self.is_one_word else " ").join(filled)
        words = (
            " ".join(map(each.written, value)) if isinstance(each, Group) else value
            for each, value in zip(self.fields, filled, strict=True)
        )
        return " ".join(filter(None, words))

    def places(self, filled: Filled) -> Iterator[tuple[Slot, Filled, int]]:
        """Each word, as its slot, the list that holds it, and its index there."""
        for at, each in enumerate(self.fields):
            if isinstance(each, Slot):
                yield each, filled, at
            else:
                yield from (place for turn in filled[at] for place in each.places(turn))


@dataclass(frozen=True, eq=False)
class Layout:
    line: int
    body: Group
    place: Literal["first", "last"] | None = None
    """It stands there and nowhere else. The names of the first hold for all that follows."""
    fewest: Expression = 0
    most: Expression = LARGEST

    @cached_property
    def code(self) -> str | None:
        """Its first word, if that is always the same."""
        return first.only_word if isinstance(first := self.body.fields[0], Slot) else None


@dataclass(eq=False)
class Commands:
    line: int
    count: Expression
    layouts: Sequence[Layout]
    is_a_list: bool = True
    """If not, it is a plain line or table, which has one layout."""

    def placed(self, place: Literal["first", "last"] | None) -> list[Layout]:
        return [each for each in self.layouts if each.place == place]


class Command(NamedTuple):
    text: str
    layout: Layout
    filled: Filled
    line: int = 0
