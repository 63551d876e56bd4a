import time

from hypothesis import given

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.border import PUZZLE, conflict
from tests import oracles
from tests.support import board, border_boards


def keeping(rows, cells):
    return [
        "".join(cell if (r, c) in cells else "." for c, cell in enumerate(row)) for r, row in enumerate(rows)
    ]


@given(border_boards())
def test_a_yes_shows_the_solvers_fence_and_a_no_shows_a_minimal_set(start):
    frames, valid = PUZZLE.explain(start, None, Deadline()).frames, oracles.valid_fences(start.rows)
    if valid:
        fence = tuple(frames[-1].places_of("wall"))
        regions = [(tint.places, tint.coloured_like) for tint in frames[-1].overlays_of("tint")]
        assert fence == gridcoach.solve(start).fence
        assert frames[1].facts["valid_fences"] == len(valid)
        assert {frozenset(cells) for cells, _owner in regions} == oracles.regions(start.size, fence)
        for cells, owner in regions:
            assert {start.rows[r][c] for r, c in cells} - {"."} == {owner} - {None}
    else:
        animals = set(frames[-1].places_of("ring"))
        assert frames[-1].facts["minimal"]
        assert not oracles.valid_fences(keeping(start.rows, animals))
        assert all(oracles.valid_fences(keeping(start.rows, animals - {each})) for each in animals)


def test_a_large_no_is_reduced_to_its_one_conflict():
    rows = [list("A" * 30) for _row in range(30)]
    rows[17][9] = rows[18][10] = "B"
    frame = PUZZLE.explain(gridcoach.BorderBoard(tuple(map("".join, rows))), None, Deadline(60)).frames[-1]
    assert frame.facts["minimal"]
    assert {(17, 9), (18, 10)} & set(frame.places_of("ring"))
    assert len(frame.places_of("ring")) <= 8


def test_when_time_runs_out_the_set_is_still_impossible_and_says_that_it_may_not_be_minimal(monkeypatch):
    def too_hard(rows, deadline):
        time.sleep(max(0, deadline.left))
        raise gridcoach.UndecidedError

    monkeypatch.setattr(conflict, "any_fence", too_hard)
    start = board("3/AB./BA./..C")
    frame = PUZZLE.explain(start, None, Deadline(0.05)).frames[-1]
    assert not frame.facts["minimal"]
    assert "may not be minimal" in frame.notes[-1]
    assert not oracles.valid_fences(keeping(start.rows, frame.places_of("ring")))
