import os
import signal
import subprocess
import sys

import pytest

import gridcoach
from tests.support import BORDER, COMMAND, ROOT, SHARK, need_posix, run, run_json, write

COMMANDS = ["solve", "check", "gen", "explain", "judge", "hunt", "export"]
HARD_BORDER = ROOT / "benchmarks/boards/border-large/maze-60-5-0.15-0.yes.txt"


def test_solve_prints_the_contests_output_and_nothing_else():
    done = run("solve", stdin=SHARK)
    assert (done.returncode, done.stdout, done.stderr) == (0, "18\n", "")
    assert run("solve", "--puzzle", "17500", stdin="2\nAB\nBA\n").stdout == "no\n"


def test_the_puzzle_may_come_first_and_a_board_of_the_other_is_recognised():
    assert run("solve", "shark", stdin=SHARK).stdout == "18\n"
    assert "looks like a board of shark" in run("explain", "border", "-", stdin=SHARK).stderr


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    good = write(tmp_path / "상어 (1).txt", SHARK)
    done = run("solve", good, "--time-limit", 9, tmp_path / "missing", good)
    assert (done.returncode, done.stdout) == (2, "18\n18\n")


def test_running_out_of_time_is_status_3_and_no_answer():
    done = run("solve", HARD_BORDER, "--time-limit", 0.001)
    assert (done.returncode, done.stdout) == (3, "")
    assert "time limit" in done.stderr


def test_the_same_board_gives_the_same_drawing():
    path = ROOT / "benchmarks/boards/border/maze-20-5-0.6-0.yes.txt"
    assert len({run("solve", path, PYTHONHASHSEED=str(seed)).stdout for seed in range(3)}) == 1


@pytest.mark.parametrize("text", [SHARK, BORDER])
def test_a_contest_board_loads_no_slow_module(text):
    script = "import sys; before = set(sys.modules); from gridcoach.cli.main import main; "
    script += "main(['solve']); print(*set(sys.modules) - before)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True
    )
    slow = {"rich", "pysolvers", "llvmlite", "numpy", "psutil", "polib", "gridcoach.api"}
    assert "gridcoach.catalog" in done.stdout.split()
    assert not slow & set(done.stdout.split())


def test_check_serves_as_a_checker(tmp_path):
    board = write(tmp_path / "in", BORDER)
    right, wrong = write(tmp_path / "right", run("solve", board).stdout), write(tmp_path / "wrong", "no")
    assert run("check", board, right, tmp_path / "never read").returncode == 0
    assert run("check", board, wrong, right).returncode == 1
    assert run("check", board, tmp_path / "missing").returncode == 2
    assert run_json("check", board, "-", stdin=right.read_text()) == {
        "puzzle": "border",
        "right": True,
        "fault": None,
    }
    fault = run_json("check", board, wrong)["fault"]
    assert fault == {"kind": "fence-exists", "message": fault["message"], "line": 1, "column": 1, "cells": []}


def test_check_draws_the_way_by_which_two_species_meet(tmp_path):
    board = gridcoach.parse("3\nA.B\n...\n...\n")
    coast = gridcoach.BorderAnswer(board, ((0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3)))
    files = write(tmp_path / "in", str(board)), write(tmp_path / "out", str(coast))
    assert "[A]* * *[B]" in run("check", *files).stdout
    assert run("check", *files, "-o", tmp_path / "fault.svg").returncode == 1
    assert 'class="path"' in (tmp_path / "fault.svg").read_text(encoding="utf-8")


def test_gen_prints_the_apis_board():
    done = run("gen", "21609", "--size", 5, "--seed", 3, "--colors", 2)
    assert done.stdout == str(gridcoach.generate("shark", 5, seed=3, colours=2))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command):
    assert f"\n  gridcoach {command} " in run(command, "--help").stdout


def test_version():
    assert run("--version").stdout == f"gridcoach {gridcoach.__version__}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "dance",
        "gen chess",
        "solve --time-limit 0",
        "solve --time-limit nan",
        "solve --puzzle border",
        "check - -",
        "explain --round 0",
        "explain --round 5-2",
        "explain --round 9",
        "explain --plain --json",
        "explain --plain --stage spin",
        "explain --empty 0",
        "explain -o picture.png",
        "explain -o nowhere/page.html",
        "judge shark",
        "judge shark missing.py",
        "judge shark --command no-such-command",
        "judge shark --command '",
    ],
)
def test_bad_usage_is_status_2_without_a_traceback(arguments, tmp_path):
    done = run(*arguments.split(), stdin=SHARK, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "gridcoach" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [["gen", "shark", "--size", "400"], ["explain", "board"]])
def test_a_closed_pipe_ends_quietly(arguments, tmp_path):
    write(tmp_path / "board", str(gridcoach.generate("shark", 20)))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, env=environment, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("puzzle", ["shark", "border"])
@pytest.mark.thorough
def test_a_long_solve_shows_progress_and_ends_quietly_on_ctrl_c(puzzle, tmp_path):
    need_posix()
    options = {"family": "solvable", "colours": 9, "density": 0.2} if puzzle == "border" else {}
    path = write(
        tmp_path / "board", str(gridcoach.generate(puzzle, 800 if puzzle == "shark" else 300, **options))
    )
    screen, terminal = os.openpty()
    with subprocess.Popen([*COMMAND, "solve", path], stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"Solving") < 3:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    assert b"Traceback" not in os.read(screen, 10000)
    os.close(screen)


@pytest.mark.parametrize(("closed", "output"), [(1, b""), (2, b"18\n")])
def test_a_closed_stream_is_no_error(closed, output):
    need_posix()
    command = ["sh", "-c", f'exec "$@" {closed}>&-', "sh", *COMMAND, "solve"]
    done = subprocess.run(command, input=SHARK.encode(), capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, output, b"")
