"""Make a Python program that opens files read the board, and write only in its own folder."""

import builtins
import io
import os
import sys

_FOLDER = os.getcwd()
_DEVICES = ("/dev/std", "/dev/fd/", "/dev/null")
_SYSTEM = ("/dev/", "/proc/", "/sys/")
_CHANGES = ("remove", "unlink", "rename", "replace", "rmdir", "truncate", "chmod", "utime")
_open, _os_open = io.open, os.open


def _place(file: object, writes: bool) -> object:
    if not isinstance(file, (str, bytes, os.PathLike)):
        return file
    name = os.fsdecode(file)
    if name == os.devnull or name.startswith(_DEVICES):
        return file
    if os.path.abspath(name).startswith(os.path.join(_FOLDER, "gridcoach.")):
        return file
    # Python itself comes here for the lines of a traceback, and a library for its own data.
    if not writes and (name.endswith(".py") or name.startswith((*_SYSTEM, *filter(None, sys.path)))):
        return file
    return os.path.join(_FOLDER, "gridcoach.out" if writes else "gridcoach.in")


# These are objects, since a function would become a method where an older pathlib keeps it in a class.
class _Open:
    def __call__(self, file: object, mode: str = "r", *more: object, **options: object) -> object:
        place = _place(file, "r" not in mode)
        if place is not file:
            # An older pathlib's opener ignores the name that it is given.
            options.pop("opener", None)
            mode = mode.replace("x", "w")
        return _open(place, mode, *more, **options)  # type: ignore[call-overload]


class _OsOpen:
    def __call__(self, path: str, flags: int, mode: int = 0o777, **options: object) -> int:
        writes = bool(flags & (os.O_WRONLY | os.O_CREAT | os.O_TRUNC))
        return _os_open(_place(path, writes), flags & ~os.O_EXCL, mode)  # type: ignore[arg-type]


class _FileIO(io.FileIO):
    def __init__(self, file: object, mode: str = "r", closefd: bool = True, opener: object = None) -> None:
        super().__init__(_place(file, "r" not in mode), mode, closefd)  # type: ignore[arg-type]


def install() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _Open()
    vars(io)["FileIO"] = _FileIO
    vars(os).update(dict.fromkeys(_CHANGES, lambda *arguments, **options: None), open=_OsOpen())
