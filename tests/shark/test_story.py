from itertools import pairwise

import pytest
from hypothesis import given

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.shark import PUZZLE
from tests import oracles
from tests.support import board, shark_boards


@given(shark_boards())
def test_each_frame_follows_from_the_one_before_and_the_last_total_is_the_score(start):
    frames, n = PUZZLE.explain(start, None, Deadline()).frames, start.size
    assert oracles.blocks_of(frames[0].cells) == oracles.blocks_of(start.rows)
    for before, frame in pairwise(frames):
        old, new = oracles.blocks_of(before.cells), oracles.blocks_of(frame.cells)
        if frame.stage == "remove":
            groups = oracles.shark_groups(old)
            assert [(g["size"], g["rainbows"], g["anchor"]) for g in before.facts["groups"]] == [
                g[:3] for g in groups
            ]
            assert set(before.places_of("outline")) == groups[0][3]
            assert new == {cell: block for cell, block in old.items() if cell not in groups[0][3]}
        elif frame.stage in ("fall", "settle"):
            assert new == oracles.shark_fall(old, n)
            assert new == {dict(frame.moves).get(cell, cell): block for cell, block in old.items()}
        else:
            assert new == (oracles.shark_turn(old, n) if frame.turned else old)
    assert frames[-1].facts["total"] == oracles.shark_score(start.rows) == gridcoach.solve(start).score


@pytest.mark.parametrize(
    ("text", "clause", "words"),
    [
        ("2 1/1 1/-1 -1", "only", "the only group"),
        ("2 2/1 0/2 2", "size", "size 3 beats size 2"),
        ("3 3/-1 0 1/-1 -1 3/-1 -1 3", "rainbows", "rainbow count 1 beats 0"),
        ("2 2/1 1/2 2", "row", "anchor row 1 beats row 0"),
        ("2 2/1 2/1 2", "column", "anchor column 1 beats column 0"),
    ],
)
def test_the_deciding_clause_is_named(text, clause, words):
    frame = PUZZLE.explain(board(text), None, Deadline()).frames[0]
    assert frame.facts["decided_by"] == clause
    assert words in frame.notes[0]


def test_picked_rounds_are_those_of_the_whole_game():
    start = gridcoach.generate("shark", 9, seed=4)
    whole = PUZZLE.explain(start, None, Deadline()).chapters
    assert PUZZLE.explain(start, range(3, 6), Deadline()).chapters == whole[2:5]
    assert PUZZLE.explain(start, range(4, 999), Deadline()).chapters == whole[3:]
    for missing in (len(whole), 500):
        with pytest.raises(gridcoach.InputError, match=f"game is {len(whole) - 1}"):
            PUZZLE.explain(start, range(missing, missing + 1), Deadline())


@pytest.mark.thorough
def test_a_long_game_is_refused_with_rounds_that_do_fit():
    start = gridcoach.generate("shark", 150, seed=1)
    with pytest.raises(gridcoach.InputError, match="--round 1-8"):
        PUZZLE.explain(start, None, Deadline())
    assert len(PUZZLE.explain(start, range(1, 9), Deadline()).chapters) == 8
