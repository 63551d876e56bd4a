"""Runs before a Python program whose variables can be reset. `resetting.py` describes its file."""

import builtins
from collections import deque
from typing import Any

with open("gridcoach.reset") as file:
    chosen = set(map(int, file.read().split()))
UNBOUND = object()
first: "dict[int, tuple[Any, list[tuple[Any, Any]]]]" = {}


def contents(value: Any) -> "list[tuple[Any, Any]]":
    """Every container that the value leads to, with a copy of what it holds."""
    found, seen, pending = [], set(), [value]
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, (list, deque, set, bytearray, dict)) or type(item).__name__ == "ndarray":
            found.append((item, item.copy()))
        if isinstance(item, (list, deque, tuple, dict)):
            pending += item.values() if isinstance(item, dict) else item
        elif type(item).__module__ == "__main__" and hasattr(item, "__dict__"):
            pending.append(vars(item))
    return found


def reset(number: int, value: Any) -> Any:
    """Containers are refilled in place, since other names may share them."""
    if number not in chosen:
        return value
    if number not in first:
        first[number] = value, contents(value)
    for container, held in first[number][1]:
        if isinstance(container, (set, dict)):
            container.clear()
            container.update(held)
        elif isinstance(container, deque):
            container.clear()
            container.extend(held)
        else:
            container[:] = held
    return first[number][0]


def reset_global(number: int, names: "dict[str, Any]", name: str) -> None:
    if (value := reset(number, names.pop(name, UNBOUND))) is not UNBOUND:
        names[name] = value


vars(builtins).update(
    _gridcoach_turn=lambda: None, _gridcoach_reset=reset, _gridcoach_reset_global=reset_global
)
