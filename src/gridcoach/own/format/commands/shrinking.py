"""Steps towards a shorter and plainer list of commands. Each gives the commands that are left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise

from gridcoach.own.format.arithmetic import Names, evaluate, names_in
from gridcoach.own.format.commands.ledger import Ledger, with_names
from gridcoach.own.format.commands.model import Command, Commands, Filled, Group, Slot
from gridcoach.own.format.commands.sources import holds
from gridcoach.own.format.cuts import Change, changes_of, cut
from gridcoach.own.format.model import Case, Column, Lines, Part, Row
from gridcoach.own.format.scale import Measures

_Place = tuple[int, Filled, int]
"""The index of a command, a list within it, and an index there."""


def beginnings(commands: Sequence[Command]) -> Iterator[list[Command]]:
    """The shortest first, since those cost least and what follows a wrong output is of no use."""
    last = [each for each in commands[-1:] if each.layout.place == "last"]
    for bits in reversed(range(1, len(commands).bit_length())):
        yield [*commands[: len(commands) >> bits], *last]


def with_gaps(commands: Sequence[Command]) -> Iterator[list[Command]]:
    """Less all, a half, a quarter and so on. The later stretches go first."""
    free = [at for at, each in enumerate(commands) if not each.layout.place]
    for length in (len(free) >> bits for bits in range(len(free).bit_length())):
        for end in range(free[-1] + 1, free[0], -length):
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
    """First the values of one kind together, which keeps their order, and then each value and each place."""
    families = defaultdict[Slot | str, dict[str, list[_Place]]](lambda: defaultdict(list))
    owners: dict[Slot | str, tuple[Slot, Names]] = {}
    for index, command in enumerate(part.commands):
        names = with_names(command.layout.body, command.filled, part.names_after)
        for slot, holder, at in command.layout.body.places(command.filled):
            is_free = not slot.only_word and not (slot.name and holder is command.filled)
            for family in slot.kinds or [slot] if is_free else ():
                families[family][holder[at]].append((index, holder, at))
                if slot.sources and slot.names <= names.keys() and (slot.kind or not slot.earlier):
                    owners.setdefault(family, (slot, names))
    for family, (slot, names) in owners.items():
        for words in _closer(slot, list(families[family]), names):
            yield _respelled(part.commands, {word: families[family][old] for old, word in words.items()})
    for family, (slot, names) in owners.items():
        for word, places in families[family].items():
            plainer = [
                new for each in slot.sources if holds(each, word, names) for new in each.plainer(word, names)
            ]
            for some in [places, *([each] for each in places)] if places[1:] and not slot.kinds else [places]:
                yield from (_respelled(part.commands, {new: some}) for new in plainer)


def _closer(slot: Slot, words: list[str], names: Names) -> Iterator[dict[str, str]]:
    """New words for old: all gaps between the numbers closed, or one narrowed with the rest moved down."""
    if not slot.is_a_number or not (choices := slot.sources[0].choices(names)).count:
        return
    numbers = (int(word) for word in words if holds(slot.sources[0], word, names))
    positions = sorted(at for at in map(choices.position, numbers) if at >= choices.plainest)

    def moved(new: Iterable[int]) -> dict[str, str]:
        return {str(choices[old]): str(choices[at]) for old, at in zip(positions, new, strict=False)}

    yield moved(count(choices.plainest))
    for below, position in pairwise([choices.plainest - 1, *positions]):
        gap = position - below - 1
        for less in (gap >> bits for bits in range(gap.bit_length())):
            yield moved(at - less * (at >= position) for at in positions)


def _respelled(commands: Sequence[Command], places: Mapping[str, Sequence[_Place]]) -> list[Command]:
    """Each of these words goes to its places."""
    words, found = (
        {(id(holder), at): word for word in places for _index, holder, at in places[word]},
        list(commands),
    )

    def copied(filled: Filled) -> Filled:
        return [
            copied(each) if isinstance(each, list) else words.get((id(filled), at), each)
            for at, each in enumerate(filled)
        ]

    for index in {index for some in places.values() for index, _holder, _at in some}:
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
    for command in cut(old.commands, evaluate(old.item.count or 0, names), change.row_start):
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
