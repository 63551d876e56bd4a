"""Boards a second: a whole `judge` run beside `oj test`, and warm runs beside fresh processes."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from benchmarks.timing import ROOT, agree, table
from gridcoach import catalog
from gridcoach.core.puzzle import Limits
from gridcoach.judge.boards import extra_boards
from gridcoach.run.program import Program, built
from gridcoach.run.submission import Submission
from gridcoach.run.system import cores

GRIDCOACH = [sys.executable, "-m", "gridcoach"]
PYTHON = getattr(sys, "_base_executable", sys.executable)
EXAMPLES = ROOT / "examples" / "shark"
CPP = ROOT / "src/gridcoach/puzzles/shark/programs/right_bfs.cpp"
# Each row has a source, the name of oj's copy, and how that is built and run.
PROGRAMS = {
    "Python": (EXAMPLES / "right_bfs.py", "main.py", None, f'"{PYTHON}" main.py'),
    "Java": (
        EXAMPLES / "right_priority_queue.java",
        "Main.java",
        "javac Main.java",
        "java -XX:+UseSerialGC Main",
    ),
    "C++": (CPP, "main.cpp", "g++ -O2 -w -static -o main main.cpp", "./main"),
}
REPEATS = 3
FRESH_BOARDS, WARM_BOARDS = 40, 1500
LIMITS = Limits(seconds=10, megabytes=1024)


def timed(command: list[object], folder: Path) -> tuple[float, str]:
    """Both commands exit with 0 only if every board passed."""
    start = time.monotonic()
    done = subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True, text=True)
    return time.monotonic() - start, done.stdout


def judge_beside_oj() -> None:
    """The judge's time includes its build. oj's does not, and oj only compares text."""
    oj = shutil.which("oj") or sys.exit("This needs oj: pip install online-judge-tools setuptools")
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed([*GRIDCOACH, "export", "shark", "package"], folder)
        tests = sorted(folder.glob("package/data/*/*.in"))
        (folder / "test").mkdir()
        for number, test in enumerate(tests):
            shutil.copy(test, folder / "test" / f"{number}.in")
            shutil.copy(test.with_suffix(".ans"), folder / "test" / f"{number}.out")
        for language, (source, copy, build, command) in PROGRAMS.items():
            shutil.copy(source, folder / copy)
            if build:
                timed(build.split(), folder)
            ours, theirs = [], []
            for _repeat in range(REPEATS):
                ours.append(timed([*GRIDCOACH, "judge", "shark", copy, "--json"], folder))
                theirs.append(timed([oj, "test", "-j", cores(), "-c", command], folder)[0])
            seconds, report = sorted(ours)[REPEATS // 2]
            boards, oj_seconds = json.loads(report)["cases"], sorted(theirs)[REPEATS // 2]
            rate, oj_rate = boards / seconds, len(tests) / oj_seconds
            ours_cells = [boards, f"{seconds:.1f}", round(rate)]
            rows.append(
                [
                    language,
                    *ours_cells,
                    len(tests),
                    f"{oj_seconds:.1f}",
                    round(oj_rate),
                    f"{rate / oj_rate:.1f}",
                ]
            )
    table(["program", "judge, boards", "s", "boards/s", "oj, boards", "s", "boards/s", "ratio"], rows)


def warm_beside_fresh() -> None:
    """The judge's extra boards on every core, with no check but that both ways print the same."""
    inputs = [str(board).encode() for board in islice(extra_boards(catalog.by_name("shark")), WARM_BOARDS)]
    python, java = (PROGRAMS[language][0] for language in ("Python", "Java"))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        stateful = Path(folder) / "main.py"
        stateful.write_bytes(b"import os\n" + python.read_bytes())
        for name, tool, submission in (
            ("Python", PYTHON, Submission(str(python))),
            ("Python that imports `os`", PYTHON, Submission(str(stateful))),
            ("PyPy", "pypy3", Submission(str(python), pypy=True)),
            ("Java", "javac", Submission(str(java))),
        ):
            if not shutil.which(tool):
                continue
            with built(submission, LIMITS.megabytes) as program:
                fresh, expected = rate_and_outputs(program, inputs[:FRESH_BOARDS], warm=False)
                warm, outputs = rate_and_outputs(
                    program, inputs if program.is_warm else inputs[:FRESH_BOARDS], True
                )
            agree(tuple(expected), tuple(outputs[:FRESH_BOARDS]))
            rows.append([name, f"{fresh:.0f}", f"{warm:.0f}", f"{warm / fresh:.1f}"])
    table(["program", "fresh, boards/s", "warm, boards/s", "ratio"], rows)


def rate_and_outputs(program: Program, inputs: list[bytes], warm: bool) -> tuple[float, list[bytes]]:
    workers, outputs = program.workers, [b""] * len(inputs)

    def work(first: int) -> None:
        for index in range(first, len(inputs), len(workers)):
            outputs[index] = workers[first].run(inputs[index], LIMITS, warm=warm).output

    start = time.monotonic()
    with ThreadPoolExecutor(len(workers)) as pool:
        list(pool.map(work, range(len(workers))))
    return len(inputs) / (time.monotonic() - start), outputs
