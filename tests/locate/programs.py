"""The project's right programs with a slip planted, and what the judge then reports."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.judge.judge import Plan, judge
from gridcoach.locate.compare.sides import Sides
from gridcoach.locate.findings import Failure
from gridcoach.locate.samples import Sample, Samples
from gridcoach.run.submission import Submission
from gridcoach.trace.probed import probed
from gridcoach.trace.source.subject import subject_of
from tests.support import ROOT, need_compiler_for, write

PUZZLES = ROOT / "src" / "gridcoach" / "puzzles"
PYTHON = PUZZLES / "shark" / "programs" / "solution.py"
CPP = PUZZLES / "shark" / "programs" / "right_bfs.cpp"
C = ROOT / "tests" / "programs" / "shark" / "right_dfs.c"
JAVA = ROOT / "examples" / "shark" / "right_priority_queue.java"


def planted(folder, right, *slips):
    """The program with each old text replaced by the new one after it, and the line of the last change."""
    need_compiler_for(right)
    text, line = right.read_text(encoding="utf-8"), None
    for old, new in zip(slips[::2], slips[1::2], strict=True):
        start = text.rindex(old)
        text, line = text[:start] + new + text[start + len(old) :], text.count("\n", 0, start) + 1
    return write(folder / right.name, text), line


def faulty(folder, name):
    """They are kept as text, as learners wrote them, so that no formatter moves their lines."""
    need_compiler_for(name)
    return write(folder / name, (Path(__file__).with_name("faults") / f"{name}.txt").read_bytes())


class _Enough(Exception):
    pass


def judged_until(puzzle, path, plan, is_enough):
    """The report as soon as it has what a test needs, since the rest takes longer than the verdict."""

    def stop(report):
        if is_enough(report):
            raise _Enough(report)

    try:
        return judge(puzzle, Submission(str(path)), plan, on_news=stop)
    except _Enough as enough:
        return enough.args[0]


def followed(path, name="shark", board=None):
    """A change that is right on every sample is taken to pass, since the whole judge takes so long."""
    puzzle = catalog.by_name(name)
    with patch("gridcoach.judge.proof.Proof.of_an_edit", return_value={}):
        return judge(puzzle, Submission(str(path)), Plan(boards=[puzzle.written(board)] if board else ()))


def results(report, wanted):
    return {rule.id for rule, result in report.rule_results.items() if result == wanted}


def subject(folder, name, text):
    need_compiler_for(name)
    return subject_of(Submission(str(write(folder / name, text))))


@contextmanager
def sides_of(program, failing, passing, misreadings=()):
    """As the engine compares a program that fails on one board and passes on others."""
    samples = Samples([], [Sample(None, board, "", None, None) for board in passing])
    with ExitStack() as cleanup:
        copy = cleanup.enter_context(probed(program, Deadline(), is_warm=True))
        yield Sides(copy, Failure(failing, "WA", "", misreadings=misreadings), samples, cleanup, Deadline())
