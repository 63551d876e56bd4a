import hashlib

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.rain import PUZZLE
from tests.support import board


def oracle(rows, commands):
    n = len(rows)
    water = {(r, c): amount for r, row in enumerate(rows) for c, amount in enumerate(row)}
    clouds = {(r, c) for r, c in water if r >= n - 2 and c < 2}
    for direction, distance in commands:
        compass = ["W", "NW", "N", "NE", "E", "SE", "S", "SW"][direction - 1]
        down, right = ("S" in compass) - ("N" in compass), ("E" in compass) - ("W" in compass)
        wet = {(r, c) for r, c in water if ((r - down * distance) % n, (c - right * distance) % n) in clouds}
        rained = {cell: amount + (cell in wet) for cell, amount in water.items()}
        water = rained.copy()
        for r, c in wet:
            water[r, c] += sum(rained.get((y, x), 0) > 0 for y in (r - 1, r + 1) for x in (c - 1, c + 1))
        clouds = {cell for cell, amount in water.items() if amount >= 2} - wet
        for cell in clouds:
            water[cell] -= 2
    return sum(water.values())


def test_the_standard_boards_agree_with_the_oracle():
    for start in PUZZLE.standard_boards:
        assert gridcoach.solve(start).values == (oracle(start.rows, start.commands),)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1 1/0/1 1", 1, "from 2 to 50"),
        ("2 1/0 0/0 101/1 1", 3, "water from 0 to 100"),
        ("2 1/0 0/0 0/9 1", 4, "direction d from 1 to 8"),
        ("2 2/0 0/0 0/1 1/1 51", 5, "distance s from 1 to 50"),
    ],
)
def test_a_board_outside_the_limits_is_refused_with_its_line(text, line, cause):
    with pytest.raises(gridcoach.InputError, match=cause) as refusal:
        gridcoach.parse(text.replace("/", "\n"), "rain")
    assert refusal.value.line == line


def test_the_pictures_mark_the_clouds_and_the_wet_cells():
    story = PUZZLE.explain(board("3 1/5 5 0/0 0 0/0 0 2/8 1"), None, Deadline())
    _start, move, _rain, _diagonals, clouds, _end = story.frames
    wet = {(0, 0), (0, 2), (2, 0), (2, 2)}
    assert set(move.places_of("outline")) == set(clouds.places_of("dot")) == wet
    assert clouds.places_of("outline") == [(0, 1)]


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(str(gridcoach.generate("rain", seed=seed)) for seed in range(5))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "f0615651eb21"
