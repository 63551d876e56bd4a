"""Draw the values of one command, so that it may stand after those before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat

from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import shapes
from gridcoach.own.format.arithmetic import Names, evaluate
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.commands.ledger import Ledger, Seen
from gridcoach.own.format.commands.model import Filled, Group, Slot
from gridcoach.own.format.commands.sources import Source, Strings
from gridcoach.own.format.scale import Scale

Draw = Callable[[], str]
_TRIES = 30
# A power of a random fraction picks an earlier value. The latest makes a chain, and the oldest a star.
_LEANS: dict[shapes.Shape, float] = {shapes.highest: 0, shapes.lowest: 1e9}


class NoValueError(Exception):
    """Its message says why the command cannot stand here."""


@dataclass(frozen=True)
class Taste:
    """What the drawing of the whole input decides."""

    random: SeededRandom
    style: SeededRandom
    scale: Scale
    palette: Callable[[Choices], Callable[[], int]]
    size: Callable[[str, Choices, Names, bool], int | None]
    """A named number, given whether it must give way to a condition. None for one that measures nothing."""
    make_room: Callable[[int], None]


class ValueDrawing:
    def __init__(self, taste: Taste, ledger: Ledger) -> None:
        self._taste, self._ledger, self._random = taste, ledger, taste.random
        self._draws: dict[Slot, tuple[Names, Draw]] = {}
        self._simple: dict[Group, tuple[Names, Sequence[Draw]]] = {}
        self._by_choices: dict[tuple[Source, Choices], Draw] = {}
        self._strides: dict[Slot, int] = {}
        self.left = 1
        """How many rising values may still be wanted."""

    def filled(
        self, group: Group, names: Names, is_first: bool = False, taken: list[Seen] | None = None
    ) -> Filled:
        """Raises `NoValueError`. `taken` holds, for each field, the words of the turns before."""
        if group.is_simple:
            before, draws = self._simple.get(group) or (None, ())
            if before is not names:
                self._simple[group] = names, (draws := [self._drawer(each, names) for each in group.slots])
            return [draw() for draw in draws]
        for attempt in range(_TRIES):
            filled: Filled = []
            known, noted = names, self._ledger.noted
            for each in group.fields:
                if isinstance(each, Group):
                    filled.append(self._turns(each, known))
                    continue
                word = self._named(each, known, is_first, attempt > 0) or self._drawer(each, known)()
                if taken and each.is_distinct:
                    word = self._unseen(each, word, taken[len(filled)], known)
                if each.name:
                    known = {**known, each.name: int(word)}
                filled.append(word)
            if not group.conditions or all(condition.holds(known) for condition in group.conditions):
                return filled
            self._ledger.forget(noted)
        raise NoValueError(_('What follows "where" does not hold.'))

    def _turns(self, group: Group, names: Names) -> list[Filled]:
        if (turns := evaluate(group.count, names)) < 0:
            raise NoValueError(_("A count comes to {value}, which is below 0.").format(value=turns))
        self._taste.make_room(turns * len(group.fields))
        found, left = list[Filled](), self.left
        taken = [Seen() for _each in group.fields] if any(each.is_distinct for each in group.slots) else None
        for turn in range(turns):
            self.left = left + turns - turn - 1
            found.append(self.filled(group, names, taken=taken))
            for words, word in zip(taken, found[-1], strict=True) if taken else ():
                words.update([word] if isinstance(word, str) else [])
        self.left = left
        return found

    def _named(self, slot: Slot, names: Names, is_first: bool, is_retrying: bool) -> str:
        """Empty if it is drawn like any other value."""
        if not slot.name or slot.role:
            return ""
        choices = _choices(slot.sources[0], names)
        if (size := self._taste.size(slot.name, choices, names, is_retrying)) is not None:
            return str(size)
        return (
            str(self._any_of(choices))
            if is_retrying
            else str(self._taste.palette(choices)())
            if is_first
            else ""
        )

    def _drawer(self, slot: Slot, names: Names) -> Draw:
        before, draw = self._draws.get(slot) or ({}, None)
        if draw is None or (before is not names and any(before[name] != names[name] for name in slot.names)):
            self._draws[slot] = names, (draw := self._with_role(slot, names))
        return draw

    def _with_role(self, slot: Slot, names: Names) -> Draw:
        is_in_order = slot.role in ("rising", "sorted")
        plain = partial(self._rising, slot, names) if is_in_order else self._draw(slot, names)
        if not slot.role:
            return repeat(slot.only_word).__next__ if slot.only_word else plain
        seen = self._ledger.kinds[slot.kind].seen

        def draw() -> str:
            word = self._unseen(slot, plain(), seen, names) if slot.role == "new" else plain()
            if objection := self._ledger.note(slot, word):
                raise NoValueError(objection)
            return word

        return draw

    def _any_of(self, choices: Choices) -> int:
        """A palette may have too few values to meet a condition."""
        scale = self._taste.scale
        return choices[
            self._random.pick(choices.near_plainest(choices.count if scale.shape else scale.count))
        ]

    def _draw(self, slot: Slot, names: Names) -> Draw:
        fraction, shape = self._random.fraction, self._taste.scale.shape
        own = [self._from(each, names) for each in slot.sources if each.choices(names).count]
        kinds = [(self._ledger.kinds[each.kind], each.is_live) for each in slot.earlier]
        pools = [kind.live if is_live else kind.used for kind, is_live in kinds]
        if len(own) == 1 and not pools:
            return own[0]
        share = self._taste.style.pick((0.5, 0.8, 0.9)) if own else 1.0
        lean = _LEANS.get(shape, 1.0) if shape else self._taste.style.pick((1, 1, 0.3))

        def draw() -> str:
            if (filled := [pool for pool in pools if pool]) and fraction() < share:
                pool = filled[int(fraction() * len(filled))]
                return pool[min(len(pool) - 1, int(fraction() ** lean * len(pool)))]
            if own:
                return own[int(fraction() * len(own))]()
            if not pools:
                raise NoValueError(_("A range holds no value."))
            raise NoValueError(
                _("No command before it brings in a value of {kind}.").format(kind=slot.earlier[0].kind)
            )

        return draw

    def _from(self, source: Source, names: Names) -> Draw:
        choices, taste = source.choices(names), self._taste
        if (source, choices) not in self._by_choices:
            spell, number = source.spelling(self._letter()), taste.palette(self._short(source, choices))
            self._by_choices[source, choices] = lambda: spell(number())
            if isinstance(source, Strings) and not taste.scale.shape and taste.style.chance(0.7):
                # Little happens unless words come again.
                words = [spell(number()) for _word in range(taste.style.between(2, 5))]
                self._by_choices[source, choices] = lambda: taste.random.pick(words)
        return self._by_choices[source, choices]

    def _short(self, source: Source, choices: Choices) -> Choices:
        """A string is as long as a table may be at this scale."""
        longest = choices[0] + self._taste.scale.count
        return choices.among(Choices((range(longest + 1),))) if isinstance(source, Strings) else choices

    def _letter(self) -> Callable[[int], int]:
        below, shape = self._random.below, self._taste.scale.shape
        most = 1 if shape is shapes.lowest else 10**9 if shape else self._taste.style.pick((2, 3, 10**9))
        return lambda size: below(min(size, most))

    def _unseen(self, slot: Slot, word: str, seen: Seen, names: Names) -> str:
        """The word, or else one that is not seen: one nearby if chance finds it, or the next in order."""
        if word not in seen:
            return word
        for source in slot.sources:
            choices, spell = self._short(source, source.choices(names)), source.spelling(self._random.below)
            if (start := seen.full_up_to.get(choices, 0)) >= choices.count:
                continue
            near, is_numbered = choices.near_plainest(2 * len(seen) + 1), not isinstance(source, Strings)
            for _try in range(2 if is_numbered else _TRIES):
                if (word := spell(choices[self._random.pick(near)])) not in seen:
                    return word
            for position in range(start, choices.count) if is_numbered else ():
                if (word := spell(choices[position])) not in seen:
                    return word
                seen.full_up_to[choices] = position + 1
        raise NoValueError(_("There are too few values for all of them to differ."))

    def _rising(self, slot: Slot, names: Names) -> str:
        """By a step that leaves room for the rest."""
        choices, last = _choices(slot.sources[0], names), self._ledger.kinds[slot.kind].last
        least = int(slot.role == "rising")
        start = 0 if last is None else choices.count_below(last + least)
        if start >= choices.count:
            raise NoValueError(_("There are too few values for all of them to rise."))
        if (shape := self._taste.scale.shape) is None and slot not in self._strides:
            self._strides[slot] = self._taste.style.pick((1, 2, 2, 4, 10))
        room = max(0, choices.count - start - self.left * least) // self.left
        stride = 0 if shape is shapes.lowest else min(room, self._strides.get(slot, room))
        return str(choices[min(choices.count - 1, start + self._random.below(stride + 1))])


def _choices(source: Source, names: Names) -> Choices:
    if not (choices := source.choices(names)).count:
        raise NoValueError(_("A range holds no value."))
    return choices
