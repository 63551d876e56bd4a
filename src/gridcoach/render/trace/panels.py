"""One value as lines of styled text, with what has changed in it marked. A star says what the colour says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from gridcoach.core.i18n import _
from gridcoach.core.text import printable
from gridcoach.render import palette
from gridcoach.render.text_board import BOLD, DIM, Lines
from gridcoach.trace.extents import is_uniform, shape_of
from gridcoach.trace.sight import Sight
from gridcoach.trace.values import MISSING, Members, Pairs, Value, is_sequence, written

_CHANGED = Style(color=palette.INK, bgcolor=palette.HUES[3], bold=True)
_WIDEST_TABLE = 400
_MOST_ROWS, _WIDEST_CELL, _MOST_LAYERS, _LONGEST_ROW = 52, 24, 4, 30


@dataclass(frozen=True)
class _Table:
    name: str
    rows: dict[str, dict[str, Value]]
    """By their labels, and then by those of the columns."""
    rest: str = ""
    """What is left out."""


class Panels:
    def __init__(self, sight: Sight, width: int, may_overflow: bool = False) -> None:
        self._sight, self._width = sight, width
        self._widest = _WIDEST_TABLE if may_overflow else width
        self._language = sight.recording.sites.outline.language

    def text(self, value: Value, most: int = 200) -> str:
        return printable(written(value, self._language, most))

    def of(self, name: str, value: Value, before: Value) -> list[Lines]:
        """`before` is `MISSING` where there is nothing to compare with."""
        if not (tables := list(self._tables(name, value))):
            return [[self._line(name, value, before)]]
        window = self._sight.window(value) if shape_of(value) == shape_of(before) else ()
        old = {table.name: table for table in self._tables(name, before, window, least=0)}
        old |= {name: _Table(name, {})} if before == [] else {}
        changed = [table for table in tables if table.name not in old or table.rows != old[table.name].rows]
        return [self._drawn(table, old.get(table.name)) for table in changed or tables[:1]]

    def _line(self, name: str, value: Value, before: Value) -> list[Segment]:
        room = max(20, self._width - cell_len(name) - 2)
        text, was = self.text(value, room), "" if before is MISSING else self.text(before, room)
        if isinstance(value, dict) and isinstance(before, dict) and value.keys() == before.keys():
            fields = (
                f"{key} {self.text(now)}{self._was(before[key]) if now != before[key] else ''}"
                for key, now in value.items()
            )
            text, was = printable(", ".join(fields)), ""
        ending = self._was(before) if was and cell_len(text + was) + 7 <= room else ""
        return [Segment(printable(name), BOLD), Segment(f": {text}"), Segment(ending, DIM)]

    def _was(self, value: Value) -> str:
        return " " + _("(was {value})").format(value=self.text(value))

    def _tables(
        self, name: str, value: Value, window: Sequence[range] = (), least: int = 3
    ) -> Iterator[_Table]:
        if not isinstance(value, list) or isinstance(value, Members) or not value:
            return
        if isinstance(value, Pairs):
            if any(isinstance(item, list | dict) for _key, item in value):
                yield _Table(name, {self.text(key, _WIDEST_CELL): _cells(item, None) for key, item in value})
            elif len(value) >= least:
                yield _Table(name, {"": {self.text(key, _WIDEST_CELL): item for key, item in value}})
            return
        window, shape = window or self._sight.window(value), shape_of(value)
        rows = {at: value[at] for at in window[0] if at < len(value)}
        if (
            len(shape) > 2
            and len(window) > 2
            and len(rows) <= _MOST_LAYERS
            and (len(rows) < min(map(len, window[1:3])) or shape[0] < shape[1] == shape[2])
        ):
            for at, layer in rows.items():
                yield from self._tables(f"{name}[{at}]", layer, window[1:])
        elif any(isinstance(row, list | dict) for row in rows.values()) or _is_a_picture(value):
            columns = window[1] if len(window) > 1 and len(set(map(_length, value))) == 1 else None
            cells = {str(at): _cells(row, columns) for at, row in rows.items()}
            yield _Table(name, cells, self._rest(value, window[: 1 + bool(columns)]))
        elif len(rows) >= least or len(rows) < len(value):
            yield _Table(
                name, {"": {str(at): item for at, item in rows.items()}}, self._rest(value, window[:1])
            )

    def _rest(self, value: list[Value], window: Sequence[range]) -> str:
        shape = shape_of(value)[: len(window)]
        if all(extent.stop == length for extent, length in zip(window, shape, strict=True)):
            return ""
        hidden = value[window[0].stop :][:1]
        if len(window) > 1:
            hidden = [
                cell for row in (*value[: window[0].stop], *hidden) for cell in row[window[1].stop :][:1]
            ] + [cell for row in hidden for cell in row[:1]]
        size = " x ".join(map(str, shape))
        if (
            not hidden
            or (window[0].start > 1 and hidden[0])
            or not is_uniform(hidden)
            or isinstance(hidden[0], list | dict)
        ):
            return _("of {size}").format(size=size)
        return _("of {size}; the rest is {value}").format(size=size, value=self.text(hidden[0], _WIDEST_CELL))

    def _drawn(self, table: _Table, old: _Table | None) -> Lines:
        labels = list(table.rows)[:_MOST_ROWS]
        columns = list(dict.fromkeys(column for label in labels for column in table.rows[label]))
        texts = {
            label: {key: self._cell(cell) for key, cell in table.rows[label].items()} for label in labels
        }
        widths = [
            max(cell_len(key), *(cell_len(row.get(key, "")) for row in texts.values())) for key in columns
        ]
        if all(key.isdigit() for key in columns) and max(widths, default=0) < 5:
            widths = [max(widths, default=0)] * len(widths)
        margin = max(map(cell_len, labels), default=0) + 2
        fitting = sum(
            margin + sum(widths[: at + 1]) + 2 * at + 2 <= self._widest for at in range(len(widths))
        )
        shown = list(zip(columns, widths, strict=True))[: max(1, fitting)]
        lines = [
            [
                Segment(printable(table.name), BOLD),
                Segment(f"  {table.rest}" if table.rest and not old else "", DIM),
            ],
            [
                Segment(
                    " " * margin + "".join(f" {_right(printable(key), width)} " for key, width in shown), DIM
                )
            ],
        ]
        for label in labels:
            row, before = table.rows[label], old.rows.get(label, {}) if old else None
            line = [Segment(_right(f"{label} |" if label else "", margin), DIM)]
            for key, width in shown:
                is_new = before is not None and key in row and before.get(key, MISSING) != row[key]
                text = f" {_right(texts[label].get(key, ''), width)}{'*' if is_new else ' '}"
                line.append(Segment(text, _CHANGED if is_new else _style(row.get(key))))
            lines.append(line)
        if len(table.rows) > len(labels) or len(columns) > len(shown):
            message = _("Rows: {rows:,}. Columns: {columns:,}. The page shows more.")
            lines.append([Segment(message.format(rows=len(table.rows), columns=len(columns)), DIM)])
        return lines

    def _cell(self, value: Value) -> str:
        if type(value) is str and len(value) == 1:
            return printable(value).replace("\n", "\\n")
        return (
            "T"
            if value is True
            else "F"
            if value is False
            else str(value)
            if type(value) is int
            else self.text(value, _WIDEST_CELL)
        )


def _cells(row: Value, columns: range | None) -> dict[str, Value]:
    if isinstance(row, dict):
        return row
    if is_sequence(row) or type(row) is str:
        return {
            str(at): row[at] for at in columns or range(min(len(row), 10 * _LONGEST_ROW)) if at < len(row)
        }
    return {"": row}


def _length(row: Value) -> int | None:
    return len(row) if is_sequence(row) else None


def _is_a_picture(rows: list[Value]) -> bool:
    return all(type(row) is str and len(row) == len(rows[0]) > 1 for row in rows)


def _right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text


def _style(value: Value) -> Style | None:
    return None if value else DIM


def flowed(panels: Sequence[Lines], width: int, gap: int = 4) -> Lines:
    """Side by side, in as many rows as it takes. Those of one line come first."""
    lines: Lines = []
    for group in ([each for each in panels if len(each) == 1], [each for each in panels if len(each) > 1]):
        row: list[Lines] = []
        for panel in group:
            if row and sum(_width(each) + gap for each in row) + _width(panel) > width:
                lines, row = lines + beside(row, gap), []
            row.append(panel)
        lines += beside(row, gap)
    return lines


def beside(panels: Sequence[Lines], gap: int, least: int = 0) -> Lines:
    lines: Lines = [[] for _line in range(max(map(len, panels), default=0))]
    for at, panel in enumerate(panels):
        width = max(least, _width(panel)) + gap
        for number, line in enumerate(lines):
            own = panel[number] if number < len(panel) else []
            is_last = all(number >= len(later) for later in panels[at + 1 :])
            line += own if is_last else Segment.adjust_line_length(own, width)
    return lines


def _width(panel: Lines) -> int:
    return max(map(Segment.get_line_length, panel), default=0)
