"""Measure whole processes, and print tables."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridcoach.core.puzzle import Limits
from gridcoach.run.process import run_once
from gridcoach.run.runner import Setting

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "tests" / "programs"
GRIDCOACH = str(Path(sys.executable).with_name("gridcoach"))
SOLVE = [GRIDCOACH, "solve"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def costs(commands: Sequence[Sequence[str]], board: object, repeats: int = 3) -> list[Cost]:
    """Each command's median run by CPU time. They take turns, so a busy spell slows them all alike."""
    runs = [[] for _command in commands]
    with tempfile.TemporaryDirectory() as folder:
        # The judge's own runner: its small launcher keeps our memory out of the child's peak figure.
        setting = Setting(Path(folder), os.environ)
        for _repeat in range(repeats):
            for command, results in zip(commands, runs, strict=True):
                run = run_once(command, setting, str(board).encode(), Limits(3600, 1 << 20))
                if run.code:
                    raise subprocess.CalledProcessError(run.code, command, stderr=run.errors)
                results.append(Cost(run.seconds, run.megabytes, run.output.decode()))
    return [sorted(results)[len(results) // 2] for results in runs]


def agree(*answers: object) -> None:
    if len(set(answers)) != 1:
        raise SystemExit(f"The answers differ: {answers}")


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
