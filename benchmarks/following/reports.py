"""Get the report on a case through the command line, which any release has, and measure its cost."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from benchmarks.following.cases import Case
from gridcoach import catalog

PATIENCE_SECONDS = 300
SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Judged:
    report: dict
    """As `--json` printed it. If it printed none, this holds only the reason, under `errors`."""
    wall_seconds: float
    cpu_seconds: float
    megabytes: float | None


@dataclass(frozen=True)
class Outcome:
    case: Case
    wrong: Judged
    mended: Judged | None = None

    def as_line(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_line(cls, line: str) -> "Outcome":
        data = json.loads(line)
        return cls(Case(**data["case"]), Judged(**data["wrong"]), data["mended"] and Judged(**data["mended"]))


class Coach:
    def __init__(self, command: Sequence[str], extra: Sequence[str], is_timed: bool) -> None:
        self._command, self._extra, self._is_timed = command, extra, is_timed
        self._mended: dict[tuple[str, bytes], Judged] = {}

    def outcome(self, case: Case) -> Outcome:
        wrong = self._judge(Path(case.wrong))
        if not self._is_timed:
            return Outcome(case, wrong)
        key = (case.puzzle, case.mended.read_bytes())
        if key not in self._mended:
            self._mended[key] = self._judge(case.mended)
        return Outcome(case, wrong, self._mended[key])

    def _judge(self, source: Path) -> Judged:
        return measured([*self._command, "judge", *subject(source), "--json", *self._extra], self._is_timed)


def subject(source: Path) -> list[str]:
    """The arguments that say what to judge, and by which puzzle or reference program."""
    problem = source.parent.parent
    if problem.name in (puzzle.name for puzzle in catalog.all_puzzles()):
        return [problem.name, str(source)]
    references = sorted(filter(Path.is_file, [*problem.glob("reference.*"), *problem.glob("references/*")]))
    if not references or not (problem / "format.txt").exists():
        raise SystemExit(f"{problem} is not named after a puzzle, so it needs format.txt and reference.EXT.")
    return [str(source), "--against", str(references[0]), "--format", str(problem / "format.txt")]


def measured(command: Sequence[str], weighs: bool) -> Judged:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, cpu_before, peak = time.monotonic(), _children_seconds(), 0
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        while not _ends_soon(process):
            peak = max(peak, _tree_bytes(process)) if weighs else 0
            if time.monotonic() - start > PATIENCE_SECONDS:
                for member in _tree(process):
                    with suppress(psutil.Error):
                        member.kill()
        wall, cpu = time.monotonic() - start, _children_seconds() - cpu_before
        output.seek(0)
        errors.seek(0)
        try:
            report = json.load(output)
        except ValueError:
            report = {"errors": errors.read().decode(errors="replace")}
    return Judged(report, round(wall, 3), round(cpu, 3), round(peak / 2**20, 1) if weighs else None)


def _ends_soon(process: psutil.Popen) -> bool:
    try:
        process.wait(SAMPLE_SECONDS)
    except psutil.TimeoutExpired:
        return False
    return True


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _tree(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _tree_bytes(process: psutil.Process) -> int:
    """Forks share most of their pages, which count once where the system can tell."""
    total = 0
    for member in _tree(process):
        with suppress(psutil.Error):
            memory = member.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total
