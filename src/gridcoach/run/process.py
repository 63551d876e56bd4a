"""Run a command on some input, in a folder of its own, and stop it at its limits."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import Literal, NamedTuple

from gridcoach.core.puzzle import Limits
from gridcoach.run.system import Setting, new_starter

MEGABYTE = 1 << 20
OUTPUT_BYTES, ERROR_BYTES, ERROR_BYTES_KEPT = MEGABYTE, 64 * MEGABYTE, 16384
_POLL_SECONDS = 0.025
# A program that uses no CPU for this long, or for its time limit if that is longer, is asleep.
_IDLE_SECONDS = 1.0

Excess = Literal["time", "idle", "memory", "output", "cancelled"]


class Run(NamedTuple):
    code: int
    seconds: float
    megabytes: float
    output: bytes
    errors: bytes
    excess: Excess | None


class Runner:
    """Its streams are files rather than pipes, so nothing can block, and they are reused from run to run."""

    def __init__(
        self, folder: Path, environment: Mapping[str, str], stack_bytes: int, input_name: str
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        with ExitStack() as stack:
            names = (input_name, "gridcoach.stdout", "gridcoach.stderr")
            self._stdin, self._stdout, self._stderr = (
                stack.enter_context(FileIO(folder / name, "w+")) for name in names
            )
            streams = self._stdin.fileno(), self._stdout.fileno(), self._stderr.fileno()
            self._starter = new_starter(Setting(folder, environment, streams, stack_bytes, ERROR_BYTES))
            stack.callback(self._starter.close)
            self.close = stack.pop_all().close

    def run(
        self,
        command: Sequence[str],
        data: bytes,
        limits: Limits,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Run:
        for stream in (self._stdin, self._stdout, self._stderr):
            if stream.seek(0, os.SEEK_END):
                stream.truncate(0)
                stream.seek(0)
        self._stdin.write(data)
        self._stdin.seek(0)
        self._starter.start(command)
        seconds, peak, excess, last_busy = 0.0, 0, None, time.monotonic()
        while (ending := self._starter.wait(_POLL_SECONDS)) is None:
            used, resident = self._starter.usage()
            # A program that wakes now and then only to sleep again is not busy.
            if used >= seconds + 2 * _POLL_SECONDS:
                seconds, last_busy = used, time.monotonic()
            peak = max(peak, resident)
            excess = excess or self._excess(limits, used, peak)
            if excess is None and time.monotonic() - last_busy > max(_IDLE_SECONDS, limits.seconds):
                excess = "idle"
            if excess is None and cancelled():
                excess = "cancelled"
            if excess:
                seconds = max(seconds, used)
                self._starter.kill()
        seconds, peak = max(seconds, ending.seconds), max(peak, ending.peak_bytes)
        excess = excess or self._excess(limits, seconds, peak)
        self._stdout.seek(0)
        return Run(
            ending.code, seconds, peak / MEGABYTE, self._stdout.read(OUTPUT_BYTES), self._errors(), excess
        )

    def _excess(self, limits: Limits, seconds: float, peak: int) -> Excess | None:
        if _length(self._stdout) > OUTPUT_BYTES or _length(self._stderr) >= ERROR_BYTES:
            return "output"
        if peak > limits.megabytes * MEGABYTE:
            return "memory"
        return "time" if seconds > limits.seconds else None

    def _errors(self) -> bytes:
        """The start and the end: a compiler's first words matter, and a traceback's last."""
        length = _length(self._stderr)
        if not length:
            return b""
        self._stderr.seek(0)
        start = self._stderr.read(ERROR_BYTES_KEPT)
        self._stderr.seek(max(ERROR_BYTES_KEPT, length - ERROR_BYTES_KEPT))
        return (
            start
            + (b"\n...\n" if length > 2 * ERROR_BYTES_KEPT else b"")
            + self._stderr.read(ERROR_BYTES_KEPT)
        )


def _length(stream: FileIO) -> int:
    return os.fstat(stream.fileno()).st_size
