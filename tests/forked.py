"""Run the command in a fork of a process that has loaded it, since loading is most of a short test's time."""

import atexit
import gc
import json
import os
import subprocess
import sys
import tempfile
import traceback
from functools import cache
from importlib import import_module
from pathlib import Path

STREAMS = ("stdin", "stdout", "stderr")


def run_forked(arguments, stdin, cwd):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, encoding="utf-8")
        request = [arguments, os.path.abspath(cwd or "."), dict(os.environ), folder]
        print(json.dumps(request), file=_server().stdin, flush=True)
        status = int(_server().stdout.readline())
        printed = (Path(folder, name).read_text(encoding="utf-8") for name in STREAMS[1:])
        return subprocess.CompletedProcess(arguments, status, *printed)


@cache
def _server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen([sys.executable, "-P", __file__], **pipes)
    atexit.register(server.communicate)
    return server


def _serve():
    for command in ("main", "judge", "trace", "solve", "check", "explain", "gen", "new", "problem"):
        import_module(f"gridcoach.cli.{command}")
    import_module("gridcoach.core.text").decode(b"chardet loads its models.")
    for puzzle in import_module("gridcoach.catalog").all_puzzles():
        assert puzzle.standard_boards
    gc.freeze()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            _become_the_command(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def _become_the_command(arguments, cwd, environment, folder):
    status = 1
    try:
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(environment)
        for number, name in enumerate(STREAMS):
            os.dup2(os.open(Path(folder, name), os.O_RDWR | os.O_CREAT), number)
            setattr(sys, name, open(number, "w" if number else "r", encoding="utf-8"))  # noqa: SIM115
        status = sys.modules["gridcoach.cli.main"].main(arguments)
    except SystemExit as stop:
        status = stop.code
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


if __name__ == "__main__":
    _serve()
