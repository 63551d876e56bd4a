"""Random inputs for a format. An attempt may fail, or break a limit that spans values, and is then redone."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import accumulate, islice, product

from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import shapes
from gridcoach.own.format.arithmetic import LARGEST, Names, evaluate
from gridcoach.own.format.choices import Choices
from gridcoach.own.format.commands.drawing import CommandDrawing
from gridcoach.own.format.commands.ledger import Ledger
from gridcoach.own.format.commands.model import Commands
from gridcoach.own.format.commands.values import Taste
from gridcoach.own.format.legality import MOST_VALUES, Ground, empty_range, tallies_hold
from gridcoach.own.format.model import (
    Block,
    BreachError,
    Case,
    Column,
    Lines,
    Part,
    Piece,
    Repeat,
    Row,
    amount,
    working_out,
)
from gridcoach.own.format.scale import Measures, Scale, positions_of

Tables = dict[tuple[object, ...], list[Row]]
"""Long tables that were drawn before, by their line of the format and the numbers above it."""

_TRIES, _LONG_TABLE = 30, 1000
_LONGEST_BOX = 3
# How far a column's values go from the plainest. A strength or a timer runs out only if it is very low.
_REACHES = (2, 4, 4, 10, 10, 30, 100, LARGEST, LARGEST)


class Drawing:
    """One attempt. `work` counts its steps, by which a hopeless format is given up soon.

    `style` chooses the named numbers and how common each value is, and `random` all the rest.
    """

    def __init__(
        self,
        random: SeededRandom,
        style: SeededRandom,
        scale: Scale,
        sizes: Measures,
        tables: Tables | None = None,
    ) -> None:
        self._tables = {} if tables is None else tables
        self._random, self._style, self._scale, self._sizes = random, style, scale, sizes
        self._palettes: dict[tuple[Column, Choices], Callable[[], int]] = {}
        self._values = self.work = 0
        self._next_cell = random.below(MOST_VALUES)
        self._is_retrying = self._is_crowded = False
        self._used: set[int] = set()

    def case(self, block: Block, names: Names) -> Case:
        case, ledger = Case(), Ledger()
        for item in block:
            part = Part(item, names)
            with working_out(item.line):
                count = amount(item.count, names, item.line)
                self._make_room(count, item.line, keeps=False)
                if isinstance(item, Repeat):
                    self._make_room(count, item.line)
                    part.cases = [self.case(item.block, names) for _case in range(count)]
                elif isinstance(item, Commands):
                    CommandDrawing(item, self._taste(item), ledger).fill(part, count)
                else:
                    self._fill(item, part, count)
            case.append(part)
            names = part.names_after
        self._place_pieces(Ground(case))
        return case

    def _taste(self, item: Commands) -> Taste:
        def size(name: str, choices: Choices, names: Names, may_give_way: bool) -> int | None:
            self._is_retrying = may_give_way
            found = self._for_name(name, choices, names, may_give_way)() if name in self._sizes else None
            self._is_retrying = False
            return found

        def make_room(count: int) -> None:
            self._make_room(count, item.line)
            self._spend(count, item.line)

        self._is_retrying = False
        palette = partial(self._new_palette, is_long=False)
        return Taste(self._random, self._style, self._scale, palette, size, make_room)

    def _place_pieces(self, ground: Ground) -> None:
        pieces = list(ground.pieces())
        # One slow placing serves for every shape, which gives way under the pieces.
        is_shared = self._scale.shape and len(pieces) > _LONG_TABLE
        key = (pieces[0][0], len(pieces), *ground.names.items()) if is_shared else ()
        if known := self._tables.get(key):
            for (_item, row, index, piece), earlier in zip(pieces, known, strict=True):
                row.values[index] = earlier.values[index]
                _make_way(ground, piece, row.values[index])
            return
        for item, row, index, piece in pieces:
            with working_out(item.line):
                row.values[index] = self._place(ground, item, row, piece)
                ground.occupy(item, row, piece, row.values[index])
        if key:
            self._tables[key] = [row for _item, row, _index, _piece in pieces]

    def _make_room(self, count: int, line: int, keeps: bool = True) -> None:
        if self._values + count > (room := self._scale.room):
            raise BreachError(_("The input would hold more than {limit} values.").format(limit=room), line)
        self._values += count * keeps

    def _spend(self, steps: int, line: int) -> None:
        self.work += steps
        if self.work > 3 * max(MOST_VALUES, self._values):
            raise BreachError(_("Too few values fit to find one."), line)

    def _fill(self, item: Lines, part: Part, count: int) -> None:
        if self._scale.shape and item.has_free_columns and count:
            columns = [self._column(item, field, part.names, count) for field in item.fields]
            part.rows = [Row(list(values), part.names) for values in zip(*columns, strict=True)]
        elif self._scale.shape in shapes.UNIFORM and count > _LONG_TABLE and item.may_repeat_a_line:
            self._fill_line_by_line(item, part, 1)
            self._make_room((count - 1) * sum(map(len, part.rows[0].values)), item.line)
            part.rows *= count
        elif self._scale.shape and count > _LONG_TABLE and item.is_self_contained:
            # Columns that depend on each other leave no room for an order, so one slow drawing serves all.
            if (key := (item, *part.names.items())) not in self._tables:
                self._fill_by_sifting(item, part, count)
                self._fill_line_by_line(item, part, count - len(part.rows))
                self._tables[key] = part.rows
            part.rows = self._tables[key]
        else:
            self._fill_line_by_line(item, part, count)
        for at, field in enumerate(item.fields):
            if isinstance(field, Column) and field.sorted:
                _sort(part.rows, at, field)
        if item.fixed or item.tallies:
            self._mend(item, part)

    def _column(self, item: Lines, field: Column | Piece, names: Names, count: int) -> list[list[int]]:
        """Its values for each line, in the scale's shape."""
        length = 0 if isinstance(field, Piece) else amount(field.length, names, item.line)
        self._make_room(total := count * max(1, length), item.line)
        if isinstance(field, Piece) or not length:
            return [[] for _line in range(count)]
        shape, choices = self._shape_of(item, field), field.values.given(names)
        assert shape
        if not choices.count:
            raise empty_range(item.line)
        if field.distinct or field.is_new:
            used = self._used if field.is_new else set()
            offered = shapes.distinct(shape, choices, min(choices.count, total + len(used)), self._random)
            if len(values := [value for value in offered if value not in used][:total]) < total:
                raise BreachError(_("There are too few values for all of them to differ."), item.line)
            used.update(values)
        else:
            values = shape(choices, total, self._random)
        return [values[start : start + length] for start in range(0, total, length)]

    def _shape_of(self, item: Lines, column: Column) -> shapes.Shape | None:
        """In a table, one far source becomes the widest span: the first column lowest, the rest highest."""
        if (shape := self._scale.shape) not in shapes.OF_CELLS or column.length is not None:
            return shape
        return (
            shapes.highest if shape is shapes.far_highest and column is not item.fields[0] else shapes.lowest
        )

    def _fill_by_sifting(self, item: Lines, part: Part, count: int) -> None:
        """Whole columns are drawn at once, and the lines that meet the conditions are kept, while some do."""
        columns = [field for field in item.fields if isinstance(field, Column)]
        is_simple = all(column.length is None and column.name not in self._sizes for column in columns)
        if not (is_simple and item.has_free_ranges and item.may_repeat_a_line) or item.all_differ:
            return
        choices, names = (
            [column.values.given(part.names) for column in columns],
            [each.name for each in columns],
        )
        while len(part.rows) < count and all(each.count for each in choices):
            wanted = count - len(part.rows)
            drawn = zip(
                *(shapes.scattered(each, wanted + _LONG_TABLE, self._random) for each in choices), strict=True
            )
            named = (
                (line, {**part.names, **{k: v for k, v in zip(names, line, strict=True) if k}})
                for line in drawn
            )
            rows = [
                Row([[value] for value in line], known)
                for line, known in named
                if all(condition.holds(known) for condition in item.conditions)
            ]
            if len(rows) * _TRIES < wanted:
                break
            part.rows += rows[:wanted]
        self._make_room(len(part.rows) * len(columns), item.line)

    def _fill_line_by_line(self, item: Lines, part: Part, count: int) -> None:
        taken: defaultdict[Column, set[int]] = defaultdict(set)
        for done in range(count):
            before = self._values
            for attempt in range(_TRIES):
                self._values, self._is_retrying = before, attempt > 0
                row = self._row(item, part.names, taken)
                if all(condition.holds(row.names) for condition in item.conditions):
                    break
                if not (self._scale.shape and self._is_retrying):
                    self._palettes.clear()
            else:
                raise BreachError(_('What follows "where" does not hold.'), item.line)
            if item.count is None and item.conditions and self._scale.named == "highest":
                self._raise(item, row)
            if item.is_grid and not done:
                self._make_room((count - 1) * len(row.values[0]), item.line, keeps=False)
            part.rows.append(row)
            for field, values in zip(item.fields, row.values, strict=True):
                if isinstance(field, Column) and field.distinct:
                    taken[field].update(values)

    def _row(self, item: Lines, names: Names, taken: dict[Column, set[int]]) -> Row:
        row: list[list[int]] = []
        on_line: set[int] = set()
        for field in item.fields:
            length = 2 if isinstance(field, Piece) else amount(field.length, names, item.line)
            self._make_room(max(1, length), item.line)
            self._spend(max(1, length), item.line)
            row.append(values := [])
            if isinstance(field, Piece) or not length:
                continue
            if not (choices := field.values.given(names)).count:
                raise empty_range(item.line)
            if field.name and (item.count is None or field.name in self._sizes):
                draw = self._for_name(field.name, choices, names, field.name in item.compared)
            elif (shape := self._shape_of(item, field)) in (
                shapes.lowest,
                shapes.highest,
            ) and not self._is_retrying:
                draw = partial(choices.__getitem__, 0 if shape is shapes.lowest else choices.count - 1)
            else:
                draw = self._palette(field, choices)
            if field.distinct or field.is_new or item.all_differ:
                on_line = on_line if item.all_differ else set()
                used = self._used if field.is_new else set()
                for _value in range(length):
                    values.append(self._unused(draw(), choices, [on_line, taken[field], used], item.line))
                    on_line.add(values[-1])
                    used.add(values[-1])
            else:
                values += [draw() for _value in range(length)]
            if field.name:
                names = {**names, field.name: values[0]}
        return Row(row, names)

    def _for_name(self, name: str, choices: Choices, names: Names, may_give_way: bool) -> Callable[[], int]:
        scale = self._scale
        positions = positions_of(name, choices, names, scale, self._sizes)
        if scale.named != "any" and not (may_give_way and self._is_retrying and self._random.chance(0.5)):
            return lambda: choices[positions[0 if scale.named == "lowest" else -1]]
        return lambda: choices[self._style.pick(positions)]

    def _raise(self, item: Lines, row: Row) -> None:
        """After chance has met a line's conditions, its numbers go as high as those allow."""
        columns = [(at, field) for at, field in enumerate(item.fields) if isinstance(field, Column)]
        # One that holds another down may rise only after it.
        for at, column in columns * 2:
            if (name := column.name) in item.compared:
                choices = column.values.given(row.names)
                higher = positions_of(name, choices, row.names, self._scale, self._sizes)
                higher = range(choices.position(row.names[name]) + 1, higher.stop)
                if steps := bisect_left(higher, True, key=partial(_breaks, item, row.names, name, choices)):
                    row.values[at] = [choices[higher[steps - 1]]]
                    row.names = {**row.names, name: row.values[at][0]}

    def _palette(self, column: Column, choices: Choices) -> Callable[[], int]:
        if (column, choices) not in self._palettes:
            self._palettes[column, choices] = self._new_palette(choices, column.length is not None)
        return self._palettes[column, choices]

    def _new_palette(self, choices: Choices, is_long: bool) -> Callable[[], int]:
        """Even or skewed, and mostly over few values, since those make ties."""
        random, style = self._random, self._style
        if (shape := self._scale.shape) in (shapes.lowest, shapes.highest) and not self._is_retrying:
            return lambda: choices[0 if shape is shapes.lowest else choices.count - 1]
        if shape:
            return partial(shapes.any_of, shapes.all_of(choices), choices.count, random.fraction)
        positions = choices.near_plainest(style.pick(_REACHES))
        spread = style.pick(("even", "even", "skewed", "few") + ("even",) * 2 * (not is_long))
        if spread == "even":
            favourites = []
        elif spread == "few":
            favourites = [style.pick(positions) for _value in range(style.between(2, 4))]
        else:
            step = math.ceil(len(positions) / 10)
            favourites = [*positions[::step], choices.count - 1]
        values = [choices[position] for position in favourites]
        weights = list(accumulate(style.fraction() ** 2 + 0.02 for _value in values))
        # Most grids have a value for an empty cell, and games need room.
        blank = choices[choices.plainest]
        blank_share = (
            style.pick((0, 0, 0.2, 0.4, 0.6, 0.8)) if is_long and (choices.letters or not blank) else 0
        )

        def draw() -> int:
            if blank_share and random.chance(blank_share):
                return blank
            if not values:
                return choices[random.pick(positions)]
            return values[bisect_right(weights, random.fraction() * weights[-1], hi=len(values) - 1)]

        return draw

    def _unused(self, value: int, choices: Choices, taken: list[set[int]], line: int) -> int:
        """The value, or else one that is not taken."""
        most = sum(map(len, taken))
        start = self._random.pick(choices.near_plainest(2 * most + 1))
        for step in range(most + 2):
            if not any(value in values for values in taken):
                self._spend(step, line)
                return value
            value = choices[(start + step) % choices.count]
        raise BreachError(_("There are too few values for all of them to differ."), line)

    def _mend(self, item: Lines, part: Part) -> None:
        """Change as few cells as the lines about the grid ask for, and none that an earlier one needs."""
        column, cells, names = item.fields[0], part.cells, part.names_after
        assert isinstance(column, Column)
        if not part.rows:
            return
        allowed, settled = column.values.given(part.rows[0].names), set()
        for fixed in item.fixed:
            choices = _shared(allowed, fixed.values.given(names), fixed.line)
            for r, c in fixed.region.places(len(cells), len(cells[0]), names):
                cells[r][c] = cells[r][c] if cells[r][c] in choices else self._palette(column, choices)()
                settled.add((r, c))
        if not item.tallies or (self._scale.shape and tallies_hold(item, part)):
            return
        places = list(product(range(len(cells)), range(len(cells[0]))))
        if self._scale.shape in (None, shapes.scattered):
            places = self._random.shuffled(places)
        else:
            # What must be there goes to opposite corners.
            places = [*places[-1:], *places[:-1]]
        for tally in item.tallies:
            self._spend(len(places) // 10, tally.line)
            counted = tally.values.given(names)
            fewest, most = evaluate(tally.fewest, names), evaluate(tally.most, names)
            if settled:
                places.sort(key=lambda place: place not in settled)
            kinds = set(filter(counted.__contains__, set[int]().union(*cells)))
            hits = [(r, c) for r, c in places if cells[r][c] in kinds]
            if len(hits) < fewest:
                draw = self._palette(column, _shared(allowed, counted, tally.line))
                free = ((r, c) for r, c in places if cells[r][c] not in kinds and (r, c) not in settled)
                for r, c in islice(free, fewest - len(hits)):
                    cells[r][c] = draw()
                    hits.append((r, c))
            elif len(hits) > most >= fewest and (others := allowed.without(counted)).count:
                draw = self._palette(column, others)
                for r, c in hits[self._random.between(fewest, most) :]:
                    cells[r][c] = cells[r][c] if (r, c) in settled else draw()
            settled.update(hits[:fewest])
            allowed = rest if len(hits) >= most and (rest := allowed.without(counted)).count else allowed

    def _place(self, ground: Ground, item: Lines, row: Row, piece: Piece) -> list[int]:
        random, (height, width) = self._random, piece.sides(ground.names)
        for _try in range(1 if self._is_crowded else _TRIES):
            self._spend(1, item.line)
            longest = random.pick((_LONGEST_BOX,) * 7 + (self._scale.side,)) if piece.is_box else 1
            tall, wide = (random.between(1, min(side, longest)) for side in (height, width))
            values = [
                piece.base + random.below(height - tall + 1),
                piece.base + random.below(width - wide + 1),
            ]
            values += [tall, wide] if piece.is_box else []
            if not ground.objection(item, row, piece, values):
                return values
        # The grid is crowded, so take the next free cell, and give it a value that the piece may stand on.
        area = max(0, height) * max(0, width)
        # Among thousands of pieces, the next would seldom have more luck.
        self._is_crowded = self._scale.shape is not None
        for _cell in range(area):
            self._next_cell += 1
            self._spend(1, item.line)
            values = [piece.base + index for index in divmod(self._next_cell % area, width)]
            values += [1, 1] if piece.is_box else []
            if not ground.objection(item, row, piece, values, on_too=False):
                _make_way(ground, piece, values)
                return values
        raise BreachError(_("No cell is left for a cell or box to lie on."), item.line)


def _make_way(ground: Ground, piece: Piece, values: list[int]) -> None:
    for cells, c in ground.misfits(piece, values):
        assert piece.on
        if (choices := piece.on.given(ground.names)).count:
            cells[c] = choices[choices.plainest]


def _breaks(item: Lines, names: Names, name: str, choices: Choices, position: int) -> bool:
    return not all(condition.holds({**names, name: choices[position]}) for condition in item.conditions)


def _shared(allowed: Choices, wanted: Choices, line: int) -> Choices:
    if not (shared := allowed.among(wanted)).count:
        raise BreachError(_("The grid above may hold none of these values. Add them to its own."), line)
    return shared


def _sort(rows: list[Row], at: int, column: Column) -> None:
    rising = iter(sorted(value for row in rows for value in row.values[at]))
    for row in rows:
        row.values[at] = [next(rising) for _value in row.values[at]]
        if column.name:
            row.names = {**row.names, column.name: row.values[at][0]}
