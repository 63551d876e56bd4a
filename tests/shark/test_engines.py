import errno
import itertools
import os
import runpy
import sys

import pytest
from hypothesis import given
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.shark import PUZZLE, engines
from gridcoach.puzzles.shark.engines import portable
from gridcoach.puzzles.shark.engines.peeling import LARGEST_ERASED
from gridcoach.puzzles.shark.engines.portable import Game
from gridcoach.puzzles.shark.rules import SharkRules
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
    {"colours": 300, "rainbow": 0, "black": 0.3},
    {"colours": 1_000_000, "rainbow": 0.7, "black": 0},
    {"family": "patches", "colours": 20},
    {"family": "patches"},
    {"family": "checkerboard"},
]


def rules_score(rows):
    *_steps, last = SharkRules().play_on(rows, 0)
    return last.facts["total"]


def portable_score(rows):
    return sum(size * size for size in iter(Game(rows).play_round, 0))


def kernel_score(rows):
    pytest.importorskip("numba")
    from gridcoach.puzzles.shark.engines import kernel

    return sum(points for points, _removed in kernel.finish(Game(rows)))


@pytest.mark.parametrize("engine", [rules_score, portable_score, kernel_score])
@given(board=shark_boards())
def test_each_engine_equals_the_oracle(engine, board):
    assert engine(board.rows) == oracles.shark_score(board.rows)


@pytest.mark.parametrize("engine", [portable_score, kernel_score])
def test_engines_equal_the_rules_on_the_judges_boards(engine):
    for board in PUZZLE.standard_boards:
        assert engine(board.rows) == rules_score(board.rows), board


@pytest.mark.parametrize("engine", [portable_score, kernel_score])
def test_engines_equal_the_oracle_where_many_colours_share_lakes(engine):
    for seed, (colours, rainbow) in enumerate(itertools.product((8, 13, 30), (0.2, 0.4, 0.6) * 15)):
        rows = gridcoach.generate("shark", 8, seed=seed, colours=colours, rainbow=rainbow).rows
        assert engine(rows) == oracles.shark_score(rows), rows


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_portable_engine_equals_the_rules_on_every_shape(shape):
    rows = gridcoach.generate("shark", 24, seed=1, **shape).rows
    assert portable_score(rows) == rules_score(rows)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("size", [62, 66])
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
    assert engines.score(rows, Deadline(on_progress=progress.append)) == rules_score(rows)
    assert 5 < len(progress) < 20
    assert progress == sorted(progress)


def test_without_numba_the_answer_is_the_same_and_a_large_board_gets_one_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, f"{engines.__name__}.kernel", None)
    monkeypatch.setattr(engines, "KERNEL_LOAD_WORK", 0)
    monkeypatch.setattr(engines, "WORK_WORTH_A_HINT", 1000)
    rows, hints = gridcoach.generate("shark", 20, seed=2).rows, []
    assert engines.score(rows, Deadline(on_hint=hints.append)) == rules_score(rows)
    assert len(hints) == 1
    assert "fast" in hints[0]


def test_a_sea_of_rainbows_is_flooded_once_for_all_its_colours(monkeypatch):
    monkeypatch.setattr(portable, "STEPS_BETWEEN_PAUSES", 1)
    rows, steps = gridcoach.generate("shark", 40, seed=1, colours=10**6, rainbow=0.7, black=0).rows, []
    assert Game(rows, lambda: steps.append(1)).play_round() > 1000
    assert 40 * 40 < len(steps) < 3 * 40 * 40


@pytest.mark.parametrize("block", [0, 1])
def test_the_deadline_is_checked_within_a_single_long_round(monkeypatch, block):
    monkeypatch.setitem(sys.modules, f"{engines.__name__}.kernel", None)
    progress = []
    engines.score(((block,) * 150,) * 150, Deadline(on_progress=progress.append))
    assert progress[:3] == [0, 0, 0]


def test_a_long_first_round_is_left_to_the_kernel_but_a_board_with_no_group_is_not(monkeypatch):
    loads = []
    monkeypatch.setitem(sys.modules, f"{engines.__name__}.kernel", None)
    monkeypatch.setattr(engines, "_load_kernel", lambda: loads.append(1))
    monkeypatch.setattr(engines, "KERNEL_LOAD_WORK", 1000)
    assert engines.score(gridcoach.generate("shark", 20, family="checkerboard").rows, Deadline()) == 0
    assert not loads
    assert engines.score(((1,) * 20,) * 20, Deadline()) == 400**2
    assert len(loads) == 1


@pytest.fixture
def start_cached_function(tmp_path, monkeypatch):
    """Each call loads a function anew, as another process would. Its cache lies under `tmp_path`."""
    monkeypatch.setattr(pytest.importorskip("numba").config, "CACHE_DIR", str(tmp_path))
    from gridcoach.puzzles.shark.engines.compiling import cached

    source = tmp_path / "double.py"
    source.write_text("__name__ = 'math'\ndef double(number): return 2 * number")
    return lambda: cached(runpy.run_path(str(source))["double"])


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_replaced(start_cached_function, tmp_path, suffix, kept):
    assert start_cached_function()(1) == 2
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert start_cached_function()(2) == 4
    later = start_cached_function()
    assert later(3) == 6
    assert later.stats.cache_hits


def test_a_full_disk_costs_only_the_cache(start_cached_function, tmp_path, monkeypatch):
    def refuse(*_paths):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", refuse)
    assert start_cached_function()(21) == 42
    assert not list(tmp_path.rglob("*.nb?"))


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
