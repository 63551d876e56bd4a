import itertools
import subprocess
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


def kernel():
    pytest.importorskip("numba")
    return engines._kernel(may_compile=True)


def kernel_score(rows):
    return sum(points for points, _removed in kernel().finish(Game(rows)))


@pytest.fixture
def no_kernel(monkeypatch):
    """It gives whether each try for one was allowed to compile."""
    tries = []
    monkeypatch.setattr(engines, "_loaded", None)
    monkeypatch.setattr(engines, "_kernel", lambda may_compile: tries.append(may_compile))
    return tries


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
@pytest.mark.variations
def test_kernel_equals_the_portable_engine_across_word_boundaries(shape, size):
    rows = gridcoach.generate("shark", size, seed=size, **shape).rows
    assert kernel_score(rows) == portable_score(rows)


def test_a_game_survives_the_handover_and_many_slices(monkeypatch):
    kernel()
    monkeypatch.setattr("gridcoach.puzzles.shark.engines.native.CELLS_PER_SLICE", 8 * 64 * 64)
    monkeypatch.setattr(engines, "SMALLEST_FOR_LOADED_KERNEL", 99)
    monkeypatch.setattr(engines, "LOAD_WORK", 0)
    rows, progress = gridcoach.generate("shark", 20, seed=2).rows, []
    assert engines.score(rows, Deadline(on_progress=progress.append)) == rules_score(rows)
    assert 5 < len(progress) < 20
    assert progress == sorted(progress)


def test_without_numba_the_answer_is_the_same_and_a_large_board_gets_one_hint(monkeypatch):
    monkeypatch.setattr(engines, "_loaded", None)
    monkeypatch.delattr(engines, "native", raising=False)
    monkeypatch.setitem(sys.modules, f"{engines.__name__}.native", None)
    monkeypatch.setattr(engines, "LOAD_WORK", 0)
    monkeypatch.setattr(engines, "WORK_WORTH_COMPILING", 0)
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
def test_the_deadline_is_checked_within_a_single_long_round(no_kernel, block):
    progress = []
    engines.score(((block,) * 150,) * 150, Deadline(on_progress=progress.append))
    assert progress[:3] == [0, 0, 0]


def test_a_long_first_round_is_left_to_the_kernel_but_a_board_with_no_group_is_not(monkeypatch, no_kernel):
    monkeypatch.setattr(engines, "LOAD_WORK", 1000)
    assert engines.score(gridcoach.generate("shark", 20, family="checkerboard").rows, Deadline()) == 0
    assert not no_kernel
    assert engines.score(((1,) * 20,) * 20, Deadline()) == 400**2
    assert len(no_kernel) == 1


def test_only_a_long_game_is_worth_compiling_for(no_kernel):
    for size, tries in ((20, []), (42, [False])):
        engines.score(gridcoach.generate("shark", size).rows, Deadline())
        assert no_kernel == tries


def test_a_stored_kernel_plays_in_a_new_process_without_numba():
    kernel()
    script = (
        "import sys, gridcoach; print(gridcoach.solve(gridcoach.generate('shark', 70)).score, "
        "*(name in sys.modules for name in ('llvmlite', 'numba', 'numpy')))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert printed == [str(portable_score(gridcoach.generate("shark", 70).rows)), "True", "False", "False"]


SEVEN = "define i32 @seven() { ret i32 7 }"


@pytest.fixture
def machine_code(tmp_path, monkeypatch):
    module = pytest.importorskip("gridcoach.puzzles.shark.engines.machine_code")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *names, **options: tmp_path / "cache")
    return module


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:40], lambda data: data[:-1] + b"!"])
def test_damaged_code_is_never_run_and_is_replaced(machine_code, tmp_path, damage):
    machine_code.made(SEVEN, "seven")
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert machine_code.stored() is None
    machine_code.made(SEVEN, "seven")
    assert machine_code.loaded(machine_code.stored())() == 7


def test_a_cache_that_cannot_be_written_costs_only_time(machine_code, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert machine_code.loaded(machine_code.made(SEVEN, "seven"))() == 7
    assert machine_code.stored() is None


def test_code_that_needs_a_helper_of_numbas_is_not_stored(machine_code):
    machine_code.made("declare i32 @helper() define i32 @f() { %x = call i32 @helper() ret i32 %x }", "f")
    assert machine_code.stored() is None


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
