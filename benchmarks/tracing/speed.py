"""Time `gridcoach trace` as whole processes, beside the plain run of the same program.

python -m benchmarks.tracing.speed
"""

import random
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks.timing import GRIDCOACH
from gridcoach.core.puzzle import Limits
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.browsers import LAPTOP, chromium

PROGRAMS = Path(__file__).with_name("programs")
WAYS = {
    "terminal": [],
    "--why": ["--why", "dust[20][20]"],
    "--json": ["--json"],
    "page": ["-o", "trace.html", "--force"],
}


def dusty(side, rounds):
    generator = random.Random(side)
    rows = (" ".join(str(generator.randrange(1000)) for _cell in range(side)) for _row in range(side))
    return "\n".join([f"{side} {rounds}", *rows, ""])


def measured(command, folder):
    """The seconds on the clock, and the most megabytes that it and its children held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak >> 20


def plain(source, text):
    """The seconds that it takes to build, and to run."""
    start = time.perf_counter()
    with built(Submission(str(source)), 1024) as program:
        ready = time.perf_counter()
        program.workers[0].run(text.encode(), Limits(60, 1024))
        return ready - start, time.perf_counter() - ready


def browsed(page_file):
    """The seconds that Chromium takes to open the page, and at the median to draw a step."""
    with chromium() as browser:
        page, start = browser.new_page(viewport=LAPTOP), time.perf_counter()
        page.goto(page_file.as_uri())
        page.wait_for_function("() => document.querySelector('trace-view.ready')", polling=20)
        moments = [start, time.perf_counter()]
        for _step in range(9):
            page.keyboard.press("ArrowRight")
            page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
            moments.append(time.perf_counter())
    opening, *steps = (later - earlier for earlier, later in pairwise(moments))
    return opening, statistics.median(steps)


def main():
    columns = ["program", "input", "build", "plain run", *WAYS, "opens", "steps"]
    print(f"| {' | '.join(columns)} |\n{'| --- ' * len(columns)}|")
    for source in sorted(PROGRAMS.glob("dust.*")):
        for side, rounds in ((5, 4), (50, 1000)):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "input.txt").write_text(text := dusty(side, rounds))
                cells = [f"{seconds:.2f} s" for seconds in plain(source, text)]
                for options in WAYS.values():
                    runs = [
                        measured([GRIDCOACH, "trace", source, "input.txt", *options], folder)
                        for _run in range(3)
                    ]
                    cells.append(
                        f"{statistics.median(run[0] for run in runs):.1f} s, {max(run[1] for run in runs)} MB"
                    )
                cells += [f"{seconds:.2f} s" for seconds in browsed(Path(folder, "trace.html"))]
            print(
                f"| {source.suffix[1:]} | {side} × {side}, {rounds:,} rounds | {' | '.join(cells)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
