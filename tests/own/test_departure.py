"""Where a program is said to part from a reference. Each program is right until it reads a 9."""

import random

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.follow.evidence import Mending, Recordings, record
from gridcoach.follow.record import recorder_of
from gridcoach.follow.reference.watcher import BesideReference
from gridcoach.own.board import OwnBoard
from tests.follow.programs import subject

READ = "moves = list(map(int, input().split()))\n"
CELLS = "cells = [0, 0, 0]\n"


def boards(start):
    rng = random.Random(1)
    moves = ([*start, *rng.choices(range(1, 7), k=6 - len(start))] for _ in range(12))
    return list({OwnBoard.of(" ".join(map(str, each))): None for each in moves})


def parting(folder, own, reference, failing_start):
    """The failing inputs begin alike, in a way that no passing one does."""
    mine, theirs = subject(folder, "own.py", READ + own), subject(folder, "ref.py", READ + reference)
    with recorder_of(mine, Deadline()) as recorder, recorder_of(theirs, Deadline()) as other:
        watcher = BesideReference(mine.outline, other)
        runs = Recordings(*(record(recorder, watcher, boards(start)) for start in (failing_start, [])))
        return watcher.watch(runs, None).findings((), Mending()).parting


def test_a_state_that_the_reference_only_passes_through_is_no_departure(tmp_path):
    game = "cells = [0, 0, 0]\nfor v in moves:\n{}print(cells)\n"
    own = "    cells[v % 3] = 0 if v == 7 else cells[v % 3] + v % 9\n    cells[0] += 1\n"
    reference = "    cells[v % 3] += v\n    cells[v % 3] *= v != 7\n    cells[0] += 1\n"
    found = parting(tmp_path, game.format(own), game.format(reference), [1, 7, 2, 9])
    assert (found.round, found.got, found.expected) == (4, [[3, 0, 2]], [[12, 0, 2]])


def test_a_placeholder_is_no_departure(tmp_path):
    game = "total = 0\nfor v in moves:\n    gain = 2 * v or {}\n    total += max(gain, 0) % {}\n"
    found = parting(tmp_path, game.format(-1, 18), game.format(0, 99), [0, 3, 9])
    assert (found.round, found.own.variable, found.got, found.expected) == (3, "total", 6, 24)


def test_a_dictionary_is_held_against_a_list_by_its_keys(tmp_path):
    own = "cells = {}\nfor v in moves:\n    cells[v % 3] = cells.get(v % 3, 0) + v % 9\n"
    reference = "cells = [0, 0, 0]\nfor v in moves:\n    cells[v % 3] += v\n"
    found = parting(tmp_path, own, reference, [2, 3, 9])
    assert (found.round, found.got, found.expected) == (3, [[3, 0, 2]], [[12, 0, 2]])


def test_a_place_is_read_from_the_columns_that_hold_one(tmp_path):
    game = "pieces = [[0, 0, 1, {}]]\nfor v in moves:\n    pieces[0][v % 2] += v % {}\n"
    found = parting(tmp_path, game.format(0, 9), game.format(5, 99), [1, 2, 9])
    assert (found.round, found.got, found.expected) == (3, [[1]], [[10]])


def test_a_program_that_stops_early_is_told_both_counts(tmp_path):
    game = "total = 0\nwhile moves and moves[0] != {}:\n    total += moves.pop(0)\n"
    found = parting(tmp_path, game.format(9), game.format(99), [1, 2, 9])
    assert "got there was 3. For the reference at its line 3, it was 7." in found.sentence


@pytest.mark.parametrize(("rows", "drawn"), [(3, 3), (31, 1)])
def test_a_grid_is_drawn_with_its_empty_rows_but_without_its_room_to_spare(tmp_path, rows, drawn):
    game = "grid = [[0, 0] for _ in range({})]\nfor v in moves:\n    grid[0][v % 2] += v % {}\n"
    found = parting(tmp_path, game.format(rows, 9), game.format(3, 99), [2, 9])
    assert found.got == [[2, 0], [0, 0], [0, 0]][:drawn]


def test_a_grid_is_not_read_as_a_table(tmp_path):
    """Only their first columns agree."""
    game = (
        "grid = [[0] + [{}] * moves[-1] for _ in range(3)]\nfor v in moves:\n"
        "    grid[v % 3][0] += v % {}\n    total = sum(row[0] for row in grid)\n"
    )
    found = parting(tmp_path, game.format(1, 9), game.format(0, 99), [2, 9])
    assert (found.own.variable, found.got, found.expected) == ("total", 2, 11)


def test_a_round_that_only_one_program_skips_puts_nothing_out_of_step(tmp_path):
    own = "for v in moves:\n    if v == 3:\n        continue\n    cells[v % 3] += v % 9\n"
    reference = "for v in moves:\n    cells[v % 3] += v * (v != 3)\n"
    found = parting(tmp_path, CELLS + own, CELLS + reference, [3, 1, 3, 9])
    assert (found.round, found.before, found.got, found.expected) == (4, [[0, 1]], [[0, 1]], [[9, 1]])


def test_a_fault_that_most_right_answers_hide_is_seen_in_its_first_round(tmp_path):
    """The cells go wrong at each 1, and the total only at a 9."""
    game = CELLS + "total = 0\nfor v in moves:\n    cells[v % 3] += v + {}\n    total += v % {}\n"
    found = parting(tmp_path, game.format("(v == 1)", 9), game.format(0, 99), [2, 1, 3, 9])
    assert (found.round, found.own.variable) == (2, "cells")


@pytest.mark.parametrize(
    ("own", "reference", "words"),
    [
        (
            "grid = [[[7, 0], [7, 0]], [[7, 0], [7, 0]]]\nfor v in moves:\n    grid[0][v % 2][1] += v % 9\n",
            "grid = [[0, 0], [0, 0]]\nfor v in moves:\n    grid[0][v % 2] += v\n",
            "grid, by item 1 of each cell, held 1 at [0][1]",
        ),
        (
            "boss = [7, 0]\nfor v in moves:\n    boss[1] += v % 9\n",
            "column = 0\nfor v in moves:\n    column += v\n",
            "item 1 of boss was 3",
        ),
        (
            "rows = [0, 0, 0]\nfor v in moves:\n    rows[v % 3] += v % 9\n",
            "rows = [1, 1, 1]\nfor v in moves:\n    rows[v % 3] += v\n",
            "rows, less 1, held 9",
        ),
    ],
    ids=["a grid of records", "a record and a number", "counting from 0 and from 1"],
)
def test_a_state_is_found_in_another_layout(tmp_path, own, reference, words):
    found = parting(tmp_path, own, reference, [1, 2, 9])
    assert found.round == 3
    assert words in found.sentence


def test_a_sum_after_the_game_is_in_no_round(tmp_path):
    game = CELLS + (
        "for v in moves:\n    cells[v % 3] += v\n    cells[0] += 1\n    cells[1] += 1\n"
        "total = 0\nfor v in moves:\n    total += v % {}\n"
    )
    found = parting(tmp_path, game.format(9), game.format(99), [1, 9])
    assert (found.round, found.own.variable, found.expected - found.got) == (None, "total", 9)


def test_the_steps_of_a_game_within_a_test_case_are_compared(tmp_path):
    game = "for case in range(2):\n    cells = [case, 0, 0]\n    for v in moves:\n{}"
    steps = "        cells[v % 3] += v % {}\n        cells[1] += 1\n"
    found = parting(tmp_path, game.format(steps.format(9)), game.format(steps.format(99)), [2, 9])
    assert (found.before, found.got, found.expected) == ([[0, 1, 2]], [[0, 2, 2]], [[9, 2, 2]])


def test_a_working_copy_is_no_departure_if_the_board_is_right_after_it(tmp_path):
    step = "for v in moves:\n    work = cells[:]\n    work[v % 3] += v % 9\n"
    own = step + "    cells = [0, 0, 0] if v == 7 else work[:]\n"
    reference = "for v in moves:\n"
    reference += "    cells = [(x + v * (k == v % 3)) * (v != 7) for k, x in enumerate(cells)]\n"
    found = parting(tmp_path, CELLS + own, CELLS + reference, [1, 7, 2, 9])
    assert (found.round, found.got, found.expected) == (4, [[0, 0, 2]], [[9, 0, 2]])
