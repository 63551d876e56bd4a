"""Runs before a probed Python program, and logs what its probes see. `record/log.py` describes the log."""

import atexit
import builtins
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

NOT_A_NUMBER = 1_000_000_007
ROWS = (list, tuple, deque)
COORDINATES = {"r", "c", "x", "y", "i", "j", "row", "col"}


class Exhausted(SystemExit):
    """Ends the program when the log is full."""


with open("gridcoach.window") as window:
    size, side, shortest, budget = map(int, window.read().split())
log: list[str] = []
shown: dict[int, list[Any]] = {}


def at(statement: str) -> None:
    log.append(statement)
    if len(log) > budget:
        log.append("\ncut\n")
        raise Exhausted


def each(statement: str, items: Iterable[Any]) -> Iterator[Any]:
    at(statement)
    for item in items:
        yield item
        at(statement)


def number(cell: Any) -> int:
    if isinstance(cell, (int, float)):
        return int(cell) if abs(cell) < NOT_A_NUMBER else NOT_A_NUMBER
    if isinstance(cell, str):
        return int(cell) if cell.lstrip("-").isdecimal() else NOT_A_NUMBER
    fields = getattr(cell, "__dict__", {})
    parts = cell if isinstance(cell, ROWS) else [fields[name] for name in fields if name not in COORDINATES]
    return next((part for part in parts if type(part) is int), NOT_A_NUMBER)


def rows_of(value: Any, was_grid: bool) -> "list[Any] | None":
    """The top left of a grid, or a flat list as the only row."""
    if isinstance(value, dict):
        if type(next(iter(value), () if was_grid else None)) is not tuple:
            return None
        return [[value.get((r, c)) for c in range(side)] for r in range(side)]
    if not isinstance(value, ROWS):
        return None
    if value and isinstance(value[0], ROWS):
        rows = list(islice(value, side))
        if len(rows) < size or not isinstance(rows[-1], ROWS) or len(rows[-1]) < size:
            return None
        return [list(islice(row, side)) if isinstance(row, ROWS) else [] for row in rows]
    return [list(islice(value, side * side))] if len(value) >= shortest else None


def see(statement: int, variable: int, value: Any) -> Any:
    global budget
    rows = rows_of(value, variable in shown)
    if rows is None:
        return value
    budget -= size * size // 16
    if statement >= 0 and len(rows) > 1 and type(value) is list and value[0] is value[1]:
        log.append(f"\nshared {statement} {variable}\n")
    first = next(iter(rows[-1]), 0)
    if type(first) is bool and set(map(type, chain(*rows))) == {bool}:
        return value
    if type(first) is not int:
        rows = [list(map(number, row)) for row in rows]
    old = shown.get(variable, [])
    if rows != old:
        shown[variable] = rows
        log.append(f"\ngrid {statement} {variable} {len(rows)}")
        for r, row in enumerate(rows):
            if r >= len(old) or row != old[r]:
                log.append(f"|{r}")
                log.extend([f" {cell if type(cell) is int else number(cell)}" for cell in row])
        log.append("\n")
    return value


def brief(item: Any, depth: int = 0) -> str:
    if item is None or isinstance(item, (int, float)):
        return str(item)
    if isinstance(item, (list, tuple)) and len(item) <= 6 and depth < 2:
        parts = ", ".join(brief(part, depth + 1) for part in item)
        return f"[{parts}]" if isinstance(item, list) else f"({parts})"
    return "..."


def value(operand: int, item: Any) -> Any:
    log.append(f"\nvalue {operand} {brief(item)}\n")
    return item


@atexit.register
def save() -> None:
    with open("gridcoach.probe", "w") as file:
        file.write("".join(log))


vars(builtins).update(_gridcoach_at=at, _gridcoach_each=each, _gridcoach_see=see, _gridcoach_value=value)
