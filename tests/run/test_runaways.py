"""Programs that crash or run away are stopped, named, and leave nothing behind."""

import os
import signal
import subprocess

import pytest

from gridcoach.core.puzzle import Limits
from gridcoach.run.crashes import describe_ending
from gridcoach.run.process import Run
from tests.run.support import is_gone, wait_until
from tests.support import COMMAND, SHARK, need_compiler_for, need_posix, run_json, write

# Each process records its id, so that a test can look for those very processes afterwards.
RECORD = """import os, subprocess, sys, time
def record(pid): os.mkdir(os.path.join(os.environ['PIDS'], str(pid)))
record(os.getpid())
"""
CHILD = """sleeper = [sys.executable, '-c', 'import time; time.sleep(90)']
record(subprocess.Popen(sleeper, start_new_session={}).pid)
"""
BURN = "import time\nwhile time.process_time() < 0.7: pass\n"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    for variable in ("PIDS", "TMPDIR"):
        (tmp_path / variable).mkdir()
        monkeypatch.setenv(variable, str(tmp_path / variable))
    return tmp_path


def survivors(scratch):
    return [name for name in os.listdir(scratch / "PIDS") if not is_gone(int(name))]


@pytest.mark.parametrize(
    ("name", "source", "limit", "verdict", "words"),
    [
        ("loop.py", RECORD + "while True: pass", 0.3, "TLE", "never ends"),
        ("sleep.py", RECORD + "time.sleep(90)", 0.3, "TLE", "sleeps"),
        ("slow.py", BURN + "print(18)", 0.3, "TLE", "Right but slow"),
        ("slow_wrong.py", BURN + "print(1)", 0.3, "TLE", "wrong as well"),
        ("flood.py", "while True: print('x' * 999)", 9, "OLE", "printed more than"),
        (
            "flood_errors.py",
            "import os\nwhile True: os.write(2, b'x' * 99999)",
            9,
            "OLE",
            "to standard error",
        ),
        ("eat.py", "kept = []\nwhile True: kept.append(b'x' * 2**24)", 30, "MLE", "2080 MB"),
        ("children.py", RECORD + CHILD.format(False) + CHILD.format(True) + "print(1)", 9, "WA", "score 18"),
        ("index.py", "[][3]", 9, "RE", "IndexError. It used an index outside"),
        ("status.py", "print(18); exit(1)", 9, "RE", "exit status 1"),
        ("null.c", "int main(void) { return *(volatile int *)0; }", 9, "RE", "memory that is not its own"),
        (
            "at.cpp",
            "#include <vector>\nint main() { return std::vector<int>().at(1); }",
            9,
            "RE",
            "out_of_range",
        ),
        (
            "zero.java",
            "public class Main { public static void main(String[] a) { int x = 1 / a.length; } }",
            9,
            "RE",
            "divided by zero",
        ),
    ],
    ids=lambda value: value if str(value).endswith((".py", ".c", ".cpp", ".java")) else "",
)
def test_a_runaway_is_named_and_leaves_nothing(scratch, name, source, limit, verdict, words):
    need_compiler_for(name)
    board = write(scratch / "board.txt", SHARK)
    report = run_json(
        "judge", "shark", write(scratch / name, source), "--input", board, "--time-limit", limit
    )
    assert report["verdict"] == verdict
    assert words in report["notes"][0]
    assert (survivors(scratch), os.listdir(scratch / "TMPDIR")) == ([], [])


def test_one_slow_run_is_no_tle(scratch):
    once = RECORD + "while len(os.listdir(os.environ['PIDS'])) == 1: pass\nprint(18)"
    board = write(scratch / "board.txt", SHARK)
    assert run_json("judge", "shark", write(scratch / "once.py", once), "--input", board)["verdict"] == "AC"


def test_memory_is_the_programs_own(scratch):
    board = write(scratch / "board.txt", SHARK)
    small, large = (
        run_json(
            "judge",
            "shark",
            write(scratch / "a.py", f"kept = b'x' * ({size} << 20); print(18)"),
            "--input",
            board,
        )
        for size in (0, 100)
    )
    assert 95 < large["memory_megabytes"] - small["memory_megabytes"] < 105


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_the_judge_stops_the_program(scratch, name):
    need_posix()
    source = write(scratch / "main.py", RECORD + CHILD.format(name != "SIGKILL") + "while True: pass")
    arguments = [
        "judge",
        "shark",
        source,
        "--time-limit",
        "60",
        "--input",
        write(scratch / "board.txt", SHARK),
    ]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE) as judge:
        wait_until(lambda: len(os.listdir(scratch / "PIDS")) == 2)
        judge.send_signal(getattr(signal, name))
        assert judge.stderr.read() == b""
    if name == "SIGKILL":
        wait_until(lambda: not survivors(scratch))
    else:
        assert (judge.returncode, survivors(scratch), os.listdir(scratch / "TMPDIR")) == (130, [], [])


def test_windows_crash_codes_come_in_plain_words():
    assert describe_ending(Run(0xC00000FD, 0, 0, b"", b"", None, Limits(1, 1))).sentence.endswith(
        "STACK_OVERFLOW. Its recursion went too deep."
    )
