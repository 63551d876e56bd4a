"""Runs a Python source that opens files: it then reads the board, and writes only here."""

import io
import os
import sys

real_open = io.open


def redirected(file: object, mode: str = "r", *more: object, **options: object) -> object:
    # Python itself comes here for the source lines of a traceback.
    is_source = "r" in mode and str(file).endswith(".py")
    if not isinstance(file, int) and not str(file).startswith("/dev/") and not is_source:
        file = "gridcoach.in" if "r" in mode else "gridcoach.out"
        if "r" in mode:
            real_open("gridcoach.read", "w").close()
    return real_open(file, mode, *more, **options)  # type: ignore[call-overload]


def main() -> None:
    path = os.path.join(os.path.dirname(__file__), "main.py")
    with real_open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    # The built-in stays, for the standard library's own files. pathlib goes through `io.open`.
    vars(io)["open"] = redirected
    program = type(sys)("__main__")
    vars(program).update(open=redirected, __file__=path)
    # Keeping this module alive keeps its globals, which `redirected` needs.
    sys.modules["gridcoach_redirect"], sys.modules["__main__"] = sys.modules["__main__"], program
    exec(code, vars(program))


main()
