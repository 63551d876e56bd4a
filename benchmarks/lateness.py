"""Slow and endless programs: what the report says, and what it costs beside that of an accepted program."""

import json
import os
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.judging import GRIDCOACH
from benchmarks.timing import ROOT, table
from gridcoach import catalog
from gridcoach.run.system import cores

FOLDER = ROOT / "benchmarks" / "late"
# Each has a time limit, and the model-labelled lines of which one should come first.
SLOW = {
    "rain/list_membership.py": (1, {17}),
    "rain/deepcopy.py": (0.5, {14}),
    "rain/list_remove.py": (0.5, {11}),
    "baby-shark/bfs_per_fish.py": (8, {15}),
    "baby-shark/bfs_per_cell.py": (1, {25}),
    "baby-shark/marks_on_pop.py": (1, {11, 16}),
    "baby-shark/memset.c": (0.3, {8}),
    "baby-shark/bfs_per_cell.c": (0.1, {34}),
    "baby-shark/find_in_vector.cpp": (0.3, {18}),
    "rain/by_value.cpp": (0.3, {7, 26}),
    "rain/contains.java": (0.5, {37}),
    "baby-shark/bfs_per_cell.java": (0.5, {47}),
}
ENDLESS = {
    "baby-shark/only_loops.py": (8, {1}),
    "baby-shark/eats_nine.py": (8, {4, 12, 22}),
    "blizzard/burst_hang.cpp": (1, {9}),
    "baby-shark/fish_stays.java": (2, {52, 53}),
}
SAYINGS = {"Right but slow": "slow", "Too slow": "slow", "The program seems never": "endless"}


class Judged(NamedTuple):
    report: dict
    cpu: float
    clock: float


def judged(puzzle: str, source: Path, *options: object) -> Judged:
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, source.name.removesuffix(".txt"))).write_bytes(source.read_bytes())
        command = [*GRIDCOACH, "judge", puzzle, str(copy), "--json", "--lang", "en", *map(str, options)]
        cpu, start = sum(os.times()[2:4]), time.monotonic()
        report = json.loads(subprocess.run(command, capture_output=True).stdout)
    return Judged(report, sum(os.times()[2:4]) - cpu, time.monotonic() - start)


@cache
def accepted(puzzle: str, suffix: str) -> Judged:
    """A right program of the same puzzle and language. One in C++ serves for C."""
    programs = catalog.by_name(puzzle).folder / "programs"
    sources = {".py": programs / "solution.py", ".java": FOLDER / puzzle / "right.java.txt"}
    done = judged(puzzle, sources.get(suffix) or next(programs.glob("right_*.cpp")))
    if done.report["verdict"] != "AC":
        raise SystemExit(f"The right program of {puzzle} got {done.report['verdict']}.")
    return done


def late_beside_accepted() -> None:
    """A ratio leaves out the time limit, which every core can spend at once, and a slow program's rerun."""
    rows = []
    for name, (limit, lines) in (SLOW | ENDLESS).items():
        puzzle = name.partition("/")[0]
        peer = accepted(puzzle, Path(name).suffix)
        report, cpu, clock = judged(puzzle, FOLDER / f"{name}.txt", "--time-limit", limit)
        reason, place = next(iter(report["notes"]), ""), report["location"] or {"line": None}
        said = next((word for start, word in SAYINGS.items() if reason.startswith(start)), report["verdict"])
        rerun = report["cpu_seconds"] if name in SLOW else 0
        ratios = (cpu - cores() * limit - rerun) / peer.cpu, (clock - limit - rerun) / peer.clock
        is_right = place["line"] in lines
        cells = [name, limit, said, place["line"], "yes" if is_right else "no"]
        rows.append([*cells, *(f"{figure:.1f}" for figure in (cpu, peer.cpu, *ratios))])
    header = ["program", "limit, s", "called", "first line", "as labelled"]
    table([*header, "CPU s", "AC, CPU s", "ratio by CPU", "ratio by the clock"], rows)
