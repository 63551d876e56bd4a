"""Build and run a source without the judge."""

import os
import time
from contextlib import contextmanager

import psutil

from gridcoach.core.puzzle import Limits
from gridcoach.run.crashes import describe_ending
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.support import need, need_compiler_for, need_posix, write

LIMITS = Limits(seconds=30, megabytes=1024)


@contextmanager
def program_of(path, content, instrumentation=None, **options):
    need_compiler_for(path)
    if path.suffix == ".js" or options.get("pypy"):
        need("node" if path.suffix == ".js" else "pypy3")
    with built(
        Submission(str(write(path, content)), **options), LIMITS.megabytes, instrumentation
    ) as program:
        yield program


def result(program, data=b"3\n"):
    """What a fresh run printed, or else its verdict."""
    if program.build_errors is not None:
        return "CE"
    run = program.workers[0].run(data, LIMITS)
    ending = describe_ending(run)
    return ending.verdict if ending else run.output.decode().strip()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def fake_tool(monkeypatch, folder, name, script):
    """Put a shell script first on the path."""
    need_posix()
    tool = write(folder / "bin" / name, f"#!/bin/sh\n{script}\n")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tool.parent}{os.pathsep}{os.environ['PATH']}")
    for variable in ("CC", "CXX", "JAVA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    return tool
