"""Look at the folder again whenever something in it may have changed.

Editors save in many ways, so events only say when to look. Comparing two scans says what happened.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Event

from gridcoach.judge.group import is_skipped_folder
from gridcoach.ui.folder import Folder, Scan, is_source_name

# Linux watches each folder apart, and would enter those that we skip. Other systems watch a tree at once.
_FOLDER_BY_FOLDER = sys.platform == "linux"
_QUIET_MILLISECONDS, _LONGEST_WAIT_MILLISECONDS, _FIRST_LOOK_MILLISECONDS = 60, 400, 200


def watch(folder: Folder, look: Callable[[], Scan], stop: Event) -> None:
    while not stop.is_set():
        try:
            _watch_folders(folder, look, stop)
        except (ImportError, OSError, RuntimeError):
            # A folder has just gone, or the system cannot watch. Looking each second serves too.
            stop.wait(1)


def _watch_folders(folder: Folder, look: Callable[[], Scan], stop: Event) -> None:
    """Until the set of folders changes."""
    folders = look().folders
    # It is native code, which an old Wine cannot load.
    import watchfiles

    names = {os.path.basename(path) for path in folders}

    def matters(change: watchfiles.Change, path: str) -> bool:
        parts, name = Path(path).parts[len(folder.root.parts) :], os.path.basename(path)
        if any(map(is_skipped_folder, parts)):
            return False
        is_folder = name in names or os.path.isdir(path)
        return change != watchfiles.Change.modified if is_folder else is_source_name(name)

    batches = watchfiles.watch(
        *(folders if _FOLDER_BY_FOLDER and folders else [folder.root]),
        recursive=not _FOLDER_BY_FOLDER,
        watch_filter=matters,
        step=_QUIET_MILLISECONDS,
        debounce=_LONGEST_WAIT_MILLISECONDS,
        rust_timeout=_FIRST_LOOK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
        stop_event=stop,
    )
    for number, changes in enumerate(batches):
        # The first look catches a save that came while the watches were being set.
        if (changes or number == 0) and look().folders != folders:
            return
