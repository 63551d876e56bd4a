"""Read an input by the layout of a format alone. Whether its values are allowed is for `legality.py`."""

from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.own.format.arithmetic import Names
from gridcoach.own.format.choices import NUMBER
from gridcoach.own.format.commands.ledger import Ledger
from gridcoach.own.format.commands.model import Commands
from gridcoach.own.format.commands.reading import read_commands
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


def read(block: Block, text: str) -> Case:
    """Blank lines and the amount of space between words do not matter."""
    numbered = enumerate(map(str.split, text.split("\n")), 1)
    reader = Reader([(number, words) for number, words in numbered if words], len(text))
    case = reader.case(block, {})
    reader.end(block)
    return case


class Reader:
    """`lines` holds the number and the words of each line that has any, and `at` is the next of them."""

    def __init__(self, lines: list[tuple[int, list[str]]], length: int) -> None:
        self.lines, self.at = lines, 0
        self._last_line = lines[-1][0] if lines else 1
        # Lines of no values take up no text, so only this ends a huge count of them.
        self._steps_left = 10 * (length + 10)

    def end(self, block: Block) -> None:
        for line, words in self.lines[self.at : self.at + 1]:
            message = _("Expected the input to end here, but found more: {found}.")
            raise BreachError(message.format(found=quoted(" ".join(words))), block[-1].line, line)

    def case(self, block: Block, names: Names) -> Case:
        case, ledger = Case(), Ledger()
        for item in block:
            part = Part(item, names)
            with working_out(item.line):
                count = amount(item.count, names, item.line)
                if isinstance(item, Commands):
                    self._commands(item, part, count, ledger)
                elif isinstance(item, Lines) and item.is_unwritten:
                    part.rows = [self._unwritten(item, names, len(self.lines) - self.at)]
                elif case and isinstance(counter := case[-1].item, Lines) and counter.is_unwritten:
                    self._fill(item, part, count, may_end=True)
                    case[-1].rows = [self._unwritten(counter, names, len(part.rows or part.cases))]
                else:
                    self._fill(item, part, count)
            case.append(part)
            names = part.names_after
        return case

    def _fill(self, item: Lines | Repeat, part: Part, count: int, may_end: bool = False) -> None:
        for _turn in range(count):
            if may_end and self.at == len(self.lines):
                return
            self._steps_left -= 1
            if self._steps_left < 0:
                raise self._ends_too_soon(item.line)
            if isinstance(item, Lines):
                part.rows.append(self._row(item, part.names))
            else:
                part.cases.append(self.case(item.block, part.names))

    def _commands(self, item: Commands, part: Part, count: int, ledger: Ledger) -> None:
        if self.at + count > len(self.lines):
            raise self._ends_too_soon(item.line)
        read_commands(item, part, self.lines[self.at : self.at + count], ledger)
        self.at += count

    def _unwritten(self, item: Lines, names: Names, count: int) -> Row:
        column = item.fields[0]
        assert isinstance(column, Column)
        return Row([[count]], {**names, column.name: count}, self._last_line)

    def _row(self, item: Lines, names: Names) -> Row:
        line, words = self.lines[self.at] if self.at < len(self.lines) else (self._last_line, [])
        values, used = [], 0
        for field in item.fields:
            if isinstance(field, Piece):
                length = 4 if field.is_box else 2
            else:
                length = amount(field.length, names, item.line)
            count = min(1, length) if isinstance(field, Column) and field.is_joined else length
            if count and not words:
                raise self._ends_too_soon(item.line)
            if used + count > len(words):
                raise _miscounted(_("The line is too short: {found}."), words, item, line)
            values.append(_values(field, words[used : used + count], length, item, line))
            used += count
            if isinstance(field, Column) and field.name:
                names = {**names, field.name: values[-1][0]}
        if used:
            if used < len(words):
                raise _miscounted(_("The line goes on too long, with {found}."), words[used:], item, line)
            self.at += 1
        return Row(values, names, line)

    def _ends_too_soon(self, format_line: int) -> BreachError:
        return BreachError(_("The input ends too soon."), format_line, self._last_line)


def _values(field: Column | Piece, words: list[str], length: int, item: Lines, line: int) -> list[int]:
    if isinstance(field, Column) and field.values.letters:
        if len(letters := "".join(words)) == length:
            return list(map(ord, letters))
        message = _("Expected characters, {count} in all, but found {found}.")
        raise BreachError(message.format(count=length, found=quoted(" ".join(words))), item.line, line)
    for word in words:
        if not NUMBER.fullmatch(word):
            message = _("Expected a whole number, but found {found}.")
            raise BreachError(message.format(found=quoted(word)), item.line, line)
    return list(map(int, words))


def _miscounted(message: str, words: list[str], item: Lines, line: int) -> BreachError:
    return BreachError(message.format(found=quoted(" ".join(words))), item.line, line)
