"""The ways in which the lines of a sample may fall into blocks, the likeliest first."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count

from gridcoach.core.commands import are_coded, look_like_commands
from gridcoach.own.format.choices import NUMBER

Line = list[str]

_MOST_STEPS, _MOST_BLOCKS, _LONGEST_HEADER, _LINES_SEEN = 1000, 24, 7, 200
_SQUARE = "{0}*{0}"
_FORMS: dict[str, tuple[int, Callable[[int], int]]] = {
    "{}": (0, lambda n: n),
    _SQUARE: (2, lambda n: n * n),
    "2^{}": (2, lambda n: 2 ** max(0, min(n, 30))),
    "2*{}": (3, lambda n: 2 * n),
    "{}-1": (4, lambda n: n - 1),
    "{}+1": (4, lambda n: n + 1),
}
"""The ways in which a size may depend on a number, each with its cost. What is rare costs more."""
# Fewer lines than this, with no count, are as likely anything else as a list.
_FEWEST_UNCOUNTED = 3
HEADER_COST, _CONSTANT_COST, _RAGGED_COST = 3, 7, 8


@dataclass(frozen=True)
class Size:
    """A constant, or a form of one of the numbers in the headers so far."""

    constant: int = 0
    number: int | None = None
    form: str = "{}"

    def given(self, numbers: Sequence[int]) -> int:
        if self.number is None:
            return self.constant
        return _FORMS[self.form][1](numbers[self.number])

    @property
    def is_steep(self) -> bool:
        return self.form in (_SQUARE, "2^{}")


@dataclass(frozen=True)
class Shape:
    """A header is one line of numbers that may measure what follows. Joined characters count as values."""

    kind: str
    """header, grid, run, rows, commands, or worded: a table with words, or with lines of several lengths."""
    height: Size
    width: Size
    is_joined: bool = False

    @property
    def is_ragged(self) -> bool:
        return self.kind in ("commands", "worded")


REST = Size(-1)
"""All the lines up to the end of the input."""
Layout = tuple[Shape, ...]


@dataclass(frozen=True)
class Cut:
    """The lines of one case, as a layout divides them."""

    numbers: list[int]
    blocks: list[list[Line]]
    end: int


def cut(layout: Layout, lines: Sequence[Line], start: int) -> Cut | None:
    numbers: list[int] = []
    blocks = []
    for shape in layout:
        height = len(lines) - start if shape.height == REST else shape.height.given(numbers)
        width = shape.width.given(numbers)
        block = list(lines[start : start + max(0, height)])
        if shape.is_joined:
            block = [list(line[0]) if len(line) == 1 else [] for line in block]
        if len(block) != height or (not shape.is_ragged and any(len(line) != width for line in block)):
            return None
        if shape.kind == "header":
            if not _is_numeric(block[0]):
                return None
            numbers += map(int, block[0])
        blocks.append(block)
        start += height
    return Cut(numbers, blocks, start)


def layouts(lines: Sequence[Line]) -> Iterator[tuple[int, Layout, int]]:
    """Each with its cost, and the number of lines that it explains."""
    order = count()
    queue: list[tuple[int, int, Layout, list[int], int]] = [(0, next(order), (), [], 0)]
    runs = _runs(lines)
    ragged = cache(lambda at, height: _ragged_kind(lines[at : at + min(height, _LINES_SEEN)]))
    for _step in range(_MOST_STEPS):
        if not queue:
            return
        cost, _order, layout, numbers, at = heapq.heappop(queue)
        if layout:
            yield cost, layout, at
        if at < len(lines) and len(layout) < _MOST_BLOCKS:
            plain = _next_shapes(layout, numbers, lines[at], runs[at])
            for price, shape in chain(plain, _ragged_shapes(numbers, len(lines) - at, partial(ragged, at))):
                more = [*numbers, *map(int, lines[at])] if shape.kind == "header" else numbers
                end = len(lines) if shape.height == REST else at + shape.height.given(numbers)
                heapq.heappush(queue, (cost + price, next(order), (*layout, shape), more, end))


def _ragged_shapes(
    numbers: list[int], left: int, kind_of: Callable[[int], tuple[int, str] | None]
) -> Iterator[tuple[int, Shape]]:
    """`left` lines are left, and `kind_of` gives the cost and the kind of so many."""
    sizes = [Size(number=at, form=form) for form in ("{}", "{}-1") for at in range(len(numbers))]
    for size in (*sizes, Size(1), REST):
        height = left if size == REST else size.given(numbers)
        if (_FEWEST_UNCOUNTED if size == REST else 1) <= height <= left and (found := kind_of(height)):
            cost = _CONSTANT_COST if size.number is None else _FORMS[size.form][0]
            yield found[0] + cost, Shape(found[1], size, Size())


def _ragged_kind(lines: Sequence[Line]) -> tuple[int, str] | None:
    if look_like_commands(lines):
        return 1 if are_coded(lines) else _RAGGED_COST, "commands"
    has_words = all(any(len(word) > 1 and not NUMBER.fullmatch(word) for word in line) for line in lines[:1])
    is_a_grid = all(len(line) == 1 and len(line[0]) == len(lines[0][0]) for line in lines)
    widths = set(map(len, lines))
    has_own_counts = len(widths) > 1 and all(str(len(line) - 1) == line[0] for line in lines)
    return (
        (_RAGGED_COST, "worded")
        if has_own_counts or (has_words and len(widths) == 1 and not is_a_grid)
        else None
    )


def _runs(lines: Sequence[Line]) -> list[int]:
    """For each line, how many from it on have as many words, or one long word of the same length."""
    kinds = [(len(line), len(line[0]) * (len(line) == 1 and len(line[0]) > 5)) for line in lines]
    runs = [1] * len(lines)
    for at in reversed(range(len(lines) - 1)):
        runs[at] += runs[at + 1] if kinds[at] == kinds[at + 1] else 0
    return runs


def _is_numeric(line: Line) -> bool:
    return all(NUMBER.fullmatch(word) and str(int(word)) == word for word in line)


def _next_shapes(layout: Layout, numbers: list[int], line: Line, run: int) -> Iterator[tuple[int, Shape]]:
    used = [size.number for shape in layout for size in (shape.height, shape.width)]
    last_used = max((number for number in used if number is not None), default=-1)
    grids = [(shape.height, shape.width) for shape in layout if shape.kind == "grid"]
    sizes = [Size(number=at, form=form) for form in _FORMS for at in range(len(numbers))]

    def cost(size: Size) -> int:
        """Numbers measure blocks in their own order, and each usually just one."""
        if size.number is None:
            return _CONSTANT_COST
        return _FORMS[size.form][0] + 3 * (size.number <= last_used)

    def table_cost(height: Size) -> int:
        """The first of several numbers is the board's size, even where no grid is drawn."""
        return 2 + cost(height) + width // 3 + 2 * (width == 1) + 2 * (height.number == 0 < len(numbers) - 1)

    def skipping_cost(height: Size, across: Size) -> int:
        skips_the_first = bool(height.number and across.number) and 0 not in used
        return 6 * skips_the_first + (height.form == _SQUARE)

    heights = [size for size in (*sizes, Size(run)) if 1 <= size.given(numbers) <= run]
    for is_joined in (False, True) if len(line) == 1 and len(line[0]) > 1 else (False,):
        width = len(line[0]) if is_joined else len(line)
        if not is_joined and not all(len(word) == 1 or _is_numeric([word]) for word in line):
            continue
        widths = [size for size in sizes if size.given(numbers) == width]
        if not is_joined and width <= _LONGEST_HEADER and _is_numeric(line):
            yield HEADER_COST + 3 * (bool(layout) and width > 3), Shape("header", Size(1), Size(width))
        for across in (*widths, Size(width)):
            yield 2 + cost(across) + 2 * (width == 2), Shape("run", Size(1), across, is_joined)
        for height in heights:
            if not is_joined:
                yield table_cost(height), Shape("rows", height, Size(width))
            for across in (*widths, Size(width)):
                if (height, across) in grids:
                    yield 4, Shape("grid", height, across, is_joined)
                elif (extra := _grid_cost(height, across, width, is_joined, bool(grids))) is not None:
                    # A square sample does not show that the next number measures nothing.
                    extra += 3 * (height == across and _is_followed_by_its_twin(height, numbers))
                    yield (
                        cost(height) + extra + skipping_cost(height, across),
                        Shape("grid", height, across, is_joined),
                    )


def _is_followed_by_its_twin(size: Size, numbers: list[int]) -> bool:
    return (
        size.number is not None
        and size.form == "{}"
        and numbers[size.number + 1 :][:1] == [size.given(numbers)]
    )


def _grid_cost(height: Size, across: Size, width: int, is_joined: bool, is_second: bool) -> int | None:
    """A table of pieces may be as wide as some number by chance, so a grid's sides must belong together."""
    if width < 2 or (is_second and not is_joined):
        return None
    if height == across:
        return 0 if width > 2 or height.number is not None else None
    if height.number is not None and across.number is not None and height.form == across.form == "{}":
        if across.number == height.number + 1:
            return 1 if width > 2 else 2
        if across.number == height.number - 1 and (is_joined or width > 5):
            return 2
    return 3 if is_joined and across.number is None else None
