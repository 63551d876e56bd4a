"""Run every board in one interpreter, each in a new namespace and with new streams. It needs no `fork`.

That is sound only for a program which `adapt/python.py` has found to use nothing that keeps hidden state.
What the program can still change is compared with its first state after each board.
"""

import atexit
import builtins
import gc
import os
import sys
import time
from types import ModuleType

from ..shims.start import Script
from . import interpreter
from .protocol import READY, SPENT, Channel, reply
from .streams import Streams

_STREAM_NAMES = [form.format(name) for name in ("stdin", "stdout", "stderr") for form in ("{}", "__{}__")]
_MUTABLE_CLASS = 1 << 9


class Snapshot:
    """The attributes of some modules, and the attributes or items of each thing that they hold."""

    def __init__(self, modules: list[ModuleType]) -> None:
        held = [value for module in modules for value in vars(module).values()]
        # Imports fill these as they go, and the program cannot name them.
        held = [value for value in held if value is not sys.modules and value is not sys.path_importer_cache]
        owners = [*modules, *filter(_has_attributes, held)]
        containers = [value for value in held if type(value) in (list, dict, set)]
        self._now = [*map(vars, owners), *containers]
        self._before = [state.copy() for state in self._now]

    def is_intact(self) -> bool:
        return self._now == self._before


def _has_attributes(value: object) -> bool:
    return bool(value.__flags__ & _MUTABLE_CLASS) if isinstance(value, type) else hasattr(value, "__dict__")


class ReusedInterpreter:
    def __init__(self, script: Script, streams: Streams, modules: str) -> None:
        self._script, self._streams = script, streams
        self._builtins = vars(builtins).copy()
        self._drop_standard_streams()
        interpreter.load(modules)
        self._snapshot = Snapshot([builtins, sys, *filter(None, map(sys.modules.get, modules.split()))])

    def run_board(self, data: bytes, most_output: int) -> bytes:
        self._streams.load(data)
        self._streams.make_standard()
        interpreter.open_standard_streams()
        start = time.process_time()
        code = interpreter.run_to_the_end(self._script)
        seconds = time.process_time() - start
        self._clean_up()
        state = READY if self._snapshot.is_intact() else SPENT
        return reply(state, code, seconds, 0, self._streams.printed(most_output))

    def _clean_up(self) -> None:
        # A prelude adds its probes there.
        for name in vars(builtins).keys() - self._builtins.keys():
            delattr(builtins, name)
        vars(builtins).update(self._builtins)
        self._drop_standard_streams()
        atexit._clear()
        if "random" in sys.modules:
            sys.modules["random"].seed()
        if hasattr(gc, "freeze"):
            gc.collect()

    @staticmethod
    def _drop_standard_streams() -> None:
        for name in _STREAM_NAMES:
            setattr(sys, name, None)


def main(path: str, files: str, modules: str, input_name: str) -> None:
    if sys.platform != "win32":
        from .supervisor import set_limits, when_orphaned

        set_limits()
        when_orphaned(lambda: os._exit(1))
    channel = Channel()
    channel.serve(ReusedInterpreter(Script(path, files), Streams(".", input_name), modules).run_board)
