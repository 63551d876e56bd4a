"""Start programs on Linux and macOS, through `launcher.py`."""

import errno
import marshal
import os
import select
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from gridcoach.run.system import Ending, Setting, total_usage

assert sys.platform != "win32"


class PosixStarter:
    def __init__(self, setting: Setting) -> None:
        numbers = (os.getpid(), setting.stack_bytes, setting.file_bytes, *setting.streams)
        self._launcher = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py")), *map(str, numbers)],
            cwd=setting.folder,
            env=setting.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            pass_fds=setting.streams,
            # Ctrl-C must reach the judge alone, which then ends everything in order.
            start_new_session=True,
        )
        assert self._launcher.stdin
        assert self._launcher.stdout
        self._requests, self._replies = self._launcher.stdin, self._launcher.stdout

    def start(self, command: Sequence[str]) -> None:
        self._requests.write(marshal.dumps(list(command)))

    def wait(self, seconds: float) -> Ending | None:
        if not select.select([self._replies], [], [], seconds)[0]:
            return None
        data = self._replies.read(4096)
        reply = marshal.loads(data) if data else errno.ECHILD
        if isinstance(reply, int):
            raise OSError(reply, os.strerror(reply))
        code, cpu_seconds, peak_bytes, left_children = reply
        if left_children:
            self.kill()
        return Ending(code, cpu_seconds, peak_bytes)

    def usage(self) -> tuple[float, int]:
        return total_usage(self._processes)

    def _processes(self) -> list[psutil.Process]:
        return psutil.Process(self._launcher.pid).children(recursive=True)

    def kill(self) -> None:
        # A process may start another just before it dies, so go round until there is none.
        killed: set[psutil.Process] = set()
        while fresh := set(self._processes()) - killed:
            for process in fresh:
                with suppress(psutil.Error):
                    process.kill()
            killed |= fresh

    def close(self) -> None:
        self._requests.close()
        while self._launcher.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                self.kill()
                self._launcher.wait(0.1)
        self._replies.close()
