"""Runs in place of an edited Python program. `edits/copies.py` describes the job, and how work is counted."""

import builtins
import sys
from itertools import repeat
from operator import length_hint
from types import ModuleType
from typing import Any

# A host keeps `sys.modules` from board to board, so each part of the source is compiled once.
compiled = vars(sys.modules.setdefault("gridcoach.compiled", ModuleType("compiled")))


def run(namespace: "dict[str, Any]") -> None:
    with open("gridcoach.job", "rb") as job:
        allowed, *parts = job.read().partition(b"\1")[0].decode("utf-8", "surrogateescape").split("\0")
    ticks, errors = repeat(None, int(allowed)), sys.stderr
    vars(builtins)["_gridcoach_tick"] = ticks.__next__
    try:
        for part in parts:
            if part not in compiled:
                compiled[part] = compile(part, "main.py", "exec", dont_inherit=True)
            exec(compiled[part], namespace)
    except Exception:
        # A traceback takes longer to write than most boards take to run.
        raise SystemExit(1) from None
    finally:
        errors.write("\1" * ((int(allowed) - length_hint(ticks)) // 64))


vars(builtins)["_gridcoach_run"] = run
