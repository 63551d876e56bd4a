"""The first value in which a program differs from a reference, or from a mended copy of itself."""

import math
from collections.abc import Sequence
from typing import Literal, cast

from gridcoach.core.scene import MAX_SIZE_SHOWN, Cell
from gridcoach.locate.compare.pairing import (
    Comparison,
    Lesson,
    Pairing,
    comparisons_of,
    differences_in,
    pairings_of,
)
from gridcoach.locate.compare.played import Played, Reading
from gridcoach.locate.compare.views import OPEN, Content, Counting, Index, View
from gridcoach.locate.compare.writers import held_in
from gridcoach.locate.findings import Difference, Held, Shown, Teacher
from gridcoach.trace.sight import Sight
from gridcoach.trace.values import at_path

_State = frozenset[tuple[Index, Content]]
Found = tuple[Difference, set[int]]
"""With the lines that ran in the phase that made it."""


def beside_reference(
    own: Played, reference: Played, lessons: Sequence[Lesson[Reading, Reading]], teacher: Teacher
) -> Found | None:
    """Nothing says that two programs' points are alike, so a pairing that ever breaks may be only chance."""
    unbroken = [each for each in pairings_of(lessons) if each.until == math.inf]
    found = _first(own, reference, unbroken, "reference", teacher)
    # One may drop a dead piece that the other keeps and marks, and no passing input need have shown that.
    return found if found and None not in (found[0].own.value, found[0].other.value) else None


def beside_repair(own: Played, mended: Played) -> Found | None:
    """The two have the same variables, so each is paired with itself."""
    readings = dict.fromkeys([*own.readings(), *mended.readings()])
    pairings = [Pairing([each], [each], 0) for each in readings if each.way.counting == Counting()]
    return _first(own, mended, pairings, "repair", "repair")


def _first(
    own: Played,
    other: Played,
    pairings: Sequence[Pairing[Reading, Reading]],
    other_is: Literal["reference", "repair"],
    teacher: Teacher,
) -> Found | None:
    differences = differences_in(list(comparisons_of(own, other, pairings)), teacher == "repair")
    if (first := min(differences, key=_order, default=None)) is None:
        return None
    index = min(
        index for index, _content in cast(_State, first.got.state) ^ cast(_State, first.expected.state)
    )
    node = own.passes[first.own.point][first.key]
    difference = Difference(
        other_is,
        _held(own, first.own, first, index),
        _held(other, first.other, first, index),
        teacher,
        first.inputs,
        *_states(own, other, first),
    )
    return difference, {each.line for each in own.statements_between(node.start, node.end)}


def _order(each: Comparison[Reading, Reading]) -> tuple[int, ...]:
    """The earliest, and then the one that shows most and is read most plainly."""
    counted = sum(each.own.way.counting) + sum(each.other.way.counting)
    return each.got.time, -len(each.own.point), -each.own.way.view.rank, counted, each.expected.time


def _held(run: Played, reading: Reading, first: Comparison[Reading, Reading], index: Index) -> Held:
    start = run.passes[reading.point][first.key].start
    return held_in(run, reading, first.key, run.path(reading.way, index), max(0, start))


def _states(
    own: Played, other: Played, first: Comparison[Reading, Reading]
) -> tuple[Shown | None, Shown, Shown]:
    """What both held before, if they agreed, and each after it, by the program's own indexes."""
    reading, theirs = _with_whole_rows(own, other, first)
    node, their_node = own.passes[reading.point][first.key], other.passes[theirs.point][first.key]
    before, their_before, expected, got = (
        cast(_State, run.state(each, max(0, time)))
        for run, each, time in (
            (own, reading, node.start),
            (other, theirs, their_node.start),
            (other, theirs, their_node.end),
            (own, reading, node.end),
        )
    )
    view, (offset, less) = reading.way.view, reading.way.counting
    indexes = [tuple(each + offset for each in index) for index, _content in before | expected | got]
    holder = at_path(
        own.value(reading.name, node.end), view.steps[: view.steps.index(OPEN)] if view.rank else ()
    )
    used = [extent.stop for extent in Sight(own.recording).window(holder)]
    ends = [max([*used[axis:][:1], 1, *(index[axis] + 1 for index in indexes)]) for axis in range(view.rank)]
    height, width = (min(end, MAX_SIZE_SHOWN + 1) for end in [1, 1, *ends][-2:])
    # What lies before the first index was not read, so it is left blank.
    top, left = [0, 0, *[offset] * view.rank][-2:]

    def shown(state: _State) -> Shown:
        cells = {(0, 0, *(each + offset for each in index))[-2:]: _cell(item, less) for index, item in state}
        rows = [
            [cells.get((r, c), less) if r >= top and c >= left else None for c in range(width)]
            for r in range(height)
        ]
        return rows[0][0] if not ends and isinstance(rows[0][0], int) else rows

    is_shared = before == their_before and own.text(reading.name, max(0, node.start))
    return shown(before) if is_shared else None, shown(expected), shown(got)


def _with_whole_rows(own: Played, other: Played, first: Comparison[Reading, Reading]) -> Sequence[Reading]:
    """One column of a board is drawn with the rest of it."""
    wide, columns = [], set()
    for run, reading in ((own, first.own), (other, first.other)):
        view, counting, _form = reading.way
        *way, column = reading.name[1], *view.steps
        is_a_column = (
            way[-1:] == [OPEN] and view.rank == 1 and way[-2] in run.recording.sites.indexed_as_grids
        )
        if not (is_a_column and isinstance(column, int)) or counting.first_value:
            return first.own, first.other
        # A board that uses column 0 does not count from 1.
        counted = Counting(min(column, counting.first_index))
        wide.append(
            reading._replace(way=reading.way._replace(view=View((*view.steps[:-1], OPEN)), counting=counted))
        )
        columns.add(column - counting.first_index)
    return wide if len(columns) == 1 else (first.own, first.other)


def _cell(content: Content, less: int) -> Cell:
    if isinstance(content, tuple):
        return ",".join(map(str, content))
    return content + less if isinstance(content, int) else content
