"""The goats' game, played plainly, and ways to trace a program as a user does."""

from copy import deepcopy
from pathlib import Path

from tests.support import ROOT, need_compiler_for, run, run_json, write

PROGRAMS = Path(__file__).with_name("programs")
GOATS = "4 2 3\n1 0 2 3\n0 4 1 0\n2 1 0 5\n3 0 2 1\n1 0 1\n3 3 0\n"
OFFSETS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def play(text):
    """After each phase: the round, the phase's name, the board, the goats and the score."""
    (n, _m, rounds), *rows = (list(map(int, line.split())) for line in text.splitlines())
    board, goats, score = rows[:n], rows[n:], 0
    for number in range(1, rounds + 1):
        for goat in goats:
            r, c, d = goat
            if r + OFFSETS[d][0] not in range(n) or c + OFFSETS[d][1] not in range(n):
                d = (d + 2) % 4
            goat[:] = r + OFFSETS[d][0], c + OFFSETS[d][1], d
        yield deepcopy((number, "move", board, goats, score))
        for r, c, _d in goats:
            score, board[r][c] = score + board[r][c], 0
        yield deepcopy((number, "eat", board, goats, score))
        board[(number - 1) % n] = [grass + 1 for grass in board[(number - 1) % n]]
        yield deepcopy((number, "grow", board, goats, score))


def program(name):
    need_compiler_for(name)
    return (ROOT / "examples" / "goats" if name == "goats.py" else PROGRAMS) / name


def source(folder, name, text):
    need_compiler_for(name)
    return write(folder / name, text)


def traced(path, text, *options, **environment):
    return run_json("trace", path, *options, stdin=text, **environment)


def shown(path, text, *options, **environment):
    done = run("trace", path.name, *options, stdin=text, cwd=path.parent, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def states(trace):
    """Each step, with the latest value of every variable."""
    values = {}
    for step in trace["steps"]:
        values = values | step["values"]
        yield step, values


def last_values(trace):
    return list(states(trace))[-1][1]


def line_of(path, code):
    (line,) = (at for at, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1) if code in text)
    return line


def linked(folder, suffix):
    """A program with a heap, a map and a linked list, which reads `COMMANDS`."""
    text = (Path(__file__).parent / "programs" / f"linked.{suffix}.txt").read_text(encoding="utf-8")
    return source(folder, "Main.java" if suffix == "java" else f"main.{suffix}", text)


COMMANDS = "6\n100 5\n200 3\n200 9\n300\n200 4\n300\n"
