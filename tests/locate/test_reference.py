"""Where a program is said to differ from a reference. Each program is right until it reads a 9."""

import random

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.locate.findings import Failure
from gridcoach.locate.reference import parting_of
from gridcoach.own.board import OwnBoard
from gridcoach.trace.probed import probed
from tests.follow.programs import subject

READ = "moves = list(map(int, input().split()))\n"
CELLS = "cells = [0, 0, 0]\n"
PASSING = [" ".join(map(str, random.Random(seed).choices(range(1, 7), k=6))) for seed in range(4)]


def parting(folder, own, reference, failing):
    """The first line of a program's text is its line 2."""
    mine, theirs = subject(folder, "own.py", READ + own), subject(folder, "ref.py", READ + reference)
    with probed(mine, Deadline()) as one, probed(theirs, Deadline()) as other:
        return parting_of((one, other), Failure(OwnBoard.of(failing), "WA", ""), PASSING)


def test_it_names_the_place_both_values_and_the_lines_that_wrote_them(tmp_path):
    game = CELLS + "for v in moves:\n{}    cells[0] += 1\n"
    own = "    cells[v % 3] = 0 if v == 7 else cells[v % 3] + v % 7\n"
    reference = "    cells[v % 3] += v\n    cells[v % 3] *= v != 7\n"
    found = parting(tmp_path, game.format(own), game.format(reference), "1 7 2 8")
    assert found.sentence == (
        "After round 4, cells[2] is 3, and the reference's cells[2] is 10. "
        "That far, the two agree on each passing input that was compared (4)."
    )
    assert (found.before, found.got, found.expected) == ([[3, 0, 2]], [[4, 0, 3]], [[4, 0, 10]])
    assert (found.own.line, found.reference.line) == (4, 4)
    assert found.frames[-1].places_of("mismatch") == [(0, 2)]


def test_a_write_that_is_missing_is_said_to_be(tmp_path):
    own = CELLS + "for v in moves:\n    if v < 9:\n        cells[v % 3] += v\n"
    found = parting(tmp_path, own, CELLS + "for v in moves:\n    cells[v % 3] += v\n", "1 9")
    assert (found.own.is_written, found.reference.line) == (False, 4)
    assert found.sentence.endswith("No line changed cells[0] in that round.")


def test_two_variables_that_ever_differ_on_a_passing_input_are_not_compared(tmp_path):
    game = "total = 0\nfor v in moves:\n    total += {}\n"
    assert parting(tmp_path, game.format(f"v % 9 + (v == {PASSING[0][0]})"), game.format("v"), "9 9") is None


def test_two_variables_that_seldom_change_are_not_compared(tmp_path):
    game = "odd = 0\nfor v in moves:\n    odd = (odd + v % {}) % 2\n"
    assert parting(tmp_path, game.format(9), game.format(99), "1 9") is None


def test_a_copy_that_only_looks_like_the_state_is_no_difference(tmp_path):
    own = CELLS + "low = cells[:]\nfor v in moves:\n    low[v % 3] += v % 9\n    cells[v % 3] += v\n"
    assert parting(tmp_path, own, CELLS + "for v in moves:\n    cells[v % 3] += v\n", "1 9") is None


def test_a_round_that_only_one_program_skips_puts_nothing_out_of_step(tmp_path):
    own = "for v in moves:\n    if v == 3:\n        continue\n    cells[v % 3] += v % 8\n"
    reference = "for v in moves:\n    cells[v % 3] += v * (v != 3)\n"
    found = parting(tmp_path, CELLS + own, CELLS + reference, "3 1 3 9")
    assert (found.round, found.own.line, found.got, found.expected) == (4, 6, [[1, 1, 0]], [[9, 1, 0]])


def test_a_fault_that_passing_inputs_hide_in_later_rounds_is_seen_in_the_first(tmp_path):
    game = "total = 0\nfor k, v in enumerate(moves):\n    total += {}\n"
    found = parting(tmp_path, game.format("v % 8 + (k == 5)"), game.format("v"), "1 2 9")
    assert (found.round, found.got, found.expected) == (3, 4, 12)


@pytest.mark.parametrize(
    ("own", "reference", "words"),
    [
        (
            "cells = {}\nfor v in moves:\n    cells[v % 3] = cells.get(v % 3, 0) + v % 8\n",
            CELLS + "for v in moves:\n    cells[v % 3] += v\n",
            "cells[0] is 1, and the reference's cells[0] is 9",
        ),
        (
            "grid = [[[7, 0], [7, 0]], [[7, 0], [7, 0]]]\nfor v in moves:\n    grid[0][v % 2][1] += v % 8\n",
            "grid = [[0] * 9 for _ in range(9)]\nfor v in moves:\n    grid[1][v % 2 + 1] += v\n",
            "grid[0][1][1] is 2, and the reference's grid[1][2] is 10",
        ),
        (
            "class P: d = 0\np = [P(), P()]\nfor v in moves:\n    p[v % 2].d += v % 8\n",
            "ways = [[5, 0], [5, 0]]\nfor v in moves:\n    ways[v % 2][1] += v\n",
            "p[1].d is 2, and the reference's ways[1][1] is 10",
        ),
        (
            "row = 0\nfor v in moves:\n    row += v % 8\n",
            "boss = [7, 1]\nfor v in moves:\n    boss[1] += v\n",
            "if boss[1] counts from 1",
        ),
    ],
    ids=["a map and a list", "records and a padded grid", "objects and rows", "counting from 0 and from 1"],
)
def test_a_state_is_found_in_another_layout(tmp_path, own, reference, words):
    found = parting(tmp_path, own, reference, "1 2 9")
    assert (found.round, words in found.sentence) == (3, True)
