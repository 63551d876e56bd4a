import hashlib
import re
from itertools import pairwise

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.blizzard import PUZZLE


def peeled(rows):
    """The cells from the top left inwards: take the top row, and turn what is left."""
    return [*rows[0], *peeled(list(zip(*rows[1:], strict=True))[::-1])] if rows else []


def oracle(rows, commands):
    n, score = len(rows), 0
    track = peeled([[(r - n // 2, c - n // 2) for c in range(n)] for r in range(n)])[-2::-1]
    marbles = "".join(map(str, peeled(rows)[-2::-1])).rstrip("0")
    for direction, distance in commands:
        ray = {[(-k, 0), (k, 0), (0, -k), (0, k)][direction - 1] for k in range(1, distance + 1)}
        marbles = "".join(marble for marble, place in zip(marbles, track, strict=False) if place not in ray)
        while True:
            runs = re.findall("1+|2+|3+", marbles)
            if all(len(run) < 4 for run in runs):
                break
            score += sum(int(run[0]) * len(run) for run in runs if len(run) >= 4)
            marbles = "".join(run for run in runs if len(run) < 4)
        marbles = "".join(f"{len(run)}{run[0]}" for run in runs)[: len(track)]
    return score


def test_the_standard_boards_agree_with_the_oracle():
    for start in PUZZLE.standard_boards:
        assert gridcoach.solve(start).values == (oracle(start.rows, start.commands),)


def test_each_form_of_each_misreading_fails_on_several_standard_boards():
    truth = PUZZLE.variants[0]
    answers = {start: truth.predict(start) for start in PUZZLE.standard_boards if start.size < 10}
    for misreading in PUZZLE.misreadings:
        for form in misreading.forms:
            variant = PUZZLE.variant([misreading], [form])
            assert sum(variant.predict(start) != answer for start, answer in answers.items()) >= 2, form


def test_a_standard_board_bursts_nearly_all_its_marbles_four_at_a_time():
    waves = [sum(step.stage == "burst" for step in PUZZLE.steps(start)) for start in PUZZLE.standard_boards]
    assert max(waves) > 590


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("4 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0/1 1", 1, "an odd size N, but found 4"),
        ("3 1/0 0 0/0 2 0/0 0 0/1 1", 3, "0 in the centre cell, but found 2"),
        ("3 1/0 0 0/4 0 0/0 0 0/1 1", 3, "from 0 to 3"),
        ("3 1/0 0 0/1 0 0/0 2 0/1 1", 4, r"no gap on the track, but the marble at \(2, 1\)"),
        ("3 1/0 0 0/1 0 2/2 2 2/1 1", 3, r"a fourth at \(1, 2\)"),
        ("3 1/0 0 0/0 0 0/0 0 0/5 1", 5, "direction d from 1 to 4"),
        ("3 1/0 0 0/0 0 0/0 0 0/1 2", 5, r"distance s from 1 to \(N - 1\) / 2 = 1"),
    ],
)
def test_a_board_outside_the_limits_is_refused_with_its_line(text, line, cause):
    with pytest.raises(gridcoach.InputError, match=cause) as refusal:
        gridcoach.parse(text.replace("/", "\n"), "blizzard")
    assert refusal.value.line == line


def test_the_slides_that_close_the_gaps_lead_to_the_next_picture():
    frames = PUZZLE.explain(gridcoach.generate("blizzard", seed=1), None, Deadline()).frames
    slides = [(before, frame, move) for before, frame in pairwise(frames) for move in frame.moves]
    assert slides
    assert all(before.cells[r][c] == frame.cells[y][x] for before, frame, ((r, c), (y, x)) in slides)


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(str(gridcoach.generate("blizzard", seed=seed)) for seed in range(5))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "ab634b140a0e"


def test_a_board_is_also_one_of_rain_so_it_must_be_named():
    with pytest.raises(gridcoach.InputError, match="blizzard and rain alike"):
        gridcoach.parse(str(gridcoach.generate("blizzard")))
