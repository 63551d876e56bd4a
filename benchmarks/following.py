"""How often following a program finds the rule and the line of a slip that was planted in a right one."""

import os
import re
import statistics
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from benchmarks.mutation import Mutant, slips
from benchmarks.timing import ROOT, table
from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_output
from gridcoach.follow import Failure, follow
from gridcoach.run.crashes import describe_ending
from gridcoach.run.program import built
from gridcoach.run.submission import Submission

LIMITS = Limits(seconds=0.5, megabytes=512)
BOARDS = 100

# The rules that a slip in each kind of code can break. A search also counts, and says when no group is left.
KEYS = {"size", "rainbow-count", "anchor", "anchor-row", "anchor-column"}
CHOOSE = {"group", "shared-rainbow", *KEYS, "score", "end"}
RANK, END, SCORE, REMOVE = {"group", *KEYS}, {"group", "end"}, {"score"}, {"group"}
FALL, TURN, MELT, SUM, LUMP = {"fall"}, {"turn"}, {"melt"}, {"sum"}, {"lump"}
OTHER = set()

SHARK, FIRESTORM = "src/gridcoach/puzzles/shark/programs", "src/gridcoach/puzzles/firestorm/programs"
# Each program, cut into parts by the text on which each begins. No slip is planted in a part of OTHER.
PROGRAMS = {
    "examples/shark/right_bfs.py": [
        ("def bfs", CHOOSE), ("def gravity", FALL), ("score = 0", SCORE), ("while groups", END),
        ("max(groups)", RANK), ("score +=", SCORE), ("for r, c in cells", REMOVE), ("gravity()", FALL),
        ("board = [[", TURN), ("gravity()", FALL), ("print", SCORE),
    ],
    f"{SHARK}/solution.py": [
        ("DIRECTIONS =", CHOOSE), ("def fall", FALL), ("def turned_left", TURN), ("n, m =", OTHER),
        ("score = 0", SCORE), ("while True", CHOOSE), ("score +=", SCORE), ("for r, c in group", REMOVE),
        ("fall(", FALL), ("turned_left(", TURN), ("fall(", FALL), ("print", SCORE),
    ],
    "tests/programs/shark/right_dfs.c": [
        ("void flood", CHOOSE), ("void gravity", FALL), ("void turn", TURN), ("int main", OTHER),
        ("int score", SCORE), ("for (;;)", CHOOSE), ("score +=", SCORE), ("for (int r", REMOVE),
        ("gravity()", FALL), ("turn()", TURN), ("gravity()", FALL), ("printf", SCORE), ("return", OTHER),
    ],
    "tests/programs/shark/right_per_colour.c": [
        ("const int dr", CHOOSE), ("int better", RANK), ("void gravity", FALL), ("int main", OTHER),
        ("int score", SCORE), ("for (;;)", CHOOSE), ("score +=", SCORE), ("for (int i", REMOVE),
        ("gravity()", FALL), ("int turned", TURN), ("gravity()", FALL), ("printf", SCORE), ("return", OTHER),
    ],
    f"{SHARK}/right_bfs.cpp": [
        ("const int EMPTY", CHOOSE), ("bool before", RANK), ("void gravity", FALL), ("void turn", TURN),
        ("int main", OTHER), ("int score", SCORE), ("while (true)", CHOOSE), ("for (Cell p", REMOVE),
        ("score +=", SCORE), ("gravity()", FALL), ("turn()", TURN), ("gravity()", FALL), ("printf", SCORE),
    ],
    "examples/shark/right_priority_queue.java": [
        ("int[][] STEPS", CHOOSE), ("compareTo", RANK), ("Group bfs", CHOOSE), ("void gravity", FALL),
        ("void turn", TURN), ("void main", OTHER), ("int score", SCORE), ("while (true)", CHOOSE),
        ("score +=", SCORE), ("for (int[] p", REMOVE), ("gravity()", FALL), ("turn()", TURN),
        ("gravity()", FALL), ("println", SCORE),
    ],
    f"{FIRESTORM}/solution.py": [
        ("def turned", TURN), ("def melt", MELT), ("def clear_lump", LUMP), ("for level", TURN),
        ("melt(", MELT), ("print(sum", SUM), ("largest = 0", LUMP),
    ],
}  # fmt: skip


@dataclass(frozen=True)
class Score:
    names_rule: bool
    marks_line: bool
    blames_sound_step: bool
    seconds: float


def rules_by_line(source: str, parts: list[tuple[str, set[str]]]) -> dict[int, set[str]]:
    waiting, rules, found = list(parts), OTHER, {}
    for number, line in enumerate(source.split("\n"), 1):
        if waiting and waiting[0][0] in line:
            rules = waiting.pop(0)[1]
        found[number] = rules
    if waiting:
        raise SystemExit(f"No line has {waiting[0][0]!r}.")
    return found


def first_failure(puzzle, path: Path) -> Failure | None:
    """None for a program that does not build, or that passes the first of the standard boards."""
    with built(Submission(str(path)), LIMITS.megabytes) as program:
        for board in puzzle.standard_boards[:BOARDS] if program.build_errors is None else ():
            run = program.workers[0].run(str(board).encode(), LIMITS, warm=True)
            ending, output = describe_ending(run), decode_output(run.output)
            if ending or puzzle.check(board, output, Deadline()):
                errors = program.tidy(decode_output(run.errors))
                return Failure(board, ending.verdict if ending else "WA", output, errors, program.warnings)
    return None


def is_followed(puzzle, path: Path) -> bool:
    board = puzzle.witnesses[0]
    right = Failure(board, "WA", str(puzzle.solve(board, Deadline())))
    findings = follow(puzzle, Submission(str(path)), LIMITS, right, Deadline())
    return all(each.result == "pass" for each in findings.rules)


def score(puzzle, path: Path, failure: Failure, mutant: Mutant, rules: Mapping[int, set[str]]) -> Score:
    start, broken = sum(os.times()[:4]), rules[mutant.line]
    findings = follow(puzzle, Submission(str(path)), LIMITS, failure, Deadline())
    failing = {each.rule.id for each in findings.rules if each.result == "fail"}
    lines = findings.location.lines if findings.location else ()
    marks_line = any(abs(line - mutant.line) <= 2 for line in lines)
    marks_other_step = bool(lines) and not marks_line and not any(rules[line] & broken for line in lines)
    seconds = sum(os.times()[:4]) - start
    return Score(bool(failing & broken), marks_line, marks_other_step or bool(failing - broken), seconds)


def scores(puzzle, right: Path, parts: list, folder: Path) -> Iterator[tuple[Mutant, Score]]:
    source, path = right.read_text(encoding="utf-8"), folder / right.name
    rules = rules_by_line(source, parts)
    for mutant in SeededRandom(right.name).shuffled(slips(source, Submission(str(right)).language.name)):
        if rules[mutant.line]:
            path.write_text(mutant.text, encoding="utf-8")
            if failure := first_failure(puzzle, path):
                yield mutant, score(puzzle, path, failure, mutant, rules)


def row(name: str, followed: object, found: list[Score]) -> list[object]:
    counts = [
        sum(getattr(each, key) for each in found) for key in ("names_rule", "marks_line", "blames_sound_step")
    ]
    shares = [f"{count} ({count / len(found):.0%})" for count in counts]
    return [name, followed, len(found), *shares, f"{statistics.median(each.seconds for each in found):.1f}"]


def following(count: int) -> None:
    rows, everything = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, parts in PROGRAMS.items():
            puzzle = catalog.by_name(re.search("shark|firestorm", name)[0])
            found = [
                each for _mutant, each in islice(scores(puzzle, ROOT / name, parts, Path(folder)), count)
            ]
            followed = "yes" if is_followed(puzzle, ROOT / name) else "no"
            rows.append(row(f"{puzzle.name} `{Path(name).name}`", followed, found))
            everything += found
    header = ["program", "followed", "slips", "broken rule", "line within 2", "sound step blamed", "CPU s"]
    table(header, [*rows, row("all", "", everything)])
