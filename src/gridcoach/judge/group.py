"""Which files of a folder are programs to judge."""

import os
from collections.abc import Iterator
from pathlib import Path

from gridcoach.run.languages import LANGUAGES

SOURCE_SUFFIXES = frozenset(suffix for language in LANGUAGES for suffix in language.suffixes)
_TOOL_FOLDERS = frozenset({"node_modules", "__pycache__", "venv", "site-packages", "CMakeFiles"})


def is_skipped_folder(name: str) -> bool:
    return name.startswith(".") or name in _TOOL_FOLDERS


def files_under(folder: str | Path) -> Iterator[Path]:
    """In the order of their names, without hidden files, tools' folders, or folders behind links."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_skipped_folder(name))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def is_source(path: Path) -> bool:
    return path.suffix.lower() in SOURCE_SUFFIXES and path.is_file()
