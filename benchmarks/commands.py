"""Judge real programs of problems with commands, and time the drawing of a long list of them.

DIR/PROBLEM holds reference.EXT, format.txt or else gen.py, accepted/*.EXT, and pairs/NAME/wrong.EXT.
"""

import argparse
import io
import random
import statistics
import time
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

from gridcoach.core.commands import commands_in
from gridcoach.judge.judge import Plan, judge
from gridcoach.own.format import Format
from gridcoach.own.materials import Materials
from gridcoach.own.running import running
from gridcoach.run.submission import Submission

FORMAT = """
Q = {count}
Q commands
  first: 100, n = 1..2000, m = 1..10000, m times (0..n-1, 0..n-1, 1..100)
  200, 1..30000 new id, 1..1000000, 0..n-1
  300, used id or 1..30000
  400
  at most 15: 500, 0..n-1
"""


def plain_generator(count: int) -> None:
    print(count)
    edges = [(random.randrange(2000), random.randrange(2000), random.randint(1, 100)) for _ in range(10000)]
    print(100, 2000, 10000, *(value for edge in edges for value in edge))
    ids, moves = random.sample(range(1, 30001), 30000), 0
    for _ in range(count - 1):
        chance = random.random()
        if chance < 0.33 and ids:
            print(200, ids.pop(), random.randint(1, 1000000), random.randrange(2000))
        elif chance < 0.66:
            print(300, random.randint(1, 30000))
        elif chance < 0.999 or moves == 15:
            print(400)
        else:
            moves += 1
            print(500, random.randrange(2000))


def time_drawing() -> None:
    def seconds(work) -> float:
        times = []
        for _turn in range(5):
            start = time.process_time()
            with redirect_stdout(io.StringIO()):
                work()
            times.append(time.process_time() - start)
        return statistics.median(times)

    for count in (10_000, 30_000, 100_000):
        written = Format(FORMAT.format(count=count))
        ours = seconds(lambda written=written: next(written.largest.inputs()))
        plain = seconds(lambda count=count: plain_generator(count))
        print(f"{count:,} commands: {ours:.2f} s, a plain generator {plain:.2f} s, {ours / plain:.1f} times")


def judge_problem(folder: Path, kinds: list[str], totals: Counter, lengths: list[int]) -> None:
    inputs = (
        {"format": folder / "format.txt"}
        if (folder / "format.txt").exists()
        else {"generator": folder / "gen.py"}
    )
    reference = Submission(str(next(folder.glob("reference.*"))))
    materials = Materials(reference=reference, **{key: str(path) for key, path in inputs.items()})
    sources = {"wrong": folder.glob("pairs/*/wrong.*"), "accepted": folder.glob("accepted/*")}
    with running(materials, Plan(is_explained=False), lambda: None) as (puzzle, plan):
        for kind, source in ((each, path) for each in kinds for path in sorted(sources[each])):
            start = time.monotonic()
            report = judge(puzzle, Submission(str(source)), plan)
            text = str(found.board) if (found := report.counterexample) else ""
            listed = puzzle.commands_in(found.board) or commands_in(text) if found else None
            count = len(listed.commands) if listed else text.count("\n")
            totals[kind, *inputs, "fails" if report.has_failed else "passes"] += 1
            lengths += [count] if kind == "wrong" and report.verdict == "WA" else []
            shown = text.replace("\n", " / ") if len(text) < 200 else ""
            name = source.relative_to(folder.parent)
            print(
                f"{name}: {report.verdict}, {count} commands, {time.monotonic() - start:.0f} s. {shown}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument(
        "problems", nargs="*", type=Path, metavar="DIR/PROBLEM", help="with none, time the drawing"
    )
    parser.add_argument("--only", choices=("wrong", "accepted"))
    options, totals, lengths = parser.parse_args(), Counter(), []
    if not options.problems:
        time_drawing()
    for folder in options.problems:
        judge_problem(folder, [options.only] if options.only else ["wrong", "accepted"], totals, lengths)
    for key, count in sorted(totals.items()):
        print(*key, count)
    if lengths:
        print(f"A wrong answer's input has {statistics.median(lengths):g} commands at the median.")


if __name__ == "__main__":
    main()
