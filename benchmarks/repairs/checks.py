"""Hold a report on a repair against runs of our own: of its diff, and of the diff less each marked change."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from benchmarks.following.cases import Case
from benchmarks.timing import GRIDCOACH
from gridcoach import catalog
from gridcoach.core.text import decode_source
from gridcoach.judge.judge import Plan, judge
from gridcoach.own.board import OwnBoard
from gridcoach.own.materials import Materials
from gridcoach.own.running import running
from gridcoach.run.submission import Submission
from gridcoach.trace.writes import parse_path


class Checks:
    def __init__(self, puzzle, plan: Plan) -> None:
        self._puzzle, self._plan, self._verdicts = puzzle, replace(plan, is_explained=False), {}

    def objection(self, case: Case, report: dict) -> str | None:
        """None if what is left of the repair passes, and fails without any one marked change."""
        repair = report.get("repair") or {}
        if not repair.get("needed"):
            return f"not cut down: {repair.get('verdict') or report.get('notes') or report['errors']}"
        old = decode_source(Path(case.wrong).read_bytes()).split("\n")
        new = with_diff(old, report["hint"]["diff"])
        if self._verdict(case, new, ()) != "AC":
            return "what is left fails"
        hunks = [
            each[1:] for each in SequenceMatcher(None, old, new, False).get_opcodes() if each[0] != "equal"
        ]
        inputs = tuple(each["input"] for each in (report["counterexample"], *repair["examples"]) if each)
        for mark in report["location"]["marks"] if len(hunks) > 1 else ():
            line = mark["line"]
            start, end, new_start, new_end = min(
                hunks, key=lambda each: max(each[0] + 1 - line, line - each[1], 0)
            )
            rest = [*new[:new_start], *old[start:end], *new[new_end:]]
            if mark["reason"].startswith("The repair") and self._verdict(case, rest, inputs) == "AC":
                return f"line {line} is not needed"
        return None

    def _verdict(self, case: Case, lines: list[str], inputs: tuple[str, ...]) -> str:
        key, puzzle = ("\n".join(lines), inputs), self._puzzle
        if key not in self._verdicts:
            boards = [
                catalog.read(each, puzzle).board if puzzle.rules else OwnBoard.of(each) for each in inputs
            ]
            with _saved(case, lines) as path:
                self._verdicts[key] = judge(
                    puzzle, Submission(path), replace(self._plan, boards=boards)
                ).verdict
        return self._verdicts[key]


@contextmanager
def checks_for(problem: Path) -> Iterator[Checks]:
    if puzzle := next((each for each in catalog.all_puzzles() if each.name == problem.name), None):
        yield Checks(puzzle, Plan())
        return
    reference = Submission(str(next(problem.glob("reference.*"))))
    with running(Materials(reference=reference, format=str(problem / "format.txt")), Plan(), bool) as found:
        yield Checks(*found)


def is_true(case: Case, report: dict) -> bool | None:
    """Whether whole traces show each program's value at that place in that round. None if none is claimed."""
    pattern = r"`(\S+)` is (.+?)\. With the change, it is (.+?)\.(?: |$)"
    if not (
        claim := next(filter(None, (re.search(pattern, note) for note in report.get("notes", ()))), None)
    ):
        return None
    old = decode_source(Path(case.wrong).read_bytes()).split("\n")
    text, number = report["counterexample"]["input"], report["location"]["round"]
    own, mended = (
        _values(case, lines, text, parse_path(claim[1]), number)
        for lines in (old, with_diff(old, report["hint"]["diff"]))
    )
    return own != mended and _plain(claim[2]) in own and _plain(claim[3]) in mended


def with_diff(lines: list[str], diff: str) -> list[str]:
    result, done = [], 0
    for line in diff.split("\n"):
        if header := re.match(r"@@ -(\d+)", line):
            result += lines[done : (done := max(0, int(header[1]) - 1))]
        else:
            result += [] if line.startswith("-") else [line[1:]]
            done += not line.startswith("+")
    return result + lines[done:]


def _values(case: Case, lines: list[str], text: str, path: list, number: int | None) -> list[str]:
    with _saved(case, lines) as source:
        command = [GRIDCOACH, "trace", source, "--json", "--show", str(path[0])]
        steps = json.loads(subprocess.run(command, input=text.encode(), capture_output=True).stdout)["steps"]
    values, found = {}, []
    for step in steps:
        value = values = values | step["values"]
        try:
            for index in path:
                value = value[str(index)] if isinstance(value, dict) else value[index]
        except (LookupError, TypeError):
            value = "missing"
        found += [_plain(value)] if number in (None, step["round"]) else []
    return found


def _plain(value: object) -> str:
    return re.sub(r"[^\w-]", "", str(value).lower()).replace("true", "1").replace("false", "0")


@contextmanager
def _saved(case: Case, lines: list[str]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, Path(case.wrong).name)).write_text("\n".join(lines), encoding="utf-8")
        yield str(path)
