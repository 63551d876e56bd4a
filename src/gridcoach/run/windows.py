"""Start programs on Windows, each in a job object: closing it ends the whole tree, even if the judge dies."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Sequence
from ctypes import wintypes

import psutil

from gridcoach.run.system import Ending, Setting, total_usage

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
_NO_ERROR_DIALOGS = 0x1 | 0x2 | 0x8000
_TICKS_PER_SECOND = 10_000_000

_UNDER_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("active_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("page_faults", wintypes.DWORD),
        ("peak_working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 7),
    )


class WindowsStarter:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._job: wintypes.HANDLE | None = None
        # Children inherit this, so a crash or a missing DLL ends the program instead of opening a dialog.
        _kernel.SetErrorMode(_NO_ERROR_DIALOGS)

    def start(self, command: Sequence[str]) -> None:
        stdin, stdout, stderr = self._setting.streams
        # It starts suspended, so that it can have no child before it is in the job.
        self._program = subprocess.Popen(
            command,
            cwd=self._setting.folder,
            env=self._setting.environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        self._handle = wintypes.HANDLE(vars(self._program)["_handle"])
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        size = ctypes.sizeof(limits)
        if not (
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size
            )
            and _kernel.AssignProcessToJobObject(self._job, self._handle)
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            self._program.kill()
            raise error
        self._started = time.monotonic()
        psutil.Process(self._program.pid).resume()

    def wait(self, seconds: float) -> Ending | None:
        try:
            code = self._program.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        # psutil cannot measure a process that has ended, but its handle still can.
        created, ended, kernel, user = (ctypes.c_uint64() for _time in range(4))
        _kernel.GetProcessTimes(self._handle, *map(ctypes.byref, (created, ended, kernel, user)))
        memory = _MemoryCounters(size=ctypes.sizeof(_MemoryCounters))
        _kernel.K32GetProcessMemoryInfo(self._handle, ctypes.byref(memory), memory.size)
        self.close()
        return Ending(
            code, self._trusted((kernel.value + user.value) / _TICKS_PER_SECOND), memory.peak_working_set
        )

    def usage(self) -> tuple[float, int]:
        seconds, resident = total_usage(self._processes)
        return self._trusted(seconds), resident

    def _trusted(self, cpu_seconds: float) -> float:
        """Asked for another process's CPU time, Wine gives the caller's own. There the clock stands in."""
        return time.monotonic() - self._started if _UNDER_WINE else cpu_seconds

    def _processes(self) -> list[psutil.Process]:
        program = psutil.Process(self._program.pid)
        return [program, *program.children(recursive=True)]

    def kill(self) -> None:
        if self._job is not None:
            _kernel.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        if self._job is not None:
            self.kill()
            self._program.wait()
            _kernel.CloseHandle(self._job)
            self._job = None
