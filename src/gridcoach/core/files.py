"""Reading and writing users' files, with errors that name the file and the cause."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.core.text import printable

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 16 * 1024 * 1024


def refuse_oversized(length: int) -> None:
    if length > MAX_FILE_BYTES:
        message = _("Expected at most {limit} MiB of text, but found more.")
        raise InputError(message.format(limit=MAX_FILE_BYTES >> 20))


def shown_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_INPUT else printable(path).replace("\n", "\\n")


def file_error(path: str, error: OSError) -> InputError:
    if os.path.isdir(path):
        message = _("Expected a file, but found a folder.")
    elif error.errno == errno.ENOENT:
        message = _("There is no such file or folder.")
    else:
        message = _("The file cannot be used: {reason}.").format(reason=error.strerror)
    return InputError(message, source=shown_name(path))


def read_bytes(path: str) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                refuse_oversized(os.fstat(file.fileno()).st_size)
                data = file.read(MAX_FILE_BYTES + 1)
        refuse_oversized(len(data))
    except OSError as error:
        raise file_error(path, error) from None
    except InputError as error:
        raise InputError(error.message, source=shown_name(path)) from None
    return data


def same_file(one: str, other: str) -> bool:
    """Whether or not it exists yet."""
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    # The usual file systems of Windows and macOS ignore case.
    fold = str.casefold if sys.platform in ("win32", "darwin") else str
    return fold(os.path.realpath(one)) == fold(os.path.realpath(other))


def claim(path: str, force: bool, inputs: Iterable[str] = ()) -> None:
    """Refuse now, before any long work, a path that `write_atomically` should not or cannot write."""
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise file_error(path, FileNotFoundError(errno.ENOENT, ""))
    if any(same_file(path, other) for other in inputs):
        raise InputError(_("This file is an input too. Choose another name."), source=shown_name(path))
    if os.path.lexists(path) and not force:
        raise InputError(_("This file exists. Add --force to replace it."), source=shown_name(path))
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(_("Only an ordinary file can be replaced."), source=shown_name(path))


def write_atomically(path: str, text: str, force: bool) -> None:
    """The file appears whole or not at all."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridcoach-{os.urandom(6).hex()}.part")
    try:
        try:
            with open(draft, "x", encoding="utf-8", errors="replace", newline="\n") as file:
                file.write(text)
            claim(path, force)
            if os.path.exists(target):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            if os.path.exists(draft):
                os.unlink(draft)
    except OSError as error:
        raise file_error(path, error) from None
