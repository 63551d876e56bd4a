"""Whole reports on slow and endless programs. No slow one here comes near its limit, on any machine."""

import pytest

from gridcoach import catalog
from gridcoach.judge.judge import Plan
from gridcoach.run import tools
from tests.locate.programs import judged_until
from tests.support import ROOT, SHARK, need, need_compiler_for, run_json, write

pytestmark = pytest.mark.thorough


def late(folder, name):
    need_compiler_for(name)
    return write(folder / name.partition("/")[2], (ROOT / "benchmarks/late" / f"{name}.txt").read_bytes())


def judged(folder, name, is_enough=lambda report: False):
    puzzle = catalog.by_name(name.partition("/")[0])
    return judged_until(puzzle, late(folder, name), Plan(time_limit=0.5), is_enough)


def test_a_search_for_each_fish_is_too_slow_at_its_line(tmp_path):
    source = late(tmp_path, "baby-shark/bfs_per_fish.py")
    report = run_json("judge", "baby-shark", source, "--time-limit", 0.5)
    assert (report["verdict"], report["notes"][0].partition(":")[0]) == ("TLE", "Too slow")
    assert (report["location"]["line"], report["location"]["function"]) == (15, "dist")
    assert "called from line 22" in report["location"]["marks"][0]["reason"]
    assert any("time grows" in note and "over 3 s at 20 × 20" in note for note in report["notes"])
    assert not any("PyPy" in note for note in report["notes"])


def test_a_queue_that_grows_beyond_all_measure_is_not_called_endless(tmp_path):
    report = judged(tmp_path, "baby-shark/marks_on_pop.py", lambda report: True)
    assert report.reason.startswith("Too slow")


@pytest.mark.parametrize(
    ("name", "line", "largest"),
    [
        ("baby-shark/only_loops.py", 1, 2),
        ("baby-shark/eats_nine.py", 6, 9),
        ("blizzard/burst_hang.cpp", 39, 3),
        ("baby-shark/fish_stays.java", 43, 2),
    ],
)
def test_an_endless_loop_is_named_on_a_small_board(tmp_path, name, line, largest):
    report = judged(tmp_path, name, lambda report: True)
    assert report.verdict == "TLE"
    assert f"never to end on this board: the loop at line {line} " in report.reason
    assert report.counterexample.board.size <= largest
    assert report.puzzle.within_limits(report.counterexample.board)


def test_a_long_loop_on_every_board_is_not_called_endless(tmp_path):
    text = "import time\nwhile time.process_time() < 1.5: pass\nprint(18)\n"
    options = "--input", write(tmp_path / "board", SHARK), "--time-limit", 0.3
    report = run_json("judge", "shark", write(tmp_path / "a.py", text), *options)
    assert (report["notes"][0].partition(":")[0], report["location"]["line"]) == ("Right but slow", 2)


def test_a_long_loop_in_a_problem_of_ones_own_is_timed_and_not_called_endless(tmp_path):
    for number, count in enumerate((3, 10, 10**15)):
        write(tmp_path / "tests" / f"{number}.in", f"{count}\n")
        write(tmp_path / "tests" / f"{number}.out", f"{3 * count}\n")
    text = "k, at, ring = int(input()), 0, [0] * 9999\n"
    text += "while k:\n    at += 3 * (1 not in ring)\n    k -= 1\nprint(at)\n"
    report = run_json(
        "judge", write(tmp_path / "a.py", text), "--tests", tmp_path / "tests", "--time-limit", 0.5
    )
    assert "never ends, or it is far too slow" in report["notes"][0]
    assert report["location"]["line"] == 3


@pytest.mark.parametrize(
    ("is_installed", "work", "answer", "advice"),
    [
        (True, "if sys.implementation.name == 'cpython':", 18, "PyPy answers this board"),
        (True, "if sys:", 18, None),
        (False, "if sys:", 18, "PyPy may be fast enough"),
        (False, "if sys:", 1, None),
    ],
)
def test_pypy_is_advised_only_where_it_could_help(tmp_path, monkeypatch, is_installed, work, answer, advice):
    if is_installed:
        need("pypy3")
    else:
        monkeypatch.setattr(tools, "PYPY", tools.Tool(["no-such-pypy"]))
    text = f"import sys, time\n{work}\n"
    text += f"    for _ in iter(lambda: time.process_time() > 1.2, True): pass\nprint({answer})"
    puzzle = catalog.by_name("shark")
    plan = Plan(time_limit=0.8, boards=[puzzle.written(SHARK)])
    notes = judged_until(puzzle, write(tmp_path / "a.py", text), plan, lambda report: False).notes
    assert [note[: len(advice or note)] for note in notes if "PyPy" in note] == [advice] * bool(advice)
