"""From the text of a format to its block of lines. `docs/formats.md` describes the language."""

from collections import deque
from dataclasses import replace

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.own.format.arithmetic import LARGEST, Expression
from gridcoach.own.format.choices import Values
from gridcoach.own.format.commands.model import Commands, Layout
from gridcoach.own.format.commands.syntax import is_worded, layout_of, plain_layout, require_sources
from gridcoach.own.format.model import (
    Block,
    Column,
    Fixed,
    Lines,
    Piece,
    Region,
    Repeat,
    Tally,
)
from gridcoach.own.format.words import TALLIES, Words

MOST_CHARACTERS, _MOST_LINES = 20_000, 100
# The name of a count that the end of the input gives.
_UNWRITTEN = "lines_"


def parse(text: str) -> Block:
    if len(text) > MOST_CHARACTERS:
        raise InputError(_("Expected a format of at most {limit} characters.").format(limit=MOST_CHARACTERS))
    lines = [Words(line, number) for number, line in enumerate(text.split("\n"), 1)]
    lines = [words for words in lines if words.peek()]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES].refuse(_("Expected a format of at most {limit} lines.").format(limit=_MOST_LINES))
    bases = [_base(words) for words in lines if words.peek() == "cells"]
    block = _Parser([words for words in lines if words.peek()], bases[-1] if bases else 1).block(-1, set())
    if not block:
        raise InputError(_("The format is empty. Its first line may be: N = 2..10"), 1)
    return block


def _base(words: Words) -> int:
    words.need("cells", "from")
    if words.peek() not in ("0", "1") or words.peek(1):
        words.expected(_("just 0 or 1"))
    return int(words.next())


class _Parser:
    def __init__(self, lines: list[Words], base: int) -> None:
        self._lines, self._base = deque(lines), base

    def block(self, indent: int, known: set[str]) -> Block:
        """The lines that are indented further than this."""
        block: Block = []
        while self._lines and self._lines[0].indent > indent:
            words = self._lines.popleft()
            words.known = known
            if words.take("up", "to"):
                block += self._until_the_end(words, known, is_outermost=indent < 0)
            elif words.peek() in TALLIES or "is" in words:
                self._rule(words, block)
            else:
                block.append(self._counted(words, known) or self._item(words, known))
            words.end()
        _give_pieces_their_areas(block)
        require_sources(item for item in block if isinstance(item, Commands))
        return block

    def _until_the_end(self, words: Words, known: set[str], is_outermost: bool) -> Block:
        """A count that the input does not give, and then what it counts."""
        column = Column(Values(((1, words.sum()),)), _UNWRITTEN)
        words.put_back(_UNWRITTEN)
        words.known = known = {*known, _UNWRITTEN}
        if words.peek(1) not in ("lines", "commands", "times"):
            words.next()
            words.expected(_("lines, commands or times"))
        item = self._counted(words, known) or self._item(words, known)
        if self._lines or not is_outermost:
            words.refuse(_('What "up to" counts goes on to the end of the input, so nothing may follow it.'))
        return [Lines(words.line, None, [column], is_unwritten=True), item]

    def _counted(self, words: Words, known: set[str]) -> Repeat | Commands | None:
        """A line with others below it."""
        if words.rest()[-1:] != [":"] and words.rest()[-1:] not in (["times"], ["commands"]):
            return None
        if (count := words.sum_before("times")) is not None:
            words.take(":")
            words.end()
            if not (inner := self.block(words.indent, set(known))):
                words.refuse(_("Expected the lines that repeat below this one, indented."))
            return Repeat(words.line, count, inner)
        if (count := words.sum_before("commands")) is None:
            return None
        words.take(":")
        layouts: list[Layout] = []
        while self._lines and self._lines[0].indent > words.indent:
            layouts.append(layout := layout_of(inner_words := self._lines.popleft(), known))
            inner_words.end()
            if layout.place and layout.place in (each.place for each in layouts[:-1]):
                inner_words.refuse(_("Only one command can be {place}.").format(place=layout.place))
            if layout.place == "first" and layouts[1:]:
                inner_words.refuse(_("Write the first command above the others."))
        if not layouts:
            words.refuse(_("Expected the layouts of the commands below this line, indented."))
        return Commands(words.line, count, layouts)

    def _item(self, words: Words, known: set[str]) -> Lines | Commands:
        if is_worded(words):
            if (count := words.sum_before("lines")) is not None:
                words.need("of")
            layouts = [plain_layout(words, known, is_alone=count is None)]
            return Commands(words.line, 1 if count is None else count, layouts, is_a_list=False)
        if (height := words.sum_before("x")) is not None:
            width = words.sum()
            words.need("grid", "of")
            return Lines(words.line, height, [self._column(words, "", width)], is_grid=True)
        lasting = known
        if (count := words.sum_before("lines")) is not None:
            words.need("of")
            words.known = known = set(known)
        lines = Lines(words.line, count, [])
        while not lines.fields or words.take(",") or (words.peek(1) == "=" and words.peek().isidentifier()):
            if lines.fields and words.peek() == "where":
                break
            lines.fields.append(self._field(words, known, lasting))
        conditions = []
        joint = "where"
        while words.take(joint):
            joint = "and"
            if words.take("all", "differ"):
                lines.all_differ = True
                continue
            conditions.append(words.condition())
        lines.conditions = conditions
        return lines

    def _field(self, words: Words, known: set[str], lasting: set[str]) -> Column | Piece:
        if words.peek(1) == "=" and words.peek().isidentifier():
            name = words.new_name(known)
            column = self._column(words, name, None)
            known.update([] if column.values.letters else [name])
            return column
        if words.peek() in ("cell", "box"):
            # Pieces are placed last, by when the names of a repeated line are gone.
            words.known = lasting
            piece = self._piece(words)
            words.known = known
            return piece
        if permuted := words.permutation():
            return Column(permuted[1], length=permuted[0], distinct=True)
        if (length := words.sum_before("values")) is not None:
            words.need("of")
        return self._column(words, "", length)

    def _column(self, words: Words, name: str, length: Expression | None) -> Column:
        column = Column(words.values(), name, length)
        letters = column.values.letters
        while True:
            if words.take("distinct"):
                column = replace(column, distinct=True)
            elif words.peek(1) != "=" and words.take("new"):
                column = replace(column, is_new=True)
            elif words.take("sorted"):
                column = replace(column, sorted=True)
            elif letters and words.take("spaced"):
                column = replace(column, spaced=True)
            elif not letters and words.peek() in ("odd", "even"):
                column = replace(column, values=replace(column.values, parity=int(words.next() == "odd")))
            else:
                return column

    def _piece(self, words: Words) -> Piece:
        piece = Piece(words.next() == "box", base=self._base)
        while True:
            if words.take("in"):
                height = words.sum()
                words.need("x")
                piece = replace(piece, area=(height, words.sum()))
            elif words.take("on"):
                piece = replace(piece, on=words.values())
            elif words.take("not"):
                piece = replace(piece, avoids=(*piece.avoids, self._region(words)))
            elif words.take("apart"):
                piece = replace(piece, apart=True)
            elif words.take("distinct"):
                piece = replace(piece, distinct=True)
            else:
                return piece

    def _region(self, words: Words) -> Region:
        if words.peek() in ("centre", "border"):
            return Region(words.next())
        if not words.take("("):
            words.expected(_("centre, border, or a cell such as (1, 1)"))
        rows = words.span()
        words.need(",")
        columns = words.span()
        words.need(")")
        return Region("cells", rows, columns, self._base)

    def _rule(self, words: Words, block: Block) -> None:
        grid = block[-1] if block else None
        if not isinstance(grid, Lines) or len(grid.fields) != 1 or isinstance(grid.fields[0], Piece):
            words.refuse(_("Expected a grid just above this line, which speaks of its cells."))
        if words.peek() in TALLIES:
            fewest, most = words.bounds()
            grid.tallies.append(Tally(words.line, fewest, most, values := _counted(words)))
        else:
            region = self._region(words)
            words.need("is")
            grid.fixed.append(Fixed(words.line, region, values := words.values()))
        _require_same_kind(values, grid, words.line)


def _counted(words: Words) -> Values:
    if words.take("above"):
        return Values(((("+", words.sum(), 1), LARGEST),))
    words.need("of")
    return words.values()


def _require_same_kind(values: Values, grid: Lines, line: int) -> None:
    column = grid.fields[0]
    if isinstance(column, Column) and column.values.letters != values.letters:
        raise InputError(
            _("Write these values as the grid's are: characters in quotes, numbers without."), line
        )


def _give_pieces_their_areas(block: Block) -> None:
    """A piece lies on the grid above it, or else on the first below, or else where the last piece did."""
    grids = {at: item for at, item in enumerate(block) if isinstance(item, Lines) and item.is_grid}
    area = None
    for at, item in enumerate(block):
        grid = max((above for above in grids if above < at), default=min(grids, default=None))
        for index, piece in enumerate(item.fields if isinstance(item, Lines) else []):
            if not isinstance(piece, Piece) or not isinstance(item, Lines):
                continue
            if grid is not None and not piece.area:
                height, column = grids[grid].count, grids[grid].fields[0]
                assert isinstance(column, Column)
                _require_same_kind(piece.on or column.values, grids[grid], item.line)
                item.fields[index] = replace(piece, area=(height or 0, column.length or 0), grid=grid)
                continue
            area = piece.area or area
            if piece.on:
                raise InputError(_('The word "on" needs a grid, and does not go with "in".'), item.line)
            if not area:
                message = _("There is no grid for this cell. Give its bounds, as in: cell in N x N")
                raise InputError(message, item.line)
            item.fields[index] = replace(piece, area=area)
