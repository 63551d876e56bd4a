"""Every command, the page and the API, on small and large inputs, beside another installed release.

The two take turns, each as a whole process. A `-` is work that a release cannot do.
"""

import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from os import times
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import gridcoach
from benchmarks.timing import ROOT, table
from gridcoach.ui.files import file_id

EXAMPLES = ROOT / "examples"
GENERATOR = """\
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 8)
print(n, random.randint(1, 20))
for _ in range(n):
    print(*(random.choice([0, 0, 1, 5, 9]) for _ in range(n)))
print(random.randint(1, n), random.randint(1, n))
"""
API = "-c 'import gridcoach as g, sys; b = g.parse(open(sys.argv[1]).read()); g.check(b, g.solve(b))'"
SNAIL = "judge snail/right.py --against snail/reference.cpp"
# The words after `python -m gridcoach`, or after `python` if they start with a dash, and the exit status.
COMMANDS = {
    "`solve`, shark 20 × 20": ("solve small.txt", 0),
    "`solve`, shark 250 × 250": ("solve large.txt", 0),
    "`solve`, border 4 × 4": ("solve fence.txt", 0),
    "`solve`, border 120 × 120": ("solve island.txt", 0),
    "`check`, border 120 × 120": ("check island.txt island.out", 0),
    "`gen`, shark 1000 × 1000": ("gen shark --size 1000", 0),
    "`explain`, shark 20 × 20": ("explain small.txt", 0),
    "`explain -o`, shark 20 × 20": ("explain small.txt -o out/replay.html", 0),
    "`problem`": ("problem shark", 0),
    "`new`": ("new shark out/main.cpp", 0),
    "`export`, shark": ("export shark out/package", 0),
    "`trace`, Python": ("trace goats/goats.py goats/input.txt", 0),
    "`hunt` for 1 s, Python": ("hunt shark shark/right_bfs.py --seconds 1", 0),
    "AC on shark, Python": ("judge shark shark/right_bfs.py", 0),
    "AC on shark, Java": ("judge shark shark/right_priority_queue.java", 0),
    "AC with a format": (f"{SNAIL} --format snail/format.txt", 0),
    "AC with a Python generator": (f"{SNAIL} --generator gen.py", 0),
    "a whole report on shark, Python": ("judge shark shark/rainbow_fixed.py", 1),
    "a whole report on border, C++": ("judge border border/neighbours_only.cpp", 1),
    "a whole report beside a reference": ("judge snail/main.py", 1),
    "API, shark 20 × 20": (f"{API} small.txt", 0),
    "API, shark 250 × 250": (f"{API} large.txt", 0),
}
SAVED = {"Python": "shark/rainbow_fixed.py", "C++": "shark/anchor_rainbow.cpp"}
_POLL_SECONDS, _PATIENCE_SECONDS = 0.01, 120

Times = tuple[float, float]
"""CPU seconds, and seconds by the clock."""


def beside_a_release(pythons: Sequence[str], seed: int, only: str, repeats: int) -> None:
    pythons = [sys.executable, *pythons]
    rows = []
    with _inputs(seed) as folder:
        for python in pythons:
            _command(python, folder, "solve large.txt", 0)  # Stores the kernel.
        for name, (words, status) in COMMANDS.items():
            if only in name:
                measures = [partial(_command, python, folder, words, status) for python in pythons]
                rows.append([name, *_cells(measures, repeats)])
        for language, source in SAVED.items():
            if only in (name := f"the page, from a save to the same failure, {language}"):
                saves = (_saves(python, folder / source, repeats) for python in pythons)
                rows.append([name, *(cell for each in saves for cell in ("", f"{each:.2f}"))])
    table(
        ["work", "CPU s", "by the clock", *["other release, CPU s", "by the clock"] * len(pythons[1:])], rows
    )


@contextmanager
def _inputs(seed: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(EXAMPLES, folder := Path(name), dirs_exist_ok=True)
        island = gridcoach.generate("border", 120, seed=seed, family="solvable")
        texts = {
            "small.txt": gridcoach.generate("shark", 20, seed=seed),
            "large.txt": gridcoach.generate("shark", 250, seed=seed),
            "fence.txt": gridcoach.generate("border", 4, seed=seed),
            "island.txt": island,
            "island.out": gridcoach.solve(island),
            "gen.py": GENERATOR,
            "snail/right.py": _mended((folder / "snail/main.py").read_text(encoding="utf-8")),
        }
        for file, text in texts.items():
            (folder / file).write_text(str(text), encoding="utf-8")
        yield folder


def _mended(snail: str) -> str:
    copied = snail.replace("def sprout():\n", "def sprout():\n    old = [row[:] for row in garden]\n")
    return copied.replace("if garden[a][b] > 0", "if old[a][b] > 0")


def _cells(measures: Sequence[Callable[[], Times | None]], repeats: int) -> Iterator[str]:
    for runs in zip(*([measure() for measure in measures] for _repeat in range(repeats)), strict=True):
        if None in runs:
            yield from ("-", "-")
        else:
            yield from (f"{statistics.median(figures):.2f}" for figures in zip(*runs, strict=True))


def _command(python: str, folder: Path, words: str, status: int) -> Times | None:
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()
    command = [python, *([] if words.startswith("-") else ["-m", "gridcoach"]), *shlex.split(words)]
    cpu, start = sum(times()[2:4]), time.monotonic()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode == status:
        return sum(times()[2:4]) - cpu, time.monotonic() - start
    if python == sys.executable:
        raise SystemExit(f"{words} ended with {done.returncode}: {done.stdout}{done.stderr}")
    return None


def _saves(python: str, source: Path, repeats: int) -> float:
    """The median time until the page's view has the verdict, once the source has failed before."""
    with tempfile.TemporaryDirectory() as folder:
        file, seconds = Path(folder, f"shark{source.suffix}"), []
        command = [python, "-m", "gridcoach", "ui", folder, "--no-browser", "--lang", "en"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                page, _mark, token = server.stdout.readline().strip().partition("?")
                view = f"{page}view?{token}&{urlencode({'at': '#/file/' + file_id(Path(file.name))})}"
                _wait_for(view, lambda text: True)
                for save in range(1 + 2 * repeats):
                    start = time.monotonic()
                    # No cache has seen this text.
                    comment = f"{'#' if source.suffix == '.py' else '//'} {save} {time.time()}\n"
                    file.write_text(source.read_text(encoding="utf-8") + comment, encoding="utf-8")
                    _wait_for(view, lambda text: "Wrong answer" not in text)
                    _wait_for(view, lambda text: "Wrong answer" in text)
                    seconds.append(time.monotonic() - start)
                    _wait_for(view, lambda text: "pending" not in text)
            finally:
                server.terminate()
    return statistics.median(seconds[1:])


def _wait_for(view: str, holds: Callable[[str], bool]) -> None:
    end = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < end:
        with urlopen(view) as reply:
            if holds(" ".join(json.load(reply)["parts"].values())):
                return
        time.sleep(_POLL_SECONDS)
    raise SystemExit("The page never showed it.")
