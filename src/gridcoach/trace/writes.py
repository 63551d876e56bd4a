"""Every change of one variable, or of one place in it, with the line that made it."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import quoted
from gridcoach.run.syntax import python_expression, text_of
from gridcoach.trace.job import changes_only_numbers
from gridcoach.trace.log import Event
from gridcoach.trace.recording import Recording
from gridcoach.trace.sites import Function, Watched, sets_nothing
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.tree import running_at
from gridcoach.trace.values import MISSING, UNKNOWN, Step, Value, decoded_at, held

if TYPE_CHECKING:
    from tree_sitter import Node

_PATHS = {"identifier", *nodes.SUBSCRIPTS, *nodes.FIELDS}
_ARITHMETIC: Mapping[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
_LONGEST_PATH = 200
# An endless loop makes far more writes than anyone reads, and finding what each one read is slow.
_MOST_EXPLAINED = 5000


@dataclass(frozen=True)
class Write:
    case: int
    round: int
    line: int
    code: str
    function: str | None
    before: Value
    """`MISSING` where the place did not exist."""
    after: Value
    read: Mapping[str, Value]
    """Other values that the line names, as they stood when it ended."""


def parse_path(text: str, index: Callable[[ast.expr], Value] = ast.literal_eval) -> list[Step]:
    """`p[2].x` as its name and its steps. C's `->` is a dot. Raises `InputError`."""
    path: list[Step] = []
    with suppress(SyntaxError, ValueError, TypeError):
        node = python_expression(text[:_LONGEST_PATH].strip().replace("->", "."))
        while isinstance(node, ast.Attribute | ast.Subscript):
            step = node.attr if isinstance(node, ast.Attribute) else index(node.slice)
            if not isinstance(step, int | str | tuple) or step is MISSING:
                raise ValueError(step)
            path, node = [step, *path], node.value
        if isinstance(node, ast.Name):
            return [node.id, *path]
    message = _("Expected a variable, or a place such as board[2][1] or p[0].x, but found {found}.")
    raise InputError(message.format(found=quoted(text)))


def writes_of(recording: Recording, path: Sequence[Step]) -> Iterator[Write]:
    sites, counter = recording.sites, count()
    values = dict.fromkeys(recording.job.focus.variables, MISSING)
    for event, number, texts in zip(
        recording.log.events, _rounds(recording), recording.replay(), strict=True
    ):
        # Two of the variables may be one object, as `self` is in two methods.
        told: list[tuple[Value, Value]] = []
        for variable, before in values.items():
            values[variable] = after = decoded_at(held(texts[variable.number], texts).text, path)
            is_same = (before, before is MISSING) == (after, after is MISSING) or (before, after) in told
            is_news = (
                not is_same and texts[variable.number] and not _has_come_back(recording, event, variable)
            )
            if is_news and (statement := _author(recording, event, before)):
                told.append((before, after))
                place = statement.line, sites.code_of(statement), sites.function_name(statement)
                read = dict(_read(recording, statement, texts)) if next(counter) < _MOST_EXPLAINED else {}
                yield Write(event.case, number, *place, before, after, read)


def _rounds(recording: Recording) -> list[int]:
    """For each event. What the main loop's head calls belongs to the round that it begins, or to none."""
    job, events = recording.job, recording.log.events
    rounds, head = [event.round for event in events], None
    for time, event in enumerate(events):
        moment, site = (None, None) if event.is_stop else job.sites.meaning(event.probe)
        if (
            moment == "enter"
            and head is None
            and isinstance(job.layout.loop, Statement)
            and running_at(job, event.previous) is job.layout.loop
        ):
            head = time
        elif site is job.layout.loop and head is not None:
            rounds[head : time + 1], head = [event.round * (moment == "turn")] * (time + 1 - head), None
    return rounds


def _has_come_back(recording: Recording, event: Event, variable: Watched) -> bool:
    """When a function's call of itself returns, the caller's own variable is in sight again."""
    sites = recording.sites
    if event.is_stop or not sites.is_recursive(variable.function) or sites.meaning(event.probe)[0] == "enter":
        return False
    caller = running_at(recording.job, event.previous)
    is_recurring = caller is not None and any(map(sites.is_recursive, sites.callees(caller)))
    return (
        is_recurring
        and caller is not None
        and all(text_of(nodes.indexed(each)[0]) != variable.name for each in caller.targets)
    )


def _author(recording: Recording, event: Event, before: Value) -> Statement | None:
    """None where the value has only come into sight."""
    job = recording.job
    if event.is_stop:
        return running_at(job, event.previous)
    moment, site = job.sites.meaning(event.probe)
    is_part = job.rounds.start > 1 or job.case > 1
    if (
        moment in ("turn", "enter")
        and is_part
        and event.tables
        and site in (job.layout.loop, job.layout.cases)
    ):
        return None
    if isinstance(site, Function):
        return (
            None if before is MISSING or event is recording.log.events[0] else running_at(job, event.previous)
        )
    if before is MISSING and sets_nothing(site):
        return None
    return job.sites.parent(site) or running_at(job, event.previous) if moment == "begin" else site


def _read(recording: Recording, statement: Statement, texts: Sequence[str]) -> Iterator[tuple[str, Value]]:
    sites = recording.sites
    visible = sites.visible(statement)
    visible |= {
        each.name: each
        for each in sites.watched
        if each.name == "this" and each.function is sites.holder[statement]
    }
    roots = {text_of(nodes.indexed(target)[0]) for target in statement.targets}
    # Only a lone assignment is known to leave the rest of its array as it read it.
    is_lone = len(statement.targets) == 1 and not statement.calls
    changed = (
        {text_of(target) for target in statement.targets if target.type == "identifier"} if is_lone else roots
    )

    def place_of(text: str) -> list[Step]:
        path = parse_path(text, value_of_index)
        return path if path[0] in visible else ["this", *path]

    def value_of(text: str) -> Value:
        name, *steps = place_of(text)
        return (
            decoded_at(held(texts[visible[name].number], texts).text, steps) if name in visible else MISSING
        )

    def value_of_index(node: ast.expr) -> Value:
        if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            return _ARITHMETIC[type(node.op)](
                operator.index(value_of_index(node.left)), operator.index(value_of_index(node.right))
            )
        return (
            value_of(ast.unparse(node))
            if isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
            else ast.literal_eval(node)
        )

    targets = []
    for target in statement.targets:
        with suppress(InputError):
            targets.append(place_of(text_of(target)))
    for node in filter(_is_a_whole_path, statement.of(_PATHS)):
        words = re.findall(r"\w+", text := text_of(node))
        is_safe = is_lone or changes_only_numbers(sites, statement) or len(words) == 1
        with suppress(InputError):
            if (
                is_safe
                and changed.isdisjoint(words)
                and node not in statement.targets
                and place_of(text) not in targets
            ):
                value = value_of(text)
                if value is not MISSING and value is not UNKNOWN and not isinstance(value, list):
                    yield text, value


def _is_a_whole_path(node: "Node") -> bool:
    around = node.parent
    if around is None or nodes.is_member_name(node):
        return False
    return around.type not in _PATHS | nodes.CALLS or around.named_children[0] != node
