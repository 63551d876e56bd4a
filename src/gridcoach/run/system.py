"""The part of running programs that differs between operating systems."""

import os
import sys

if sys.platform == "win32":
    from gridcoach.run.windows import fresh_runner, start_host
else:
    from gridcoach.run.posix import fresh_runner, start_host

__all__ = ["cores", "fresh_runner", "start_host"]

_MOST_CORES = 16


def cores() -> int:
    usable = os.cpu_count() or 1
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    return min(usable, _MOST_CORES)
