import itertools
import sys

import pytest
from hypothesis import given
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.shark import PUZZLE, engines
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED
from gridcoach.puzzles.shark.engines.portable import Game
from gridcoach.puzzles.shark.rules import Rules
from tests import oracles
from tests.support import shark_boards

SHAPES = [
    {},
    {"colours": 1},
    {"colours": 2, "black": 0, "rainbow": 0},
    {"rainbow": 0.5},
    {"black": 0.5},
    {"colours": 7},
    {"colours": 40, "rainbow": 0.3},
    {"colours": 3000, "rainbow": 0.4},
    {"family": "patches"},
    {"family": "checkerboard"},
]


def portable_score(rows):
    return sum(size * size for size in iter(Game(rows).play_round, 0))


def kernel_score(rows):
    pytest.importorskip("numba")
    from gridcoach.puzzles.shark.engines import kernel

    return sum(points for points, _removed in kernel.finish(Game(rows)))


@pytest.mark.parametrize("engine", [Rules().score, portable_score, kernel_score])
@given(board=shark_boards())
def test_each_engine_equals_the_oracle(engine, board):
    assert engine(board.rows) == oracles.shark_score(board.rows)


@pytest.mark.parametrize("engine", [portable_score, kernel_score])
def test_engines_equal_the_rules_on_the_judges_boards(engine):
    for board in PUZZLE.standard_boards:
        assert engine(board.rows) == Rules().score(board.rows), board


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_portable_engine_equals_the_rules_on_every_shape(shape):
    rows = gridcoach.generate("shark", 24, seed=1, **shape).rows
    assert portable_score(rows) == Rules().score(rows)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("size", [62, 63, 70])
def test_kernel_equals_the_portable_engine_across_word_boundaries(shape, size):
    rows = gridcoach.generate("shark", size, seed=size, **shape).rows
    assert kernel_score(rows) == portable_score(rows)


def test_a_game_survives_the_handover_and_many_slices(monkeypatch):
    pytest.importorskip("numba")
    from gridcoach.puzzles.shark.engines import kernel

    monkeypatch.setattr(kernel, "CELLS_PER_SLICE", 7 * 64 * 64)
    monkeypatch.setattr(engines, "SMALLEST_FOR_LOADED_KERNEL", 99)
    monkeypatch.setattr(engines, "KERNEL_LOAD_WORK", 0)
    rows, progress = gridcoach.generate("shark", 20, seed=2).rows, []
    assert engines.score(rows, Deadline(on_progress=progress.append)) == Rules().score(rows)
    assert 5 < len(progress) < 20
    assert progress == sorted(progress)


def test_without_numba_the_answer_is_the_same_and_a_large_board_gets_one_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, f"{engines.__name__}.kernel", None)
    monkeypatch.setattr(engines, "KERNEL_LOAD_WORK", 0)
    monkeypatch.setattr(engines, "WORK_WORTH_A_HINT", 1000)
    rows, hints = gridcoach.generate("shark", 20, seed=2).rows, []
    assert engines.score(rows, Deadline(on_hint=hints.append)) == Rules().score(rows)
    assert len(hints) == 1
    assert "fast" in hints[0]


@pytest.mark.parametrize("peelings", [1, 2, 3])
def test_peeling_erases_no_group_above_its_bound(peelings):
    """What `peelings` erase lies within that many steps of one of the last one or two cells to go."""
    span = range(-peelings, peelings + 2)
    cells = {(r, c) for r in span for c in span if abs(r) + min(abs(c), abs(c - 1)) < peelings}

    def can_erase(size):
        pool = IDPool()
        clauses = [[-pool.id((peelings, cell))] for cell in cells]
        for step, cell in itertools.product(range(peelings), cells):
            for a, b in itertools.combinations(cells.intersection(oracles.around(*cell)), 2):
                clauses.append(
                    [*(-pool.id((step, each)) for each in (cell, a, b)), pool.id((step + 1, cell))]
                )
        present = [pool.id((0, cell)) for cell in cells]
        if size > len(present):
            return False
        with Solver(bootstrap_with=clauses + CardEnc.atleast(present, size, vpool=pool).clauses) as solver:
            return solver.solve()

    assert can_erase(LARGEST_ERASED[peelings])
    assert not can_erase(LARGEST_ERASED[peelings] + 1)
