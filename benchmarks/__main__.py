"""python -m benchmarks [PART ...]: print the tables of the manual."""

import argparse
import compileall
import os

from benchmarks import cliffs, everyday, judging, lateness, plot, solvers, strength
from benchmarks.following import command as following
from benchmarks.timing import ROOT

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parts = {
    "everyday": lambda: everyday.beside_a_release(
        options.release, options.seeds[0], options.only, options.repeats
    ),
    "processes": lambda: solvers.whole_processes(
        [os.path.abspath(path) for path in options.shark], options.size
    ),
    "border": solvers.border_beside_solvers,
    "shapes": cliffs.shark_shapes,
    "tangled": lambda: cliffs.tangled_borders(options.seeds),
    "limits": cliffs.time_limits,
    "large": solvers.large_borders,
    "growth": solvers.growth,
    "plot": plot.plot,
    "judge": judging.judge_beside_oj,
    "warm": judging.warm_beside_fresh,
    "late": lateness.late_beside_accepted,
    "hunt": strength.hunt_speed,
    "following": lambda: following.main(["--timed", "--slips", str(options.slips)]),
    "mutants": strength.kill_rate,
}
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; by default, all")
parser.add_argument(
    "--shark", action="append", default=[], metavar="PROGRAM", help="another built shark program"
)
parser.add_argument(
    "--release", action="append", default=[], metavar="PYTHON", help="a Python that has another release"
)
parser.add_argument("--only", default="", metavar="WORDS", help="the everyday rows that have these words")
parser.add_argument("--repeats", type=int, default=3, help="the runs of each everyday row")
parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="the seeds of new boards")
parser.add_argument("--size", type=int, default=200, help="the size of the board for those programs")
parser.add_argument("--slips", type=int, default=3, help="the slips to plant in each right program")
options = parser.parse_args()
if unknown := set(options.parts) - set(parts):
    parser.error(f"no such part: {', '.join(unknown)}")
# An installed package has its bytecode, but a checkout may not.
compileall.compile_dir(ROOT / "src", quiet=1)
for name in options.parts or parts:
    print(f"## {name}\n", flush=True)
    parts[name]()
