"""Where a program is said to differ from a reference, or a mended copy. Each is right until it reads a 9."""

import random

import pytest

from gridcoach.locate.findings import Findings
from gridcoach.own.board import OwnBoard
from gridcoach.render.sightings import sentences_on
from tests.locate.programs import sides_of, subject

READ = "moves = list(map(int, input().split()))\n"
CELLS = "cells = [0, 0, 0]\n"
PASSING = [" ".join(map(str, random.Random(seed).choices(range(1, 7), k=6))) for seed in range(4)]


def difference(folder, own, reference, failing, mended=None):
    """The first line of a program's text is its line 2."""
    with sides_of(
        subject(folder, "own.py", READ + own), OwnBoard.of(failing), map(OwnBoard.of, PASSING)
    ) as sides:
        mended = mended and READ + mended
        found = (
            sides.beside_reference(subject(folder, "ref.py", READ + reference), mended)
            if reference
            else sides.beside_repair(mended)
        )
    return found and found[0]


def sentence(found):
    return " ".join(sentences_on(None, Findings(sighting=found)))


def test_it_names_the_place_both_values_and_the_lines_that_wrote_them(tmp_path):
    game = CELLS + "for v in moves:\n{}    cells[0] += 1\n"
    own, reference = "    cells[v % 3] += v % 7\n", "    cells[v % 3] += v\n"
    found = difference(tmp_path, game.format(own), game.format(reference), "1 3 2 8")
    assert sentence(found) == (
        "In round 4, after line 4, `cells[2]` is 3, and the reference's `cells[2]` is 10. Line 4 wrote that. "
        "The two agree at that point on 4 other inputs."
    )
    assert (found.got, found.expected, found.other.writer) == ([[6, 1, 3]], [[6, 1, 10]], 4)


def test_a_write_that_is_missing_is_said_to_be(tmp_path):
    own = CELLS + "for v in moves:\n    if v < 9:\n        cells[v % 3] += v\n"
    found = difference(tmp_path, own, CELLS + "for v in moves:\n    cells[v % 3] += v\n", "1 9")
    assert (found.own.is_new, found.other.writer) == (False, 4)
    assert (
        "`cells[0]` is 0, and the reference's `cells[0]` is 9. It has not changed since line 2"
        in sentence(found)
    )


def test_two_variables_that_ever_differ_on_a_passing_input_are_not_compared(tmp_path):
    game = "total = 0\nfor v in moves:\n    total += {}\n"
    assert (
        difference(tmp_path, game.format(f"v % 9 + (v == {PASSING[0][0]})"), game.format("v"), "9 9") is None
    )


def test_two_variables_that_seldom_change_are_not_compared(tmp_path):
    game = "odd = 0\nfor v in moves:\n    odd = (odd + v % {}) % 2\n"
    assert difference(tmp_path, game.format(9), game.format(99), "1 9") is None


def test_a_copy_that_only_looks_like_the_state_is_no_difference(tmp_path):
    own = CELLS + "low = cells[:]\nfor v in moves:\n    low[v % 3] += v % 9\n    cells[v % 3] += v\n"
    assert difference(tmp_path, own, CELLS + "for v in moves:\n    cells[v % 3] += v\n", "1 9") is None


def test_a_piece_that_one_program_drops_and_the_other_keeps_is_no_difference(tmp_path):
    game = "lives = [50, 8]\nfor v in moves:\n    lives[0] -= v\n    if v == 9:\n        {}\n"
    assert difference(tmp_path, game.format("lives[1] = -1"), game.format("lives.pop()"), "1 9") is None
    assert difference(tmp_path, game.format("lives[1] = -1"), game.format("lives[1] = 2"), "1 9")


def test_a_round_that_only_one_program_skips_puts_nothing_out_of_step(tmp_path):
    own = "for v in moves:\n    if v == 3:\n        continue\n    cells[v % 3] += v % 8\n"
    reference = "for v in moves:\n    cells[v % 3] += v * (v != 3)\n"
    found = difference(tmp_path, CELLS + own, CELLS + reference, "3 1 3 9")
    assert (found.round, found.own.writer, found.got, found.expected) == (4, 6, [[1, 1, 0]], [[9, 1, 0]])


def test_two_variables_that_agree_only_in_the_first_rounds_are_not_compared(tmp_path):
    game = "total = 0\nfor k, v in enumerate(moves):\n    total += {}\n"
    assert difference(tmp_path, game.format("v % 8 + (k == 5)"), game.format("v"), "1 2 9") is None
    found = difference(tmp_path, game.format("v % 8"), game.format("v"), "1 2 9")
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
            "boss[1] counts from 1",
        ),
    ],
    ids=["a map and a list", "records and a padded grid", "objects and rows", "counting from 0 and from 1"],
)
@pytest.mark.variations
def test_a_state_is_found_in_another_layout(tmp_path, own, reference, words):
    found = difference(tmp_path, own, reference, "1 2 9")
    assert (found.round, words in sentence(found).replace("`", "")) == (3, True)


@pytest.mark.thorough
def test_a_mended_copy_pairs_what_a_silent_fault_would_keep_apart(tmp_path):
    game = "face = 0\nfor v in moves:\n    face = (face + {}) % 11\n"
    own, reference = game.format("v + 1"), game.format("v").replace("face", "d")
    assert difference(tmp_path, own, reference, "1 2") is None
    found = difference(
        tmp_path, own, reference, "1 2", mended="# One line more.\nunused = 0\n" + game.format("v")
    )
    assert (found.teacher, found.round, found.own.place, found.other.place) == ("repair", 1, "face", "d")


def test_beside_a_mended_copy_a_variable_needs_no_pairing(tmp_path):
    game = "odd = 0\nfor v in moves:\n    odd = (odd + v % {}) % 2\n"
    assert sentence(difference(tmp_path, game.format(9), None, "2 9", mended=game.format(99))) == (
        "In round 2, after line 4, `odd` is 0. With the change, it is 1. "
        "It has not changed since line 2 wrote it."
    )


def test_the_last_write_is_the_one_before_that_point_and_is_seen_through_an_alias(tmp_path):
    game = (
        CELLS
        + "def put(row, value):\n    row[1] = value\nfor v in moves:\n    put(cells, cells[1] + v % {})\n"
    )
    game += "    cells[1] += 1\n    cells[1] -= 1\n"
    found = difference(tmp_path, game.format(8), game.format(99), "1 9")
    assert (found.own.line, found.own.writer, found.own.function) == (6, 4, "put")


@pytest.mark.parametrize(
    ("column", "got", "expected"),
    [
        (0, [[5, 5], [4, 0], [2, 0]], [[7, 7], [12, 0], [2, 0]]),
        (1, [[None] * 2, [None, 4], [None, 2]], [[None] * 2, [None, 12], [None, 2]]),
    ],
)
@pytest.mark.variations
def test_a_picture_holds_the_difference_and_no_cell_that_was_not_read(tmp_path, column, got, expected):
    game = "grid = [[{}] * 2, [0, 0], [0, 0]]\nc = {}\nfor v in moves:\n    grid[2 - v % 2][c] += v % {}\n"
    found = difference(tmp_path, game.format(5, column, 8), game.format(7, column, 99), "3 2 9")
    assert (found.got, found.expected) == (got, expected)
