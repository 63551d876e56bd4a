"""What held in every sample of a layout, written as a format.

To keep what held only by chance costs some variety. To drop what the statement promises makes illegal inputs.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product

from gridcoach.core.grid import Place
from gridcoach.core.i18n import N_, _
from gridcoach.own.format.choices import NUMBER
from gridcoach.own.format.commands.columns import sketches_of
from gridcoach.own.format.commands.traits import CommandTraits
from gridcoach.own.format.layouts import REST, Cut, Layout, Line, Shape, Size
from gridcoach.own.format.spelling import quoted_letters, range_of

Blocks = list[list[Line]]
"""One block of the layout, as it stands in each case."""

_NAMES = "NMKLPQRSUVW"
# Values below this are taken to be kinds of cell, and none is added between those that were seen.
_FEW_KINDS = 10
# Columns that stay within this are directions or the like, which differ only by chance.
_MOST_DIRECTIONS = 4
_TRAITS = {
    r"\b(?:odd|even)\b": N_("odd or even sides"),
    r"(?m)= [A-Z]\d*(?:,|$)": N_("two numbers that are equal"),
    r"border is": N_("a border of walls"),
    r"centre": N_("an empty centre"),
    r"exactly": N_("a value that stands once"),
    r"at least": N_("some cells above 0"),
    r" on ": N_("the cells that pieces stand on"),
    r"apart|distinct|differ": N_("values or pieces that differ"),
    r"sorted|rising": N_("values in order"),
    r"first:|last:": N_("a command that stands once"),
    r"new id": N_("ids that are new, or that came before"),
    r"!=": N_("two values that differ"),
}


class Traits:
    def __init__(self, layout: Layout, cases: list[Cut], is_for_shrinking: bool = False) -> None:
        """For shrinking, sizes may go far below those that were seen."""
        self._layout, self._cases, self._is_for_shrinking = layout, cases, is_for_shrinking
        sizes = [size for shape in layout for size in (shape.height, shape.width)]
        self._measuring = {size.number for size in sizes if size.number is not None}
        self._steep = {size.number for size in sizes if size.is_steep}
        self._grids: Blocks = []
        self._sides: tuple[Size, ...] = ()
        if grids := [at for at, shape in enumerate(layout) if shape.kind == "grid"]:
            self._grids = [case.blocks[grids[0]] for case in cases]
            self._sides = layout[grids[0]].height, layout[grids[0]].width
        elif cases[0].numbers and 0 not in self._measuring and any(shape.kind == "rows" for shape in layout):
            # Pieces on a board that is not drawn: its size comes first.
            self._sides = Size(number=0), Size(number=0)
        self._taken: list[set[Place]] = [set() for _case in cases]
        self._tables: list[Size] = []
        """The heights of the tables so far, whose lines a later column may number."""
        self._base: int | None = None

    def lines(self) -> list[str]:
        lines, first = [], 0
        for at, shape in enumerate(self._layout):
            blocks = [case.blocks[at] for case in self._cases]
            if shape.kind == "header":
                lines.append(self._header(blocks, range(first, first := first + shape.width.constant)))
            elif shape.is_ragged:
                lines += self._commands(shape, blocks, first)
            elif shape.kind == "rows":
                lines.append(f"{_size(shape.height)} lines of {self._table(shape, blocks)}")
                self._tables.append(shape.height)
            elif shape.kind == "run":
                lines.append(f"{_size(shape.width)} values of {_cell_values(shape, blocks)}")
            else:
                lines.append(
                    f"{_size(shape.height)} x {_size(shape.width)} grid of {_cell_values(shape, blocks)}"
                )
                lines += [f"  {rule}" for rule in self._grid_rules(shape, blocks)]
        return [*lines, "cells from 0"] if self._base == 0 else lines

    @staticmethod
    def kept(lines: list[str]) -> str:
        """In words, what these lines promise beyond their sizes and their ranges."""
        bare = re.sub(r'"[^"]*"', "", "\n".join(lines))
        return ", ".join(_(words) for sign, words in _TRAITS.items() if re.search(sign, bare))

    def _commands(self, shape: Shape, blocks: Blocks, numbers: int) -> list[str]:
        """So many numbers stand in the headers above. A line of no layout leaves a format that is refused."""
        others = [number for number in range(numbers) if number != shape.height.number]
        names = [{_name(number): case.numbers[number] for number in others} for case in self._cases]
        sketches = sketches_of(blocks, names, has_codes=shape.kind == "commands")
        layouts = list(CommandTraits(sketches, names, self._size_range).lines()) if sketches else []
        count = f"up to {2 * max(map(len, blocks))}" if shape.height == REST else _size(shape.height)
        if shape.kind == "commands" or not layouts:
            return [f"{count} commands", *(f"  {each}" for each in layouts)]
        return layouts if shape.height == Size(1) else [f"{count} lines of {layouts[0]}"]

    def _size_range(self, seen: list[int], is_a_count: bool) -> str:
        low, high = min(seen), max(seen)
        if is_a_count:
            return f"{min(1, low)}..{max(2 * high, high + 2)}"
        return f"{min(2, low) if self._is_for_shrinking else low}..{high + 2}"

    def _header(self, blocks: Blocks, numbers: range) -> str:
        if numbers.start and self._measuring.isdisjoint(numbers) and (cell := self._piece(blocks, 0)):
            return ", ".join([cell, *(range_of(self._seen(number)) for number in numbers[2:])])
        return ", ".join(f"{_name(number)} = {self._named(number, not numbers.start)}" for number in numbers)

    def _seen(self, number: int) -> list[int]:
        return [case.numbers[number] for case in self._cases]

    def _named(self, number: int, is_on_first_line: bool) -> str:
        seen = self._seen(number)
        low, high = min(seen), max(seen)
        if number in self._steep:
            return range_of([min(1, low), high] if self._is_for_shrinking else seen)
        if number in {size.number for size in self._sides}:
            parity = "" if len({value % 2 for value in seen}) > 1 else " odd" if low % 2 else " even"
            return self._size_range(seen, is_a_count=False) + parity
        if number in self._measuring:
            return self._size_range(seen, is_a_count=True)
        # It may be the one that measures, and its twin the one that does not.
        if twins := [twin for twin in self._measuring if twin < number and self._seen(twin) == seen]:
            return _name(max(twins))
        greatest = [max(_whole_numbers(_words([grid])), default=None) for grid in self._grids]
        return range_of(seen) if low <= 0 or not is_on_first_line or seen == greatest else f"1..{4 * high}"

    def _grid_rules(self, shape: Shape, grids: Blocks) -> Iterator[str]:
        counts, kinds = [Counter(_words([grid])) for grid in grids], set(_words(grids))
        are_letters = _are_letters(shape, grids)
        literal = _letters if are_letters else _numbers
        if len(kinds) < 2:
            return
        sides = {line[end] for grid in grids for line in grid for end in (0, -1)}
        if len(border := sides.union(_words([[grid[0], grid[-1]] for grid in grids]))) == 1 and (
            are_letters or border != {"0"}
        ):
            yield f"border is {literal(border)}"
        has_pieces = any(other.kind == "rows" and other.width.constant > 2 for other in self._layout)
        if not are_letters and not has_pieces and all(map(_has_empty_centre, grids)):
            yield "centre is 0"
        singles = [word for word in sorted(kinds) if all(count[word] == 1 for count in counts)]
        markers = [
            word for word in singles if len(kinds) <= _FEW_KINDS and (are_letters or _stands_out(word, kinds))
        ]
        yield from (f"exactly 1 of {literal([word])}" for word in markers)
        if not are_letters and min(_whole_numbers(kinds)) <= 0:
            fewest = min(
                2, *(sum(value > 0 for value in _whole_numbers(count.elements())) for count in counts)
            )
            if fewest > len(markers):
                yield f"at least {fewest} above 0"

    def _table(self, shape: Shape, blocks: Blocks) -> str:
        width, lines = shape.width.constant, [line for block in blocks for line in block]
        # Lines of two values are commands, for the pieces of an earlier table or because they repeat.
        are_commands = width == 2 and self._grids and (self._tables or not all(map(_all_differ, blocks)))
        are_numbered = (
            width % 2 and width > 1 and _is_permutation(blocks, 0) and not self._boxes(blocks, 0, 1)
        )
        starts = [] if are_commands else [1] if are_numbered else [0, 1][: 1 + (width > 2)]
        start, piece = next(((at, piece) for at in starts if (piece := self._piece(blocks, at))), (0, ""))
        fields = [self._column(shape, blocks, at) for at in range(width)]
        # Two values that stand on any kind of cell may as well be a direction and a distance.
        if piece and not (width == 2 and self._grids and " on " not in piece):
            fields[start : start + (4 if piece.startswith("box") else 2)] = [piece]
        all_differ = not piece and width > 2 and len(lines) > width and all(map(_all_differ, lines))
        return ", ".join(fields) + " where all differ" * all_differ

    def _column(self, shape: Shape, blocks: Blocks, at: int) -> str:
        words = [line[at] for block in blocks for line in block]
        if len(values := _whole_numbers(words)) < len(words):
            return _letters(set(words))
        columns = [[int(line[at]) for line in block] for block in blocks]
        is_sorted = all(column == sorted(column) for column in columns)
        for table in self._tables if at == 0 else ():
            pairs = zip(columns, self._cases, strict=True)
            if all(1 <= value <= table.given(case.numbers) for column, case in pairs for value in column):
                return f"1..{_size(table)}"
        if _is_permutation(blocks, at) and (at == 0 or len(values) > _MOST_DIRECTIONS):
            return f"1..{_size(shape.height)} distinct" + (" sorted" if is_sorted else "")
        if max(map(len, columns)) > 1 and max(values) > _MOST_DIRECTIONS and all(map(_all_differ, columns)):
            if is_sorted and at == 0 and len(values) > 2:
                return f"{range_of(values)} distinct sorted"
            if shape.width.constant > 2:
                return f"{range_of(values)} distinct"
        return range_of(values)

    def _piece(self, blocks: Blocks, at: int) -> str:
        """A cell or a box, if the columns from `at` on may be one."""
        fits = {base: cells for base in (1, 0) if (cells := self._covered(blocks, at, 2, base))}
        if self._base is not None:
            base = self._base
        elif all(len(block) == 1 for block in blocks) and 0 in fits and self._under(fits[0]) == {"0"}:
            base = 1 if 1 in fits and self._under(fits[1]) == {"0"} else 0
        else:
            base = 1
        if base not in fits:
            return ""
        self._base = base
        boxes = self._boxes(blocks, at, base)
        return " ".join(["box" if boxes else "cell", *self._piece_words(boxes or fits[base])])

    def _boxes(self, blocks: Blocks, at: int, base: int) -> list[list[Place]]:
        has_room = self._grids and any(len(line) > 4 for line in blocks[0])
        boxes = self._covered(blocks, at, 4, base) if has_room else []
        return boxes if all(map(_all_differ, boxes)) else []

    def _piece_words(self, covered: list[list[Place]]) -> Iterator[str]:
        if not self._grids:
            yield "in N x N"
            middles = [(n // 2, n // 2) if n % 2 else None for n in self._seen(0)]
            if all(middle and middle not in cells for middle, cells in zip(middles, covered, strict=True)):
                yield "not centre"
        elif len(under := self._under(covered)) < min(3, len(set(_words(self._grids)))):
            shape = next(shape for shape in self._layout if shape.kind == "grid")
            yield f"on {_letters(under) if _are_letters(shape, self._grids) else _numbers(under)}"
        if all(map(_all_differ, covered)):
            pairs = list(zip(self._taken, covered, strict=True))
            is_apart = all(taken.isdisjoint(cells) for taken, cells in pairs)
            yield "apart" if is_apart else "distinct"
            for taken, cells in pairs * is_apart:
                taken.update(cells)

    def _under(self, covered: list[list[Place]]) -> set[str]:
        return {grid[r][c] for grid, cells in zip(self._grids, covered, strict=False) for r, c in cells}

    def _covered(self, blocks: Blocks, at: int, length: int, base: int) -> list[list[Place]]:
        """For each case, the cells of the pieces in these columns. Empty if one is off the board."""
        covered: list[list[Place]] = []
        for block, case in zip(blocks, self._cases, strict=True) if self._sides else ():
            height, width = (size.given(case.numbers) for size in self._sides)
            covered.append([])
            for line in block:
                if len(values := _whole_numbers(line[at : at + length])) < length:
                    return []
                (r, c), (tall, wide) = (value - base for value in values[:2]), values[2:] or [1, 1]
                if not (0 <= r < r + tall <= height and 0 <= c < c + wide <= width):
                    return []
                covered[-1] += product(range(r, r + tall), range(c, c + wide))
        return covered


def _words(blocks: Blocks) -> list[str]:
    return [word for block in blocks for line in block for word in line]


def _whole_numbers(words: Iterable[str]) -> list[int]:
    return [int(word) for word in words if NUMBER.fullmatch(word)]


def _all_differ(items: Sequence[object]) -> bool:
    return len(set(map(repr, items))) == len(items)


def _is_permutation(blocks: Blocks, at: int) -> bool:
    columns = [sorted(_whole_numbers(line[at] for line in block)) for block in blocks]
    wanted = [list(range(1, len(block) + 1)) for block in blocks]
    return columns == wanted and max(map(len, columns)) > 2


def _has_empty_centre(grid: list[Line]) -> bool:
    middle, is_odd = divmod(len(grid), 2)
    return bool(is_odd) and len(grid) == len(grid[0]) and grid[middle][middle] == "0"


def _stands_out(word: str, kinds: set[str]) -> bool:
    """Whether a number that was seen once may be a piece, such as the start."""
    *others, greatest = sorted(_whole_numbers(kinds))
    return int(word) == greatest < _FEW_KINDS and (0 in others or greatest > max(others, default=0) + 1)


def _are_letters(shape: Shape, blocks: Blocks) -> bool:
    return shape.is_joined or not all(map(NUMBER.fullmatch, _words(blocks)))


def _cell_values(shape: Shape, blocks: Blocks) -> str:
    """The commonest character comes first, as the one for an empty cell."""
    kinds = [word for word, _count in Counter(_words(blocks)).most_common()]
    if not _are_letters(shape, blocks):
        return _numbers(kinds)
    return quoted_letters("".join(kinds)) + ("" if shape.is_joined else " spaced")


def _name(number: int) -> str:
    return _NAMES[number] if number < len(_NAMES) else f"A{number}"


def _size(size: Size) -> str:
    return str(size.constant) if size.number is None else size.form.format(_name(size.number))


def _numbers(words: Iterable[str]) -> str:
    values = sorted(map(int, words))
    if values and (len(values) > _FEW_KINDS or values[-1] >= _FEW_KINDS):
        # A single negative value is a wall or the like.
        return (
            f"{values[0]} or {range_of(values[1:])}"
            if values[1:] and values[0] < 0 <= values[1]
            else range_of(values)
        )
    runs = groupby(enumerate(values), key=lambda pair: pair[1] - pair[0])
    return " or ".join(range_of([value for _at, value in run]) for _offset, run in runs)


def _letters(words: Iterable[str]) -> str:
    return quoted_letters("".join(sorted(words)))
