"""Run a Python program in an interpreter that has already started, and end it as an exit would."""

import atexit
import builtins
import gc
import sys
import weakref
from contextlib import suppress
from importlib import import_module
from io import IOBase

from ..shims.start import Script


def load(modules: str) -> None:
    """Import these once for all boards."""
    for name in modules.split():
        with suppress(ImportError):  # The program then meets the error itself.
            import_module(name)
    # Collections then pass over all that is loaded, and a forked child need not copy it. PyPy cannot do this.
    if hasattr(gc, "freeze"):
        gc.freeze()


def open_standard_streams() -> None:
    """New ones, as Python makes them in its UTF-8 mode."""
    newline = None if sys.platform == "win32" else "\n"
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open(  # noqa: SIM115
            descriptor,
            "r" if name == "stdin" else "w",
            buffering=1 if name == "stderr" else -1,
            encoding="utf-8",
            errors="backslashreplace" if name == "stderr" else "surrogateescape",
            newline=newline,
            closefd=False,
        )
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def run_to_the_end(script: Script) -> int:
    """The exit status."""
    opened = _track_files()
    code = _run(script)
    if "threading" in sys.modules:
        _join_threads()
    atexit._run_exitfuncs()
    sys.settrace(None)
    flushed = _flush()
    script.forget()
    # Left to the garbage collector, a file might never be written out, or close a stream of a later board.
    for file in (*(reference() for reference in opened), sys.__stdout__, sys.__stderr__):
        with suppress(OSError, ValueError):
            if file:
                file.close()
    return code if flushed else 120


def _track_files() -> "list[weakref.ref[IOBase]]":
    real_open, opened = builtins.open, []

    def tracked_open(*arguments: object, **options: object) -> IOBase:
        file: IOBase = real_open(*arguments, **options)  # type: ignore[call-overload]
        opened.append(weakref.ref(file))
        return file

    vars(builtins)["open"] = tracked_open
    return opened


def _run(script: Script) -> int:
    try:
        script.run()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % (2**31 if sys.platform == "win32" else 256)
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        with suppress(OSError):
            sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def _join_threads() -> None:
    threading = sys.modules["threading"]
    # A thread may start another before it ends.
    while others := [
        t for t in threading.enumerate() if not t.daemon and t is not threading.current_thread()
    ]:
        for thread in others:
            thread.join()


def _flush() -> bool:
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            # A stream whose buffer the program has detached raises ValueError.
            with suppress(ValueError):
                if stream is not None and not getattr(stream, "closed", False):
                    stream.flush()
    except Exception:
        return False
    return True
