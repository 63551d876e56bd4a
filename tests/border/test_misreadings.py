from itertools import pairwise

import pytest
from hypothesis import given, settings

import gridcoach
from gridcoach.puzzles.border import PUZZLE, search
from tests import oracles
from tests.support import border_boards

TRUTH, *MISREAD = [variant for variant in PUZZLE.variants if len(variant.misreadings) < 2]
BY_ID = {variant.misreadings[0].id: variant for variant in MISREAD}


def regions_holding(rows, fence, letter):
    return sum(any(rows[r][c] == letter for r, c in region) for region in oracles.regions(len(rows), fence))


def on_coast(n, a, b):
    return any(a[axis] == b[axis] in (0, n) for axis in (0, 1))


RESTRICTIONS = {
    "no-coast": lambda rows, fence: not any(on_coast(len(rows), a, b) for a, b in pairwise(fence[1:-1])),
    "down-right-only": lambda rows, fence: len(fence) == 2 * len(rows) + 1,
    "species-whole": lambda rows, fence: all(regions_holding(rows, fence, letter) < 2 for letter in "ABC"),
    "two-regions": lambda rows, fence: len(oracles.regions(len(rows), fence)) <= 2,
}


@pytest.mark.parametrize("name", RESTRICTIONS)
@settings(max_examples=25)
@given(start=border_boards())
def test_a_restricting_misreading_allows_just_the_fences_that_it_describes(name, start):
    allowed = [fence for fence in oracles.valid_fences(start.rows) if RESTRICTIONS[name](start.rows, fence)]
    assert BY_ID[name].allows(start, "no") == (not allowed)
    for fence in oracles.all_fences(start.size):
        assert BY_ID[name].allows(start, str(gridcoach.BorderAnswer(start, fence))) == (fence in allowed)


def test_the_standard_boards_tell_every_misreading_from_the_truth_and_from_each_other():
    assert list(BY_ID) == [*RESTRICTIONS, "animals-swim", "corner-twice", "neighbours-only"]
    boards = PUZZLE.standard_boards
    assert len({tuple(map(variant.predict, boards)) for variant in (TRUTH, *MISREAD)}) == 8


def test_each_witness_shows_its_misreading():
    for variant, witness in zip(MISREAD, PUZZLE.witnesses, strict=True):
        assert variant.predict(witness) != bool(oracles.valid_fences(witness.rows))


def test_the_standard_boards_reach_the_extremes():
    large = [
        board.rows for board in PUZZLE.standard_boards if 0 < search.valid_fences(board.rows).bit_count() < 3
    ]
    fences = [(len(rows), search.find_fence(rows)) for rows in large]
    assert max(len(fence) - 1 for _n, fence in fences) == 24
    assert max(len(oracles.regions(n, fence)) for n, fence in fences) == 6
