"""What `process.py` needs from an operating system. `posix.py` and `windows.py` each provide it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import psutil


class Ending(NamedTuple):
    code: int
    """The exit status; on POSIX, minus the signal's number for a program that a signal ended."""
    seconds: float
    peak_bytes: int


class Setting(NamedTuple):
    folder: Path
    environment: Mapping[str, str]
    streams: tuple[int, int, int]
    stack_bytes: int
    file_bytes: int


class Starter(Protocol):
    """Starts one program at a time, always in the same setting."""

    def start(self, command: Sequence[str]) -> None: ...

    def wait(self, seconds: float) -> Ending | None:
        """None while the program runs. Once it has ended, so have its children. May raise `OSError`."""

    def usage(self) -> tuple[float, int]:
        """The CPU seconds and resident bytes, so far, of the program and all that it has started."""

    def kill(self) -> None: ...

    def close(self) -> None: ...


def total_usage(find_processes: Callable[[], list[psutil.Process]]) -> tuple[float, int]:
    """Any process may end while it is being looked at."""
    seconds, resident = 0.0, 0
    with suppress(psutil.Error):
        for process in find_processes():
            with suppress(psutil.Error), process.oneshot():
                seconds += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
    return seconds, resident


def new_starter(setting: Setting) -> Starter:
    if sys.platform == "win32":
        from gridcoach.run.windows import WindowsStarter

        return WindowsStarter(setting)
    else:  # noqa: RET505 (mypy skips only a branch)
        from gridcoach.run.posix import PosixStarter

        return PosixStarter(setting)
