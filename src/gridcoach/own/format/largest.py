"""The largest inputs of a format: its stated sizes, or as much of them as an input may hold."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from gridcoach.core.files import MAX_FILE_BYTES
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format.arithmetic import LARGEST
from gridcoach.own.format.commands.model import Slot
from gridcoach.own.format.drawing import Drawing, Tables
from gridcoach.own.format.legality import check
from gridcoach.own.format.model import Block, BreachError, Case, Column, all_parts, parts_of, text_of
from gridcoach.own.format.scale import Measures, Scale, most_bytes
from gridcoach.own.format.shapes import SHAPES, scattered

# Pieces may keep off some cells, so that the stated number of them does not fit.
_SHARES = (1, 0.9, 0.5, 0.1, 0.01)
_ATTEMPTS, _SMALL_BYTES = 3, 30_000
# A program that takes minutes on the largest input still takes a measurable time on a 64th of it.
_HALVINGS = 6
_STATED = Scale(LARGEST, LARGEST, LARGEST, LARGEST, "highest", room=MAX_FILE_BYTES)


@dataclass(frozen=True)
class Large:
    text: str
    scale: Scale
    short_of: dict[str, int]
    """Each size that could be larger, with its value."""
    like: str = ""
    """A small input of the same shape, if there is one."""


class Largest:
    def __init__(self, block: Block, sizes: Measures) -> None:
        self._block, self._sizes = block, sizes
        self._tables: Tables = {}
        self._legal: set[int] = set()

    def inputs(self) -> Iterator[Large]:
        """Each shape at the largest sizes, then the most cases, then each size with the others lowest."""
        repeats = {name for name, uses in self._sizes.items() if any(role == "cases" for role, _size in uses)}
        # Two cases show a shape as well as fifty.
        scales = [replace(_STATED, cases=2, shape=shape) for shape in SHAPES]
        scales += [replace(_STATED, shape=scattered)] if repeats else []
        thin = [replace(_STATED, shape=scattered, alone=name) for name in self._sizes]
        seen = set()
        for scale in [*scales, *(thin if len(thin) > 1 else ())]:
            if (large := self.drawn(scale, MAX_FILE_BYTES)) and hash(large.text) not in seen:
                seen.add(hash(large.text))
                small = self.drawn(replace(scale, side=6, count=6, cases=1, number=30), _SMALL_BYTES)
                yield replace(large, like=small.text if small else "")

    def scaled_down(self, large: Large) -> Iterator[str]:
        for bits in range(1, _HALVINGS + 1):
            if (smaller := self.drawn(large.scale, len(large.text) >> bits)) and len(smaller.text) < len(
                large.text
            ):
                yield smaller.text

    def drawn(self, scale: Scale, room: int) -> Large | None:
        """Within so many bytes. Cases are given up before sizes are."""
        fewest_cases = replace(scale, cases=0)
        if not self._fits(fewest_cases, room):
            cap = self._most(lambda cap: replace(fewest_cases, side=cap, count=cap), room)
            scale = replace(fewest_cases, side=cap, count=cap)
            if room < MAX_FILE_BYTES and not self._fits(scale, 2 * room):
                return None
        elif not self._fits(whole := scale, room):
            scale = replace(scale, cases=self._most(lambda cap: replace(whole, cases=cap), room))
        # Every shape gets the same chances, so that two which come to the same are one input.
        random = SeededRandom("largest")
        for share in _SHARES:
            for _attempt in range(_ATTEMPTS):
                with suppress(BreachError):
                    drawing = Drawing(random, random, replace(scale, share=share), self._sizes, self._tables)
                    if hash(text := text_of(case := drawing.case(self._block, {}))) not in self._legal:
                        check(case)
                        self._legal.add(hash(text))
                    return Large(text, scale, self._short_of(case)) if text.strip() else None
        return None

    def _fits(self, scale: Scale, room: int) -> bool:
        with suppress(BreachError, ArithmeticError):
            return most_bytes(self._block, {}, scale, self._sizes) <= room
        return False

    def _most(self, capped: Callable[[int], Scale], room: int) -> int:
        return max(0, bisect_left(range(room), True, key=lambda cap: not self._fits(capped(cap), room)) - 1)

    def _short_of(self, case: Case) -> dict[str, int]:
        short = {}
        for item, part in parts_of(case):
            for row in part.rows if item.count is None else ():
                for field in item.fields:
                    if isinstance(field, Column) and field.name in self._sizes.keys() - item.compared:
                        choices = field.values.given(row.names)
                        if (value := row.names[field.name]) < choices[choices.count - 1]:
                            short[field.name] = value
        for part in all_parts(case):
            for command in part.commands[:1]:
                for slot in command.layout.body.fields if command.layout.place == "first" else ():
                    if isinstance(slot, Slot) and slot.name in self._sizes:
                        choices = slot.sources[0].choices(part.names_after)
                        if (value := part.names_after[slot.name]) < choices[choices.count - 1]:
                            short[slot.name] = value
        return short
