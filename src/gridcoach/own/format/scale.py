"""How large an input may be, and which of a format's numbers decide that."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gridcoach.own.format.arithmetic import Expression, Names, evaluate, names_in
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.commands.model import Commands, Group
from gridcoach.own.format.legality import MOST_VALUES, empty_range
from gridcoach.own.format.model import Block, Column, Lines, Piece, Repeat, amount
from gridcoach.own.format.shapes import Shape

Role = Literal["side", "count", "orders", "cases"]
Measures = dict[str, list[tuple[Role, Expression]]]
"""For each name, the sizes that depend on it."""

_PIECE_BYTES, _EARLIER_BYTES = 16, 20


@dataclass(frozen=True)
class Scale:
    """How large an input may be, where the format allows that. Any two lowest sizes are always allowed."""

    side: int
    count: int
    cases: int
    number: int
    """How far a named number that measures nothing, such as a count of rounds, goes from its plainest."""
    named: Literal["lowest", "any", "highest"] = "any"
    shape: Shape | None = None
    """Without one, each column draws from some favourite values."""
    alone: str = ""
    """With it, every other size is at its lowest."""
    share: float = 1
    """Of the most things that it allows, for a format whose pieces cannot fill their grid."""
    room: int = MOST_VALUES
    needed_line: int = 0
    """That of a command which must stand at least once."""

    @property
    def orders(self) -> int:
        """Lines that put nothing on a grid are often a game's turns, and some things take many to happen."""
        return 3 * self.count


def measures(block: Block) -> Measures:
    found: Measures = defaultdict(list)
    for role, expression in _sizes(block):
        for name in names_in(expression):
            found[name].append((role, expression))
    return dict(found)


def _sizes(block: Block) -> Iterator[tuple[Role, Expression]]:
    for item in block:
        if isinstance(item, Repeat):
            yield "cases", item.count
            yield from _sizes(item.block)
            continue
        if isinstance(item, Commands):
            yield "orders", item.count
            yield from (("count", size) for layout in item.layouts for size in _sizes_in(layout.body))
            continue
        role: Role = "side" if item.is_grid else "count"
        takes_room = item.is_grid or any(isinstance(field, Piece) for field in item.fields)
        yield role if takes_room else "orders", item.count or 0
        yield from (("count", tally.fewest) for tally in item.tallies)
        for field in item.fields:
            if isinstance(field, Piece):
                yield from (("side", side) for side in field.area or ())
                continue
            yield role, field.length or 0
            # A number that bounds others is a number of things, such as colours, and few make them meet.
            yield from (("count", name) for _low, high in field.values.spans for name in names_in(high))


def _sizes_in(group: Group) -> Iterator[Expression]:
    yield group.count
    for field in group.fields:
        yield from _sizes_in(field) if isinstance(field, Group) else field.names


def positions_of(name: str, choices: Choices, names: Names, scale: Scale, sizes: Measures) -> range:
    """Those of its choices that a named number may take at this scale."""
    if name not in sizes:
        return choices.near_plainest(scale.number)

    def is_too_large(position: int) -> bool:
        """A size that waits for a later name is taken to be this number."""
        known = {**names, name: choices[position]}
        try:
            return any(
                evaluate(size if names_in(size) <= known.keys() else name, known) > getattr(scale, role)
                for role, size in sizes[name]
            )
        except ArithmeticError:
            return True

    allowed = bisect_right(range(choices.count), False, key=is_too_large)
    if scale.share < 1 and all(role in ("count", "orders") for role, _size in sizes[name]):
        allowed = int(allowed * scale.share)
    return range(1 if scale.alone not in ("", name) else min(choices.count, max(2, allowed)))


def most_bytes(block: Block, names: Names, scale: Scale, sizes: Measures) -> int:
    """Of an input whose named numbers are the highest that the scale allows. Nothing is drawn."""
    total = 0
    for item in block:
        if isinstance(item, Commands):
            size, names = _bytes_of_commands(item, names, scale, sizes)
            total += size
            continue
        count, inner, line = amount(item.count, names, item.line), names, 1
        for field in item.fields if isinstance(item, Lines) and count else ():
            if isinstance(field, Piece):
                line += _PIECE_BYTES * (1 + field.is_box)
                continue
            if not (choices := field.values.given(inner)).count:
                raise empty_range(item.line)
            line += amount(field.length, inner, item.line) * _widest(field, choices)
            if name := field.name:
                inner = {**inner, name: choices[positions_of(name, choices, inner, scale, sizes)[-1]]}
        total += count * (most_bytes(item.block, names, scale, sizes) if isinstance(item, Repeat) else line)
        names = inner if item.count is None else names
    return total


def _bytes_of_commands(item: Commands, names: Names, scale: Scale, sizes: Measures) -> tuple[int, Names]:
    """With the names that hold after them."""

    def of(group: Group, known: Names) -> tuple[int, Names]:
        total = 0
        for field in group.fields:
            if isinstance(field, Group):
                total += amount(field.count, known, item.line) * of(field, known)[0]
                continue
            widths = [source.widest(known) for source in field.sources]
            total += 1 + max([*widths, *(_EARLIER_BYTES for _each in field.earlier)])
            if name := field.name:
                if not (choices := field.sources[0].choices(known)).count:
                    raise empty_range(item.line)
                known = {**known, name: choices[positions_of(name, choices, known, scale, sizes)[-1]]}
        return total, known

    count, total = amount(item.count, names, item.line), 0
    for layout in item.placed("first"):
        total, names = of(layout.body, names)
    others = [
        (of(each.body, names)[0], 1 if each.place else evaluate(each.most, names))
        for each in item.layouts
        if each.place != "first"
    ]
    for width, most in sorted(others, reverse=True):
        total, count = total + width * min(count, most), count - min(count, most)
    return total, names


def _widest(column: Column, choices: Choices) -> int:
    """The bytes of a value, with the space after it."""
    if choices.letters:
        return max(len(chr(span[-1]).encode()) for span in choices.spans) + (not column.is_joined)
    return max(len(str(choices[at])) for at in (0, choices.count - 1)) + 1
