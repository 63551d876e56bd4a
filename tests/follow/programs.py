"""The project's right programs with a slip planted, and what following them finds."""

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.follow import Failure, follow
from gridcoach.run.crashes import describe_ending
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.support import ROOT, need_compiler_for, write

LIMITS = Limits(seconds=0.5, megabytes=512)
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


def first_failure(puzzle, path, boards, limits):
    with built(Submission(str(path)), limits.megabytes) as program:
        assert program.build_errors is None
        for board in boards:
            run = program.workers[0].run(str(board).encode(), limits, warm=True)
            ending, output = describe_ending(run), decode_output(run.output)
            if ending or puzzle.check(board, output, Deadline()):
                errors = program.tidy(decode_output(run.errors))
                return Failure(board, ending.verdict if ending else "WA", output, errors, program.warnings)
    raise AssertionError("The program is right on these boards.")


def followed(path, name="shark", board=None, seconds=20):
    puzzle = catalog.by_name(name)
    boards = [puzzle.written(board)] if board else puzzle.standard_boards
    failure = first_failure(puzzle, path, boards, Limits(seconds, LIMITS.megabytes))
    return follow(puzzle, Submission(str(path)), LIMITS, failure, Deadline())


def results(findings, wanted):
    return {each.rule.id for each in findings.rules if each.result == wanted}
