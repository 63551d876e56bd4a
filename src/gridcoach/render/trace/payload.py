"""A recording as the data that the page's scripts step through."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from itertools import pairwise

from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.render.trace.structures import WORDS
from gridcoach.trace.extents import shape_of
from gridcoach.trace.job import COARSE
from gridcoach.trace.pieces import pieces_of
from gridcoach.trace.recording import Recording
from gridcoach.trace.sight import Sight
from gridcoach.trace.sites import Function
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.tree import Node
from gridcoach.trace.values import Value, is_sequence, parts_of

_LONGEST_CODE = 80


def packed(sights: list[Sight], story: Story | None) -> str:
    data = {"words": _words(), "runs": list(map(_run, sights)), "story": story and _story(story)}
    return b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 1, mtime=0)).decode()


def _run(sight: Sight) -> dict[str, object]:
    recording = sight.recording
    events, tree = recording.log.events, recording.tree
    changes: list[list[tuple[int, int, int, str]]] = [[] for _each in recording.sites.watched]
    for time, event in enumerate(events):
        for change in event.changes:
            changes[change.variable].append((time, *change[1:]))
    sites = {key: at for at, key in enumerate(dict.fromkeys(node.site or node.line for node in tree.nodes))}
    is_open = _opened(recording)
    boards = _boards(sight)
    return {
        "isPython": recording.sites.outline.is_python,
        "variables": [
            {
                "name": each.name,
                "function": each.function and each.function.name,
                "isParameter": each.is_parameter,
                "isUsual": sight.shows(each),
                "changes": changes[each.number],
            }
            for each in recording.sites.watched
        ],
        "sites": [_site(recording, site) for site in sites],
        "nodes": [
            (
                *(
                    node.kind,
                    sites[node.site or node.line],
                    node.line,
                    node.parent.number if node.parent else -1,
                ),
                *(node.start, node.end, node.case, node.round, node.count, int(node in is_open)),
            )
            for node in tree.nodes
        ],
        "authors": [node.number if node else -1 for node in tree.authors],
        "prints": [
            (time, text) for time in range(len(events)) if (text := recording.printed(time - 1, time))
        ],
        "coarseFrom": next((time for time, event in enumerate(events) if COARSE in event.tables), None),
        "extents": {
            ",".join(map(str, shape)): [(each.start, each.stop) for each in window]
            for shape, window in sight.extents.items()
        },
        "heaps": sight.heaps,
        "commands": {
            node.count: (command.number, command.text[:_LONGEST_CODE])
            for node in tree.nodes
            if node.kind == "turn" and node.site is recording.job.layout.loop
            if (command := sight.commands.get(node.count))
        },
        "boards": list(boards),
        "peaks": boards,
        "pieces": _pieces(sight, list(boards)),
    }


def _site(recording: Recording, site: Statement | Function | int) -> dict[str, object]:
    if isinstance(site, int):
        return {"holder": recording.sites.outline.function_at(site)}
    if isinstance(site, Function):
        return {
            "function": site.name,
            "holder": site.name,
            "isRecursive": recording.sites.is_recursive(site),
            "isRound": site is recording.job.layout.loop,
        }
    layout, called = recording.job.layout, recording.called_by(site)
    return {
        "code": recording.sites.code_of(site)[:_LONGEST_CODE],
        "called": called and called.name,
        "holder": recording.sites.function_name(site),
        "isLoop": site.kind == "loop",
        "isRound": site is layout.loop,
        "isCase": site is layout.cases,
    }


def _opened(recording: Recording) -> set[Node]:
    """Those that only hold steps, and are none themselves."""
    layout, found = recording.job.layout, set[Node]()
    holders = {recording.sites.holder[each] for each in layout.depths}
    for node in recording.tree.nodes:
        if (
            (node.parent is None or node.parent in found)
            and node.site
            and node.site in (holders if isinstance(node.site, Function) else layout.opened)
        ):
            found.add(node)
    return found


def _latest(sight: Sight, every: bool = False) -> Iterator[tuple[str, Value, bool]]:
    for each, texts in sight.versions.items():
        for text in texts[:: 1 + len(texts) // 8] if every else [max(texts, key=len)]:
            for name, value in parts_of(each.name, sight.shown(text)):
                yield name, value, each in sight.constants


def _boards(sight: Sight) -> dict[str, int]:
    """The parts that are drawn as tiles, and not as records, each with its largest number."""
    indexed, found = sight.recording.sites.indexed_as_grids, dict[str, int]()
    parts = [
        (name, value)
        for name, value, _is_constant in _latest(sight, every=True)
        if is_sequence(value) and value
    ]
    shapes = {shape_of(value)[:2] for name, value in parts if name.rpartition(".")[2] in indexed}
    for name, value in parts:
        shape = shape_of(value)
        is_board = len(shape) > 1 and (shape[:2] in shapes or shape[0] == shape[1] > 4)
        if is_board or (type(value[0]) is str and len(value[0]) > 1):
            rows = (row for row in value[: getattr(value, "used", len(value)) + 1] if is_sequence(row))
            peak = max((cell for row in rows for cell in row if type(cell) is int), default=0)
            found[name] = min(max(peak, found.get(name, 0)), 2**53)
    return found


def _pieces(sight: Sight, boards: list[str]) -> object:
    parts = list(_latest(sight))
    usual = {each.name for each in sight.usual if len(sight.versions.get(each, ())) > 1}
    state = {
        name: value
        for name, value, _is_constant in parts
        if name.partition(".")[0] in usual and name not in boards
    }
    constants = {name: value for name, value, is_constant in parts if is_constant}
    return pieces_of(
        sight.recording.sites, state, constants, [*boards, *sight.recording.sites.indexed_as_grids]
    )


def _story(story: Story) -> dict[int, list[dict[str, object]]]:
    """By rounds, with 0 for the start and -1 for the end."""
    cells = {
        id(frame): [["." if cell is None else cell for cell in row] for row in frame.cells]
        for frame in story.frames
    }
    before = {id(frame): cells[id(earlier)] for earlier, frame in pairwise(story.frames)}
    peak = max(
        (cell for rows in cells.values() for row in rows for cell in row if isinstance(cell, int)), default=0
    )
    return {
        chapter.round or -bool(at): [
            {"title": frame.title, "notes": frame.notes, "cells": cells[id(frame)], "peak": peak}
            | ({"before": before[id(frame)]} if id(frame) in before else {})
            for frame in chapter.frames
        ]
        for at, chapter in enumerate(story.chapters)
    }


def _words() -> dict[str, str]:
    return {
        **{key: _(words) for key, words in WORDS.items()},
        "command": _("Line {line} of the input"),
        "case": _("Case {number}"),
        "round": _("Round {number}"),
        "turn": _("Turn {number}"),
        "line": _("line {line}"),
        "outside": _("Outside the rounds"),
        "afterwards": _("After the rounds"),
        "afterCall": _("after {function}() at line {line}"),
        "afterLine": _("after line {line}"),
        "afterTurn": _("after turn {number} of the loop at line {line}"),
        "unfinished": _("in line {line}, which did not end"),
        "stopped": _("where it stopped, at line {line}"),
        "stop": _("It stopped here"),
        "gap": _("Not recorded"),
        "more": _("{count} more"),
        "noDetail": _(
            "Single statements were not recorded this far. To step into this, trace from round {number}."
        ),
        "noSuchRound": _("It has no such round."),
        "others": _("Other variables:"),
        "show": _("Show"),
        "pin": _("Pin"),
        "hide": _("Hide"),
        "partOf": _("the used part of {size}"),
        "was": _("was {value}"),
        "new": _("new"),
        "gone": _("gone"),
        "writes": _("Changes of {place}: {count}"),
        "alias": _("{name} is another name for {other} here."),
        "sameObject": _("{name} and {other} are one object, so a change to one is a change to both."),
        "ownRows": _("Some rows of {name} are one object, so a change to one is a change to all."),
        "sharedRows": _("{name} shares rows with {other}, so a change to such a row is a change to both."),
        "guessedPieces": _("Pieces are drawn at {fields}. That is a guess, which you can change."),
        "pieces": _("Pieces are drawn at {fields}."),
        "noPieces": _("Draw pieces on the board"),
        "row": _("Row"),
        "column": _("Column"),
        "direction": _("Direction"),
        "rowSteps": _("Row offsets"),
        "columnSteps": _("Column offsets"),
    }
