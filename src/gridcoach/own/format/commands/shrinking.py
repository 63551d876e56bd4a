"""Steps towards a shorter and plainer list of commands. Each gives the commands that are left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridcoach.own.format.arithmetic import Names, evaluate, names_in
from gridcoach.own.format.commands.ledger import Ledger, with_names
from gridcoach.own.format.commands.model import Command, Commands, Filled, Group, Slot
from gridcoach.own.format.commands.sources import Numbers, holds
from gridcoach.own.format.cuts import Change, changes_of, cut
from gridcoach.own.format.model import Case, Column, Lines, Part, Row
from gridcoach.own.format.scale import Measures

# An id can seldom take the very plainest value, which another has.
_PLAINEST_IDS = 4

_Place = tuple[int, Filled, int]
"""The index of a command, a list within it, and an index there."""


def beginnings(commands: Sequence[Command]) -> Iterator[list[Command]]:
    """The shortest first, since those cost least and what follows a wrong output is of no use."""
    last = [each for each in commands[-1:] if each.layout.place == "last"]
    for bits in reversed(range(1, len(commands).bit_length())):
        yield [*commands[: len(commands) >> bits], *last]


def with_gaps(commands: Sequence[Command], lengths: range) -> Iterator[list[Command]]:
    """Less a half, a quarter and so on, if that has one of these lengths. The later stretches go first."""
    free = [at for at, each in enumerate(commands) if not each.layout.place]
    for length in (len(free) >> bits for bits in range(len(free).bit_length())):
        for end in range(free[-1] + 1, free[0], -length) if length in lengths else ():
            yield [*commands[: max(free[0], end - length)], *commands[end:]]


def changes_in(part: Part, sizes: Measures) -> Iterator[Change]:
    for command in part.commands:
        body = command.layout.body
        for at, slot in enumerate(body.fields):
            if isinstance(slot, Slot) and slot.name:
                names = with_names(body, command.filled, part.names_after)
                choices, is_a_size = slot.sources[0].choices(names), slot.name in sizes
                changes = changes_of(
                    command.filled, at, choices, is_a_size, is_a_size and bool(body.conditions)
                )
                yield from (each for each in changes if each.row_start == each.column_start)


def with_plainer_values(part: Part) -> Iterator[list[Command]]:
    """A value changes wherever it stands as the same thing, and then in one place at a time."""
    alike = defaultdict[tuple[object, str], list[_Place]](list)
    owners: dict[tuple[object, str], tuple[Slot, Names]] = {}
    for index, command in enumerate(part.commands):
        names = with_names(command.layout.body, command.filled, part.names_after)
        for slot, holder, at in command.layout.body.places(command.filled):
            for family in (
                () if slot.only_word or (slot.name and holder is command.filled) else slot.kinds or [slot]
            ):
                alike[family, holder[at]].append((index, holder, at))
                if slot.sources and slot.names <= names.keys():
                    owners.setdefault((family, holder[at]), (slot, names))
    for key, (slot, names) in owners.items():
        places, word = alike[key], key[1]
        for some in [places, *([each] for each in places)] if places[1:] and not slot.kinds else [places]:
            yield from (_respelled(part.commands, some, new) for new in _plainer(slot, word, names))


def _plainer(slot: Slot, word: str, names: Names) -> Iterator[str]:
    for source in (each for each in slot.sources if holds(each, word, names)):
        if isinstance(source, Numbers) and (slot.kinds or slot.role):
            choices = source.choices(names)
            lowest = (choices[at] for at in choices.near_plainest(_PLAINEST_IDS))
            yield from (str(each) for each in lowest if abs(each) < abs(int(word)))
        yield from source.plainer(word, names)


def _respelled(commands: Sequence[Command], places: Sequence[_Place], word: str) -> list[Command]:
    changed, found = {(id(holder), at) for _index, holder, at in places}, list(commands)

    def copied(filled: Filled) -> Filled:
        return [
            copied(each) if isinstance(each, list) else word if (id(filled), at) in changed else each
            for at, each in enumerate(filled)
        ]

    for index in {index for index, _holder, _at in places}:
        found[index] = _with(commands[index], copied(commands[index].filled))
    return found


def _with(command: Command, filled: Filled) -> Command:
    return command._replace(text=command.layout.body.written(filled), filled=filled)


def refitted(old: Part, names: Names, change: Change) -> Part:
    """Under these names, with its groups cut and its values renumbered."""

    def fitted(group: Group, filled: Filled, before: Names, now: Names) -> Filled:
        found: Filled = []
        for at, (each, value) in enumerate(zip(group.fields, filled, strict=True)):
            if isinstance(each, Group):
                turns = cut(value, evaluate(each.count, now), change.row_start)
                found.append([fitted(each, turn, before, now) for turn in turns])
                continue
            word = str(change.value) if filled is change.holder and at == change.at else value
            if word is value and each.names and each.is_a_number:
                was, may_be = (each.sources[0].choices(known) for known in (before, now))
                word = str(change.renumbered(int(value), was, may_be, is_named=False))
            if each.name:
                before, now = {**before, each.name: int(value)}, {**now, each.name: int(word)}
            found.append(word)
        return found

    new = Part(old.item, names, lasting=names)
    for command in old.commands:
        body, is_first = command.layout.body, command.layout.place == "first"
        filled = fitted(body, command.filled, old.names if is_first else old.names_after, new.names_after)
        new.commands.append(_with(command, filled))
        new.lasting = with_names(body, filled, names) if is_first else new.lasting
    return new


def settled(case: Case, changed: Part | None = None, commands: Sequence[Command] = ()) -> Case:
    """With these commands in that part, less those that can no longer stand, and with right counts."""
    found, ledger = Case(), Ledger()
    for part in case:
        if isinstance(item := part.item, Commands):
            kept = [
                each
                for each in (commands if part is changed else part.commands)
                if not ledger.admit(each.layout.body, each.filled, part.names_after)
            ]
            lost = evaluate(item.count, part.names) - len(kept)
            found = [_recounted(each, names_in(item.count), lost) for each in found] if lost else found
            found.append(replace(part, commands=kept))
        else:
            found.append(replace(part, cases=[settled(inner, changed, commands) for inner in part.cases]))
    return found


def _recounted(part: Part, counts: set[str], lost: int) -> Part:
    if not isinstance(item := part.item, Lines) or item.count is not None:
        return part
    values = [
        [each[0] - lost] if isinstance(field, Column) and field.name in counts else each
        for field, each in zip(item.fields, part.rows[0].values, strict=True)
    ]
    return replace(part, rows=[Row(values, part.rows[0].names)])
