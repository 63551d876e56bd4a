import pytest
from hypothesis import given

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.core.seeded import SeededRandom
from gridcoach.puzzles.border import boards, sat, search, solving
from tests import oracles
from tests.support import ROOT, border_boards


@pytest.mark.parametrize(("n", "count"), [(1, 2), (2, 12), (3, 184), (4, 8512)])
def test_fence_counts(n, count):
    assert search.valid_fences(("." * n,) * n).bit_count() == len(oracles.all_fences(n)) == count


def assert_all_agree(board):
    valid = oracles.valid_fences(board.rows)
    assert search.valid_fences(board.rows).bit_count() == len(valid)
    for fence in (gridcoach.solve(board).fence, sat.find_fence(board.rows, Deadline())):
        assert fence in valid if valid else fence is None


@given(border_boards())
def test_both_engines_equal_the_oracle(board):
    assert_all_agree(board)


@pytest.mark.thorough
def test_both_engines_equal_the_oracle_at_the_contests_largest_size():
    random = SeededRandom(1)
    for _board in range(40):
        assert_all_agree(boards.fresh(random, 4))


@pytest.mark.parametrize(
    "path", sorted((ROOT / "benchmarks/boards/border").iterdir()), ids=lambda path: path.stem
)
@pytest.mark.variations
def test_every_benchmark_board_is_decided(path):
    board = gridcoach.parse(path.read_bytes())
    fence = gridcoach.solve(board).fence
    assert oracles.separates(board.rows, fence) if ".yes." in path.name else fence is None


def test_a_wrong_fence_from_an_engine_is_never_given_out(monkeypatch):
    monkeypatch.setattr(search, "find_fence", lambda rows: oracles.all_fences(2)[0])
    with pytest.raises(AssertionError, match="species-meet"):
        solving.verified_fence(("AB", "BA"), Deadline())
