"""What the commands so far have brought in and taken away, and whether the next one may stand."""

from collections import defaultdict
from dataclasses import dataclass, field

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import Names
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.commands.model import Earlier, Filled, Group, Slot
from gridcoach.own.format.commands.sources import holds


class Seen(set[str]):
    def __init__(self) -> None:
        self.full_up_to: dict[Choices, int] = {}
        """For a drawing: every value before this position is taken."""


@dataclass
class Kind:
    seen: Seen = field(default_factory=Seen)
    """With those of the present line, which the rest do not have yet."""
    used: list[str] = field(default_factory=list)
    live: list[str] = field(default_factory=list)
    places: dict[str, int | None] = field(default_factory=dict)
    """For each that was used, where it stands among the live ones."""
    last: int | None = None

    def bring(self, word: str) -> None:
        self.places[word] = len(self.live)
        self.used.append(word)
        self.live.append(word)

    def take_away(self, word: str) -> None:
        if (at := self.places.get(word)) is not None:
            self.live[at] = moved = self.live[-1]
            self.places[moved], self.places[word] = at, None
            self.live.pop()


class Ledger:
    """The values of one line are noted, and then all kept or all forgotten."""

    def __init__(self) -> None:
        self.kinds = defaultdict[str, Kind](Kind)
        self._noted: list[tuple[Slot, str, int | None]] = []

    def note(self, slot: Slot, word: str) -> str:
        """For a slot with a role. It gives the reason if the word may not stand there."""
        kind = self.kinds[slot.kind]
        last = kind.last
        if slot.role == "new":
            if word in kind.seen:
                return _("Expected a new value, but {found} stands earlier too.").format(found=quoted(word))
            kind.seen.add(word)
        elif slot.role != "gone":
            if last is not None and int(word) < last + (slot.role == "rising"):
                message = _("The value {found} is out of order, since it follows {last}.")
                return message.format(found=word, last=last)
            kind.last = int(word)
        self._noted.append((slot, word, last))
        return ""

    def keep(self) -> None:
        for slot, word, _last in self._noted:
            if slot.role == "new":
                self.kinds[slot.kind].bring(word)
            for each in slot.earlier if slot.role == "gone" else ():
                self.kinds[each.kind].take_away(word)
        self._noted.clear()

    @property
    def noted(self) -> int:
        return len(self._noted)

    def forget(self, since: int = 0) -> None:
        while len(self._noted) > since:
            slot, word, last = self._noted.pop()
            self.kinds[slot.kind].last = last
            if slot.role == "new":
                self.kinds[slot.kind].seen.discard(word)
                self.kinds[slot.kind].seen.full_up_to.clear()

    def admit(self, body: Group, filled: Filled, names: Names) -> str:
        """It keeps a command that may stand, and otherwise gives the reason."""
        if objection := self._objection(body, filled, names):
            self.forget()
        else:
            self.keep()
        return objection

    def _objection(self, group: Group, filled: Filled, names: Names) -> str:
        for each, value in zip(group.fields, filled, strict=True):
            if isinstance(each, Group):
                objection = self._of_turns(each, value, names)
            elif value == each.only_word or self._allows(each, value, names):
                objection = self.note(each, value) if each.role else ""
                names = {**names, each.name: int(value)} if each.name else names
            else:
                objection = _expected(each, value, names)
            if objection:
                return objection
        if group.conditions and not all(condition.holds(names) for condition in group.conditions):
            return _('What follows "where" does not hold.')
        return ""

    def _of_turns(self, group: Group, turns: list[Filled], names: Names) -> str:
        for at, each in enumerate(group.fields):
            if isinstance(each, Slot) and each.is_distinct and len({turn[at] for turn in turns}) < len(turns):
                return _("A value stands twice where all must differ.")
        return next(filter(None, (self._objection(group, turn, names) for turn in turns)), "")

    def _allows(self, slot: Slot, word: str, names: Names) -> bool:
        for source in slot.sources:
            if holds(source, word, names):
                return True
        return any(self._has(each, word) for each in slot.earlier)

    def _has(self, earlier: Earlier, word: str) -> bool:
        places = self.kinds[earlier.kind].places
        return places.get(word) is not None if earlier.is_live else word in places


def _expected(slot: Slot, word: str, names: Names) -> str:
    """In the format's own words."""
    earlier = (f"{'live' if each.is_live else 'used'} {each.kind}" for each in slot.earlier)
    wanted = " or ".join([*earlier, *filter(None, (each.described(names) for each in slot.sources))])
    if not wanted:
        return _("A range holds no value.")
    return _("Expected {name}, but found {found}.").format(name=wanted, found=quoted(word))


def with_names(body: Group, filled: Filled, names: Names) -> Names:
    pairs = zip(body.fields, filled, strict=True)
    return {**names, **{each.name: int(word) for each, word in pairs if isinstance(each, Slot) and each.name}}
