"""Runs before a stamped Python program. `profile.py` describes the file that it maps."""

import builtins
import mmap
from functools import partial

with open("gridcoach.now", "r+b") as file:
    now = memoryview(mmap.mmap(file.fileno(), 0)).cast("i")

vars(builtins).update(_gridcoach_now=now, _gridcoach_at=partial(now.__setitem__, 0))
