"""A recording as JSON. A long run has hundreds of megabytes of it, so it is written piece by piece."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from gridcoach.trace.extents import shape_of
from gridcoach.trace.job import ALL_ROUNDS
from gridcoach.trace.recording import labels_of
from gridcoach.trace.sight import Sight
from gridcoach.trace.sites import Watched
from gridcoach.trace.values import (
    MISSING,
    UNKNOWN,
    UNKNOWN_TEXT,
    Pairs,
    Value,
    is_plain_json,
    is_sequence,
    written,
)
from gridcoach.trace.writes import Write

FORMAT = 1
_MOST_CELLS_WHOLE, _FEWEST_KEPT = 4096, 32


def as_object(members: Mapping[str, Iterator[str] | object]) -> Iterator[str]:
    """A member that is an iterator gives its own JSON."""
    for at, (name, value) in enumerate(members.items()):
        yield f"{', ' if at else '{'}{json.dumps(name)}: "
        yield from value if isinstance(value, Iterator) else [json.dumps(value)]
    yield "}"


def steps_as_json(sight: Sight) -> Iterator[str]:
    job, pending, separator = sight.recording.job, dict[Watched, None](), ""
    as_json = lru_cache(16)(lambda text: _json(text, sight))
    yield "["
    for step in sight.recording.steps():
        pending |= dict.fromkeys(step.changed)
        if step.kind == "gap" or (job.case and step.case not in (0, job.case)):
            continue
        if job.rounds != ALL_ROUNDS and step.round not in job.rounds:
            continue
        labels = labels_of(step.state)
        texts = {
            labels[each]: step.state[each].text
            for each in pending
            if each in labels and sight.is_named(each, step.state)
        }
        values = (
            f"{json.dumps(name)}: {as_json(text)}" for name, text in texts.items() if text != UNKNOWN_TEXT
        )
        head = {
            "case": step.case or None,
            "round": step.round or None,
            "input_line": command.number if (command := sight.commands.get(step.round)) else None,
            "line": step.line,
            "function": step.function,
            "printed": step.printed,
        }
        yield f'{separator}{json.dumps(head)[:-1]}, "values": {{{", ".join(values)}}}}}'
        pending, separator = {}, ", "
    yield "]"


def write_as_json(write: Write, sight: Sight) -> dict[str, object]:
    return {
        "case": write.case or None,
        "round": write.round or None,
        "line": write.line,
        "function": write.function,
        "before": _plain(write.before, sight),
        "after": _plain(write.after, sight),
        "read": {name: _plain(value, sight) for name, value in write.read.items()},
    }


def _json(text: str, sight: Sight) -> str:
    return (
        text if is_plain_json(text) else json.dumps(_plain(sight.decoded(text), sight), separators=(",", ":"))
    )


def _plain(value: Value, sight: Sight, window: Sequence[range] | None = None) -> Value:
    if isinstance(value, dict):
        return {name: _plain(field, sight) for name, field in value.items()}
    if isinstance(value, Pairs):
        return {key if type(key) is str else written(key, ""): _plain(item, sight) for key, item in value}
    if not isinstance(value, list):
        return None if value is UNKNOWN or value is MISSING else value
    if window is None:
        window = (
            sight.window(value)
            if is_sequence(value) and math.prod(shape_of(value)) > _MOST_CELLS_WHOLE
            else ()
        )
    kept = value[: max(_FEWEST_KEPT, window[0].stop)] if window else value
    return kept if set(map(type, kept)) <= {int, bool} else [_plain(item, sight, window[1:]) for item in kept]
