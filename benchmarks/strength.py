"""How strong the judge's boards are, and how soon a hunt catches a mistake, measured on mutants."""

import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from benchmarks.mutation import Mutant, mutants
from benchmarks.timing import PROGRAMS, table
from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.judge.boards import extra_boards, hunted_boards
from gridcoach.judge.judge import Plan, judge
from gridcoach.judge.tester import Tester
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from gridcoach.run.system import cores

# Each of the many survivors uses up a whole hunt, so mutants get a shorter one.
HUNT_SECONDS, MUTANT_HUNT_SECONDS = 10, 2
# A right program takes a hundredth of this, and hundreds of mutants hang.
LIMITS = Limits(seconds=0.25, megabytes=256)
OUTCOMES = ("standard boards", "extra boards", "hunt only", "survived")


def compiled(text: str, target: Path) -> bytes | None:
    command = ["gcc", "-O2", "-w", "-static", "-s", "-Wl,--build-id=none", "-x", "c", "-", "-o", str(target)]
    failed = subprocess.run(command, input=text.encode(), capture_output=True).returncode
    return None if failed else target.read_bytes()


def distinct_binaries(source: Path, folder: Path) -> Iterator[tuple[Mutant, Path]]:
    """A mutant that does not compile, or compiles to a program already seen, tests nothing."""
    seen = {None, compiled(source.read_text(), folder / "original")}
    candidates = [(mutant, folder / f"m{index}") for index, mutant in enumerate(mutants(source.read_text()))]
    with ThreadPoolExecutor(cores()) as pool:
        binaries = list(pool.map(lambda pair: compiled(pair[0].text, pair[1]), candidates))
    for candidate, binary in zip(candidates, binaries, strict=True):
        if binary not in seen:
            seen.add(binary)
            yield candidate


def fate(
    puzzle_name: str, binary: Path, standard: list, extra: list, hunt_seconds: float
) -> tuple[str, float | None]:
    """Which boards catch a program first, and the seconds that a hunt needs by itself."""
    puzzle = catalog.by_name(puzzle_name)
    with built(Submission(str(binary)), LIMITS.megabytes) as program:

        def caught(boards, deadline=None) -> bool:
            tester = Tester(puzzle, program, LIMITS)
            return tester.search(boards, lambda trial: trial.failed, deadline)[0] is not None

        start = time.monotonic()
        hunted = caught(hunted_boards(puzzle, 1), Deadline(hunt_seconds))
        seconds = time.monotonic() - start if hunted else None
        stages = (lambda: caught(standard), lambda: caught(extra), lambda: hunted, lambda: True)
        return next(name for name, stage in zip(OUTCOMES, stages, strict=True) if stage()), seconds


def kill_rate() -> None:
    rows = []
    for puzzle in catalog.all_puzzles():
        puzzle.prepare_for_many()
        standard, extra = puzzle.standard_boards, list(extra_boards(puzzle))
        counts, hunts = Counter(), []
        for source in sorted((PROGRAMS / puzzle.name).glob("right_*.c")):
            with tempfile.TemporaryDirectory() as folder:
                for mutant, binary in distinct_binaries(source, Path(folder)):
                    outcome, seconds = fate(puzzle.name, binary, standard, extra, MUTANT_HUNT_SECONDS)
                    counts[outcome] += 1
                    hunts += [] if seconds is None else [seconds]
                    if outcome != OUTCOMES[0] or seconds is None:
                        missed = ", not by hunt" if seconds is None and outcome != OUTCOMES[-1] else ""
                        print(f"{outcome}{missed}: {source.name}:{mutant.place}", flush=True)
        hunt = f"{len(hunts)}: median {statistics.median(hunts):.2f} s, longest {max(hunts):.1f} s"
        rows.append([puzzle.name, counts.total(), *(counts[outcome] for outcome in OUTCOMES), hunt])
    table(["puzzle", "mutants", *OUTCOMES, "caught by a hunt"], rows)


def hunt_speed() -> None:
    """The rate of a hunt beside a bare loop, and how soon it finds the rare slips among the test programs."""
    rates, slips = [], []
    for puzzle in map(catalog.by_name, ("shark", "border")):
        puzzle.prepare_for_many()
        with tempfile.TemporaryDirectory() as folder:
            binary = Path(folder) / "right"
            source = next((puzzle.folder / "programs").glob("right_*.cpp"))
            subprocess.run(["g++", "-O2", "-w", "-static", str(source), "-o", str(binary)], check=True)
            ours = judge(puzzle, Submission(str(binary)), Plan(hunt_seconds=5, seed=1)).cases / 5
            bare = bare_rate(binary, [str(board) for board in islice(hunted_boards(puzzle, 1), 2000)])
            rates.append([puzzle.name, round(ours), round(bare), f"{ours / bare:.2f}"])
            for source in sorted((PROGRAMS / puzzle.name).glob("*.c")):
                if source.read_text().startswith("// expect: WA\n"):
                    compiled(source.read_text(), binary)
                    seconds = fate(puzzle.name, binary, [], [], HUNT_SECONDS)[1]
                    slips.append([source.name, "missed" if seconds is None else f"{seconds:.2f}"])
    table(["puzzle", "hunt, boards/s", "bare loop, starts/s", "ratio"], rates)
    table(["slip", "seconds until a hunt finds it"], slips)


def bare_rate(binary: Path, inputs: list[str]) -> float:
    """Start the binary on ready-made boards of the same mix, on as many cores, and check nothing."""
    start = time.monotonic()
    with ThreadPoolExecutor(cores()) as pool:
        list(
            pool.map(
                lambda text: subprocess.run([binary], input=text.encode(), stdout=subprocess.PIPE), inputs
            )
        )
    return len(inputs) / (time.monotonic() - start)
