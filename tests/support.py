"""Ways to drive the product as a user does, and boards for property tests."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

import gridcoach
from tests.forked import run_forked

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "gridcoach"]
SHARK = "3 2\n-1 -1 0\n0 2 1\n-1 2 1\n"
BORDER = "3\nA..\n.B.\n..C\n"
COMPILERS = {".c": "gcc", ".cpp": "g++", ".java": "javac"}


def run(*arguments, stdin="", cwd=None, **environment):
    """A variable of the environment may matter while Python starts, so with one, the process is a new one."""
    if sys.platform == "linux" and not environment:
        return run_forked(list(map(str, arguments)), stdin, cwd)
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
    )


def run_json(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def need(tool):
    return shutil.which(tool) or pytest.skip(f"{tool} is not installed")


def need_compiler_for(path):
    if compiler := COMPILERS.get(Path(path).suffix):
        need(compiler)


def need_posix():
    if os.name != "posix":
        pytest.skip("this needs POSIX signals or terminals")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def blocks(text, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```$", text)


def board(text):
    return gridcoach.parse(text.replace("/", "\n"))


def _squares(cells, sizes):
    return sizes.flatmap(lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), min_size=n, max_size=n))


def shark_boards(largest=7):
    rows = _squares(st.sampled_from([1, 1, 2, 2, 3, 0, -1]), st.integers(1, largest))
    return rows.map(lambda rows: gridcoach.SharkBoard(tuple(map(tuple, rows)), 3))


def border_boards(largest=3):
    rows = _squares(st.sampled_from("....AABBC"), st.integers(1, largest))
    return rows.map(lambda rows: gridcoach.BorderBoard(tuple(map("".join, rows))))
