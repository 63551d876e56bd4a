"""Faults of the machine, which must never be taken for faults of a program."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _

_FULL = (errno.ENOSPC, errno.EDQUOT)


def check_room(folder: Path, size: int) -> None:
    """Writing tells of a quota too, as asking for the free space would not."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(size))
    except OSError as error:
        if error.errno in _FULL:
            raise full_error() from None


def full_error() -> GridcoachError:
    message = _("The temporary folder {folder} is full. Make room there, or set TMPDIR to another folder.")
    return GridcoachError(message.format(folder=shown_name(tempfile.gettempdir())))


@contextmanager
def using_temporary_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # With no folder that takes a file, `tempfile` itself cannot name one.
        if error.errno in _FULL and tempfile.tempdir:
            raise full_error() from None
        message = _("The temporary folder cannot be used: {reason}. Set TMPDIR to another folder.")
        raise GridcoachError(message.format(reason=shown_name(error.strerror or str(error)))) from None


def start_error(error: OSError, program: str, folder: Path) -> GridcoachError:
    """Why `program` could not be started in `folder`."""
    check_room(folder, 1 << 16)
    if error.errno in _FULL:
        return full_error()
    if error.errno == errno.EACCES and folder.parent in Path(program).parents and _forbids_programs(folder):
        message = _(
            "Programs may not run from the temporary folder {folder}, which is mounted noexec. "
            "Set TMPDIR to another folder."
        )
        return GridcoachError(message.format(folder=shown_name(tempfile.gettempdir())))
    message = _("{name} could not be started: {reason}.")
    return GridcoachError(message.format(name=shown_name(Path(program).name), reason=error.strerror))


def _forbids_programs(folder: Path) -> bool:
    return sys.platform == "linux" and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)
