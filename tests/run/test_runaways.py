"""Programs that crash or run away are stopped, named, and leave nothing behind."""

import os
import signal
import subprocess
import tempfile

import pytest

from gridcoach.core.puzzle import Limits
from gridcoach.run.crashes import describe_ending
from gridcoach.run.process import Run
from tests.run.support import LIMITS, is_gone, program_of, wait_until
from tests.support import COMMAND, SHARK, need_posix, run_json, write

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


JAVA = "public class Main { public static void main(String[] a) { int x = 1 / a.length; } }"
RUNAWAYS = {
    "loop.py": (RECORD + "while True: pass", "TLE", "still running"),
    "sleep.py": (RECORD + "time.sleep(900)", "TLE", "sleeps"),
    "flood.py": ("while True: print('x' * 999)", "OLE", "printed more than 1 MB"),
    "errors.py": ("import os\nwhile True: os.write(2, b'x' * 99999)", "OLE", "to standard error"),
    "eat.py": ("kept = []\nwhile True: kept.append(b'x' * 2**24)", "MLE", "200 MB"),
    "children.py": (RECORD + CHILD.format(False) + CHILD.format(True) + "exit(1)", "RE", "exit status 1"),
    "index.py": ("[][3]", "RE", "IndexError. It used an index outside"),
    "null.c": ("int main(void) { return *(volatile int *)0; }", "RE", "memory that is not its own"),
    "file.c": (
        '#include <stdio.h>\nint main() { for (FILE *log = fopen("log", "w");;) fprintf(log, "%9999d", 1); }',
        "OLE",
        "to a file",
    ),
    "at.cpp": ("#include <vector>\nint main() { return std::vector<int>().at(1); }", "RE", "out_of_range"),
    "zero.java": (JAVA, "RE", "divided by zero"),
    "null.js": ("null.x", "RE", "TypeError"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
@pytest.mark.variations
def test_a_runaway_is_named_and_leaves_nothing(scratch, monkeypatch, name):
    source, verdict, words = RUNAWAYS[name]
    monkeypatch.setattr(tempfile, "tempdir", str(scratch / "TMPDIR"))
    with program_of(scratch / name, source) as program:
        limits = Limits(0.5 if verdict == "TLE" else 30, 200)
        endings = {describe_ending(program.workers[0].run(b"", limits, warm=warm)) for warm in (False, True)}
    assert [(ending.verdict, words in ending.sentence) for ending in endings] == [(verdict, True)]
    assert (survivors(scratch), os.listdir(scratch / "TMPDIR")) == ([], [])


@pytest.mark.parametrize(
    ("answer", "words"),
    [(18, "Right but slow"), pytest.param(1, "wrong as well", marks=pytest.mark.thorough)],
)
@pytest.mark.thorough
def test_the_judge_tells_a_slow_program_from_an_endless_one(scratch, answer, words):
    source, board = write(scratch / "a.py", f"{BURN}print({answer})"), write(scratch / "board.txt", SHARK)
    report = run_json("judge", "shark", source, "--input", board, "--time-limit", 0.3)
    assert (report["verdict"], words in report["notes"][0]) == ("TLE", True)


@pytest.mark.thorough
def test_one_slow_run_is_no_tle(scratch):
    once = RECORD + "while len(os.listdir(os.environ['PIDS'])) == 1: pass\nprint(18)"
    board = write(scratch / "board.txt", SHARK)
    assert run_json("judge", "shark", write(scratch / "once.py", once), "--input", board)["verdict"] == "AC"


def test_memory_is_the_programs_own(tmp_path):
    with program_of(tmp_path / "a.py", "kept = b'x' * (int(input()) << 20)") as program:
        small, large = (program.workers[0].run(size, LIMITS).megabytes for size in (b"0", b"100"))
    assert small < 40
    assert 95 < large - small < 105


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.variations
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
