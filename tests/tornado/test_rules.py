import hashlib

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.tornado import PUZZLE
from tests.support import board


def oracle(rows):
    """Places are complex numbers, so that multiplying by the heading turns the pattern."""
    sand = {complex(r, c): amount for r, row in enumerate(rows) for c, amount in enumerate(row)}
    on_board = set(sand)
    pattern = {2: 5, 1 + 1j: 10, 1 - 1j: 10, 1j: 7, -1j: 7, 2j: 2, -2j: 2, -1 + 1j: 1, -1 - 1j: 1}
    at, heading = len(rows) // 2 * (1 + 1j), -1j
    for leg in range(2 * len(rows)):
        for _move in range(leg // 2 + 1):
            at += heading
            amount = sand.pop(at)
            landing = {offset: amount * percent // 100 for offset, percent in pattern.items()}
            landing[1] = amount - sum(landing.values())
            for offset, share in landing.items():
                sand[at + offset * heading] = sand.get(at + offset * heading, 0) + share
            if at == 0:
                return sum(amount for place, amount in sand.items() if place not in on_board)
        heading *= 1j
    raise AssertionError("the spiral missed the corner")


def test_the_engine_and_the_rules_agree_with_the_oracle():
    for start in PUZZLE.standard_boards[:-1]:
        expected = (oracle(start.rows),)
        assert gridcoach.solve(start).values == expected
        assert PUZZLE.variants[0].predict(start).values == expected


@pytest.mark.thorough
def test_the_engine_agrees_with_the_oracle_on_the_largest_board():
    largest = PUZZLE.standard_boards[-1]
    assert gridcoach.solve(largest).values == (oracle(largest.rows),)


def test_just_one_standard_board_has_the_largest_size():
    assert [start.size for start in PUZZLE.standard_boards if start.size > 101] == [499]


def test_the_largest_board_loses_half_its_rings_in_the_first_steps():
    steps = PUZZLE.smaller(PUZZLE.standard_boards[-1])
    assert [next(steps).size for _step in range(3)] == [3, 251, 375]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("4/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", 1, "an odd size N, but found 4"),
        ("501/0", 1, "from 3 to 499"),
        ("3/0 0 0/0 5 0/0 0 0", 3, "0 in the centre cell, but found 5"),
        ("3/0 0 0/0 0 0/0 0 1001", 4, "from 0 to 1000"),
    ],
)
def test_a_board_outside_the_limits_is_refused_with_its_line(text, line, cause):
    with pytest.raises(gridcoach.InputError, match=cause) as refusal:
        gridcoach.parse(text.replace("/", "\n"), "tornado")
    assert refusal.value.line == line


def test_gen_refuses_an_even_size():
    with pytest.raises(gridcoach.InputError, match="odd size"):
        gridcoach.generate("tornado", 4)


def test_a_picture_marks_where_the_sand_went():
    move, scatter = PUZZLE.explain(board("3/0 0 0/0 0 0/0 20 0"), range(3, 4), Deadline()).frames
    assert move.notes == ["The tornado moves right to (2, 1), where the sand is 20."]
    assert scatter.cells == [[0, 0, 0], [0, 1, 2], [0, 0, 13]]
    assert scatter.places_of("dot") == [(1, 1), (1, 2), (2, 2)]
    assert scatter.notes[-1] == "Sand off the board: 4 in this move, and 4 so far."


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(str(gridcoach.generate("tornado", seed=seed)) for seed in range(5))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "8c09219b33d9"
