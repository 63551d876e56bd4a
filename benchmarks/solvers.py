"""Both solvers beside their peers. Every figure is CPU time, and every answer is compared."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import gridcoach
from benchmarks.timing import ROOT, SOLVE, Cost, agree, costs, table

BOARDS = ROOT / "benchmarks" / "boards"
SHAPES = {
    "no black": {"black": 0},
    "half rainbow": {"rainbow": 0.5},
    "50 colours": {"colours": 50},
}
# The slowest `no` that a search found for the example program: every clash is in the last cells.
SLOWEST_NO = "4\nAAAA\nAAAA\nAAAB\nAABA\n"
WITHOUT_NUMBA = (
    "import sys; sys.modules['llvmlite'] = None; "
    "from gridcoach.cli.main import main; sys.exit(main(['solve']))"
)


@contextmanager
def plain_shark() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder) / "plain_shark"
        subprocess.run(["g++", "-O2", ROOT / "benchmarks/peers/plain_shark.cpp", "-o", binary], check=True)
        yield [str(binary)]


def shark_board(size: int, **shape: object) -> gridcoach.Board:
    return gridcoach.generate("shark", size, seed=1, **shape)


def beside(
    work: str, board: object, peer_name: str, peer: Sequence[str], repeats: int, ours=SOLVE
) -> list[str]:
    mine, theirs = costs([ours, peer], board, repeats)
    agree(mine.output.split()[0], theirs.output.split()[0])
    return [
        work,
        peer_name,
        f"{mine.seconds:.3f}",
        f"{theirs.seconds:.3f}",
        f"{theirs.seconds / mine.seconds:.2f}",
    ]


def whole_processes(other_programs: Sequence[str], other_size: int) -> None:
    learners = {
        name: [sys.executable, str(ROOT / "examples" / name)]
        for name in ("shark/right_bfs.py", "border/right_paths.py")
    }
    costs([SOLVE], shark_board(200), 1)  # Stores the kernel.
    with plain_shark() as plain:
        rows = [
            beside("shark 300 × 300", shark_board(300), "plain_shark.cpp", plain, 5),
            *(
                beside(
                    f"shark {other_size} × {other_size}", shark_board(other_size), Path(path).name, [path], 1
                )
                for path in other_programs
            ),
            *(
                beside(f"shark 200 × 200, {name}", shark_board(200, **shape), "plain_shark.cpp", plain, 3)
                for name, shape in SHAPES.items()
            ),
            beside(
                "shark 150 × 150, without numba",
                shark_board(150),
                "plain_shark.cpp",
                plain,
                1,
                [sys.executable, "-c", WITHOUT_NUMBA],
            ),
            beside("shark 20 × 20", shark_board(20), "plain_shark.cpp", plain, 7),
            beside("shark 20 × 20", shark_board(20), "right_bfs.py", learners["shark/right_bfs.py"], 7),
            beside("border 4 × 4, `no`", SLOWEST_NO, "right_paths.py", learners["border/right_paths.py"], 7),
        ]
    table(["work", "peer", "ours, s", "peer, s", "times faster"], rows)


def border_beside_solvers() -> None:
    from benchmarks.border_set import measure

    results = measure(sorted((BOARDS / "border").iterdir()))
    rows = []
    for name, chosen in (
        ("all", results),
        ("`no` only", [result for result in results if result.answer == "no"]),
    ):
        peers = sum(min(result.clingo, result.cpsat) for result in chosen)
        ours, whole = sum(result.ours for result in chosen), sum(result.whole_process for result in chosen)
        rows.append(
            [
                name,
                len(chosen),
                f"{peers:.1f}",
                f"{ours:.2f} ({peers / ours:.0f}×)",
                f"{whole:.2f} ({peers / whole:.0f}×)",
            ]
        )
    table(["boards", "count", "better peer, s", "ours, s", "ours as whole processes, s"], rows)


def verified(board: gridcoach.Board) -> Cost:
    (cost,) = costs([[*SOLVE, "--time-limit", "3600"]], board, 1)
    agree(gridcoach.check(board, cost.output, time_limit=600), None)
    return cost


def large_borders() -> None:
    results = {
        path.name: verified(gridcoach.parse(path.read_bytes()))
        for path in sorted((BOARDS / "border-large").iterdir())
    }
    table(
        ["board", "s", "MB"],
        [[name, f"{cost.seconds:.2f}", round(cost.megabytes)] for name, cost in results.items()],
    )


def growth() -> None:
    boards = {
        "shark": shark_board,
        "border": lambda size: gridcoach.generate("border", size, seed=1, family="solvable"),
    }
    rows = []
    for name, sizes in (("shark", (126, 400)), ("border", (63, 200))):
        small, large = (verified(boards[name](size)) for size in sizes)
        seconds, memory = (
            f"{small.seconds:.2f} → {large.seconds:.2f}",
            f"{small.megabytes:.0f} → {large.megabytes:.0f}",
        )
        rows.append([name, f"{sizes[0]} → {sizes[1]}", seconds, memory])
    table(["puzzle", "N (ten times the area)", "s", "peak MB"], rows)
