"""A variable's value, as the runtimes write it and as the rest of the code sees it.

The text is JSON. A list stands for any sequence, and an object for a struct or an object, but for these:

    {"*": [90, 0]}            as the last item of a list: 90 items that are all 0
    {"{": [[key, value]]}     a map
    {"<": [1, 2]}             a set
    {"#": "inf"}              a value that JSON lacks, as it is printed
    {"?": 0}                  something that cannot be shown
    {"=": 4}                  for a whole variable: the very object that variable 4 is
    {"&": [4, value]}         for a whole variable: some of its rows are the very rows of variable 4
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

Value: TypeAlias = Any
Step: TypeAlias = "int | str | tuple[Value, ...]"
"""An index, a key or a field's name."""

_TAG = re.compile(r'\{"[*{<#?]":')
_loaded = lru_cache(32)(json.loads)


class Items(list[Value]):
    """A list whose last items are all alike, from `used` on."""

    used = 0


class Members(list[Value]):
    """A set, in the order in which the program goes through it."""


class Pairs(list[Value]):
    """A map, as its keys with their values."""


class Word(str):
    """Shown as it is, without quotes."""


UNKNOWN, UNKNOWN_TEXT = Word("?"), '{"?":0}'
MISSING = Word("")


@dataclass(frozen=True)
class Held:
    """A variable's text, with what it says of other variables taken off."""

    text: str
    same_as: int | None = None
    shares_rows_with: int | None = None


def held(text: str, texts: Sequence[str]) -> Held:
    if text.startswith('{"=":'):
        other = int(text[5:-1])
        return Held(held(texts[other], texts).text, other)
    if text.startswith('{"&":['):
        number, _comma, inner = text[6:-2].partition(",")
        return Held(inner, shares_rows_with=int(number))
    return Held(text)


def is_plain_json(text: str) -> bool:
    return not _TAG.search(text)


def decoded(text: str) -> Value:
    if not text:
        return MISSING
    value = json.loads(text)
    return value if is_plain_json(text) else _untagged(value)


def decoded_at(text: str, path: Sequence[Step]) -> Value:
    """As `at_path`, and quick for one place in a large array."""
    value = _loaded(text) if text else MISSING
    for at, step in enumerate(path):
        if not (isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value) - 1):
            return at_path(_untagged(value), path[at:])
        value = value[step]
    return _untagged(value)


def _untagged(value: Value) -> Value:
    if isinstance(value, list):
        if not (value and isinstance(value[-1], dict) and "*" in value[-1]):
            return _each_untagged(value)
        count, filler = value[-1]["*"]
        items = Items([*_each_untagged(value[:-1]), *[_untagged(filler)] * count])
        items.used = len(value) - 1
        return items
    if not isinstance(value, dict):
        return value
    match next(iter(value), ""):
        case "{":
            return Pairs(map(_untagged, value["{"]))
        case "<":
            return Members(_untagged(value["<"]))
        case "#":
            return Word(value["#"])
        case "?":
            return UNKNOWN
    return {name: _untagged(field) for name, field in value.items()}


def _each_untagged(values: list[Value]) -> list[Value]:
    return values if {list, dict}.isdisjoint(map(type, values)) else list(map(_untagged, values))


def is_sequence(value: Value) -> bool:
    return isinstance(value, list) and not isinstance(value, Members | Pairs)


def at_path(value: Value, path: Sequence[Step]) -> Value:
    """`MISSING` where there is nothing."""
    for step in path:
        if type(value) is list and type(step) is int:
            value = value[step] if -len(value) <= step < len(value) else MISSING
        elif isinstance(value, Pairs):
            value = next((item for key, item in value if as_key(key) == step), MISSING)
        elif isinstance(value, dict) and isinstance(step, str):
            value = value.get(step, MISSING)
        elif (
            isinstance(step, int)
            and (is_sequence(value) or type(value) is str)
            and -len(value) <= step < len(value)
        ):
            value = value[step]
        else:
            return MISSING
    return value


def as_key(key: Value) -> Value:
    return (
        tuple(map(as_key, key.values() if isinstance(key, dict) else key))
        if isinstance(key, list | dict)
        else key
    )


def parts_of(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    """An object that holds collections, as a game does its board, is taken apart into its fields."""
    if isinstance(value, dict) and any(isinstance(field, list | dict) for field in value.values()):
        for key, field in value.items():
            yield from parts_of(f"{name}.{key}", field)
    elif value is not UNKNOWN:
        yield name, value


def path_text(name: str, path: Sequence[Step], holder: Value) -> str:
    """As the program would write it. `holder` is the variable's value, which tells a key from a field."""
    for step in path:
        is_field = isinstance(step, str) and not isinstance(holder, Pairs)
        name += f".{step}" if is_field else f"[{step!r}]"
        holder = at_path(holder, [step])
    return name


def written(value: Value, language: str, most: int = 200) -> str:
    """On one line, much as the language would print it. Beyond so many characters, it ends with "..."."""
    text = ""
    for word in _words(value, language == "Python"):
        if len(text := text + word) > most:
            return text[: max(0, most - 3)] + "..."
    return text


def _words(value: Value, is_python: bool) -> Iterator[str]:
    if not isinstance(value, list | dict):
        is_named = value is None or isinstance(value, bool)
        yield (
            json.dumps(value, ensure_ascii=False)
            if type(value) is str or (is_named and not is_python)
            else str(value)
        )
        return
    opening, closing = "[]" if is_sequence(value) else "()" if isinstance(value, dict) else "{}"
    yield opening
    for at, item in enumerate(value.items() if isinstance(value, dict) else value):
        yield ", " if at else ""
        if isinstance(value, Pairs):
            yield from (*_words(item[0], is_python), ": ")
        elif isinstance(value, dict) and list(value) != ["first", "second"]:
            yield f"{item[0]}="
        yield from _words(item[1] if isinstance(value, dict | Pairs) else item, is_python)
    yield closing
