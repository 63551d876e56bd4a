"""The learner's folder. Nothing outside it is read, and nothing but a new file is written."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gridcoach.core.errors import InputError
from gridcoach.core.files import file_error, shown_name
from gridcoach.core.i18n import _
from gridcoach.judge.group import SOURCE_SUFFIXES, is_skipped_folder, is_source

MOST_FOLDERS = 5000
_MOST_SOURCE_BYTES = 1024 * 1024


class Stamp(NamedTuple):
    """A save changes it, and a renaming does not."""

    modified: float
    size: int
    inode: int


@dataclass
class Scan:
    sources: dict[Path, Stamp] = field(default_factory=dict)
    """By their paths from the folder's root."""
    folders: set[str] = field(default_factory=set)

    @property
    def is_partial(self) -> bool:
        return len(self.folders) >= MOST_FOLDERS


class Folder:
    def __init__(self, path: str) -> None:
        if not os.path.isdir(path):
            raise InputError(_("There is no such folder."), source=shown_name(path))
        self.root = Path(path).resolve()

    def scan(self) -> Scan:
        scan = Scan()
        for parent, folders, names in islice(os.walk(self.root), MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not is_skipped_folder(name))
            scan.folders.add(parent)
            for name in names:
                if os.path.splitext(name)[1].lower() in SOURCE_SUFFIXES and not name.startswith("."):
                    path = Path(parent, name).relative_to(self.root)
                    with suppress(OSError, InputError):
                        scan.sources[path] = self.stamp(path)
        return scan

    def stamp(self, path: Path) -> Stamp:
        status = self.source(path).stat()
        return Stamp(status.st_mtime, status.st_size, status.st_ino)

    def source(self, path: Path) -> Path:
        """The whole path, once it is seen to lead to a source inside the folder, through any links."""
        if not is_source(self._inside(path)):
            raise InputError(_("There is no such file or folder."), source=shown_name(str(path)))
        return self.root / path

    def read(self, path: Path) -> bytes:
        try:
            with self.source(path).open("rb") as file:
                data = file.read(_MOST_SOURCE_BYTES + 1)
        except OSError as error:
            raise file_error(str(path), error) from None
        if len(data) > _MOST_SOURCE_BYTES:
            message = _("Expected at most {limit} MiB of text, but found more.")
            raise InputError(message.format(limit=_MOST_SOURCE_BYTES >> 20), source=shown_name(str(path)))
        return data

    def create(self, path: Path, text: str) -> None:
        """A file that exists stays as it is."""
        try:
            self._inside(path).parent.mkdir(exist_ok=True)
            with (self.root / path).open("x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise file_error(str(path), error) from None

    def _inside(self, path: Path) -> Path:
        target = Path(os.path.realpath(self.root / path))
        if not target.is_relative_to(self.root):
            raise InputError(_("This path leads out of the folder."), source=shown_name(str(path)))
        return target
