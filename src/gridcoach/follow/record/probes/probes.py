"""Runs before a probed Python program, and logs what its probes see. `record/log.py` describes the log."""

import atexit
import builtins
import sys
from collections import deque
from itertools import islice
from typing import Any

with open("gridcoach.window") as window:
    side, most_passings, budget = map(int, window.read().split())
log: "list[str]" = []
passings: "dict[int, int]" = {}
shown: "dict[int, str]" = {}
PLAIN = str.maketrans("()", "[]", " ")
DIGITS_AND_BRACKETS = str.maketrans("", "", "0123456789-,[]")


def at(statement: str) -> None:
    log.append(statement)
    if len(log) > budget:
        log.append("\ncut\n")
        raise SystemExit


def look(place: int, variables: "tuple[tuple[int, str], ...]") -> None:
    global budget
    count = passings[place] = passings.get(place, 0) + 1
    if count > most_passings:
        if count == most_passings + 1:
            log.append(f"\n!{place}\n")
        return
    frame, before = sys._getframe(1), len(log)
    local = frame.f_locals
    for number, name in variables:
        if name.startswith("self."):
            value = getattr(local.get("self"), name[5:], None)
        else:
            value = local[name] if name in local else frame.f_globals.get(name)
        text = as_json(value)
        if text != shown.get(number):
            shown[number] = text
            log.append(f"\n={number} {text}")
    log.append(f"\n@{place}\n")
    budget += len(log) - before


def as_json(value: Any) -> str:
    if type(value) is int:
        return str(value) if value.bit_length() < 64 else "null"
    # Most lists are small and hold only numbers, and then Python's own text for them is nearly JSON.
    is_short = type(value) is list and len(value) <= side
    if is_short and not (value and type(value[0]) is list and len(value[0]) > side):
        text = repr(value).translate(PLAIN).replace("False", "0").replace("True", "1")
        if not text.translate(DIGITS_AND_BRACKETS) and ",]" not in text:
            return text
    return repr(plain(value, 0)).translate(PLAIN).replace("None", "null")


def plain(value: Any, depth: int) -> Any:
    """Numbers and lists alone. A dictionary's item is its key's parts and then its value's."""
    if isinstance(value, (int, float)):
        return int(value) if abs(value) < 2**63 else None
    if isinstance(value, str):
        digits = value[1:18] if value.startswith("-") else value[:18]
        if len(value) < 18 and digits.isascii() and digits.isdecimal():
            return int(value)
        return ord(value) if len(value) == 1 else list(map(ord, value[:side]))
    if depth > 2 or callable(value):
        return None
    if type(value).__module__ == "numpy":
        return plain(value.tolist(), depth)
    if isinstance(value, dict):
        return [
            [*flat(plain(key, 1)), *flat(plain(item, 1))] for key, item in islice(value.items(), side * side)
        ]
    if isinstance(value, (list, tuple, deque, set, frozenset)):
        first = next(iter(value), None)
        is_grid = depth or (isinstance(first, list) and len(first) > side)
        return [plain(item, depth + 1) for item in islice(value, side if is_grid else side * side)]
    fields = getattr(value, "__dict__", None) if type(value).__module__ == "__main__" else None
    return [plain(item, depth + 1) for item in fields.values()] if fields else None


def flat(value: Any) -> "list[Any]":
    return value if isinstance(value, list) else [value]


@atexit.register
def save() -> None:
    with open("gridcoach.probe", "a") as file:
        file.write("".join(log))


vars(builtins).update(_gridcoach_at=at, _gridcoach_look=look)
