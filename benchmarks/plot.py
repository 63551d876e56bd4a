"""The plot of time against N in the performance page."""

import tempfile
from pathlib import Path

import gridcoach
from benchmarks.solvers import plain_shark, shark_board
from benchmarks.timing import ROOT, SOLVE, agree, costs

SHARK_SIZES, BORDER_SIZES, TIMEOUT = (10, 20, 40, 70, 100, 150, 200, 300), (5, 8, 12, 16, 24, 32, 48), 5.0
COLOURS = ("#2559c9", "#c2410c", "#15803d")


def plot() -> None:
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False})
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    panels = (
        (left, "shark, random boards", SHARK_SIZES, _shark()),
        (right, f"border, solvable boards (stopped at {TIMEOUT:g} s)", BORDER_SIZES, _border()),
    )
    for axes, title, sizes, series in panels:
        for (label, seconds), colour, marker in zip(series.items(), COLOURS, "os^", strict=False):
            axes.loglog(sizes, seconds, marker=marker, color=colour, label=label)
        axes.set(title=title, xlabel="N", ylabel="CPU seconds")
        axes.set_xticks(sizes, map(str, sizes))
        axes.minorticks_off()
        axes.yaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    figure.savefig(ROOT / "docs" / "images" / "time.svg", metadata={"Date": None, "Creator": None})


def _shark() -> dict[str, list[float]]:
    with plain_shark() as plain:
        pairs = [costs([SOLVE, plain], shark_board(size), 3 if size < 70 else 1) for size in SHARK_SIZES]
    for ours, theirs in pairs:
        agree(ours.output, theirs.output)
    return {
        "gridcoach, whole process": [pair[0].seconds for pair in pairs],
        "plain C++": [pair[1].seconds for pair in pairs],
    }


def _border() -> dict[str, list[float]]:
    from benchmarks.border_set import measure

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{size}.yes.txt" for size in BORDER_SIZES]
        for path, size in zip(paths, BORDER_SIZES, strict=True):
            path.write_text(str(gridcoach.generate("border", size, seed=1, family="solvable")))
        results = measure(paths, TIMEOUT)
    return {
        "gridcoach, whole process": [result.whole_process for result in results],
        "clingo, imports excluded": [result.clingo for result in results],
        "CP-SAT, imports excluded": [result.cpsat for result in results],
    }
