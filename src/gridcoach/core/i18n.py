"""Which language messages come in. Each package and each puzzle keeps its own Korean, in `ko.po`."""

import os
import sys
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ko")
_WINDOWS_KOREAN = 0x12

_language = "en"


def _(message: str) -> str:
    if _language != "en" and message:
        for path in _catalog_paths(_language):
            if translated := _catalog(path).get(message):
                return translated
    return message


def N_(message: str) -> str:
    """Mark a message for the catalog, where it is translated later, at the time of use."""
    return message


@cache
def _catalog_paths(language: str) -> list[Path]:
    """A catalog is read only when the earlier ones lack a message, so more puzzles cost `solve` nothing."""
    root = Path(__file__).parent.parent
    return [path for folders in ("*", "puzzles/*") for path in sorted(root.glob(f"{folders}/{language}.po"))]


@cache
def _catalog(path: Path) -> dict[str, str]:
    import polib

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path), encoding="utf-8")}


def current_language() -> str:
    return _language


def use_language(language: str) -> None:
    global _language
    _language = language


def preferred_language() -> str:
    """GRIDCOACH_LANG, then gettext's own variables in its order, then the display language of Windows."""
    for variable in ("GRIDCOACH_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            code = value[:2].lower()
            if code in LANGUAGES and not value[2:3].isalpha():
                return code
            # Git Bash sets LANG=C.UTF-8, which says nothing of the person at the keyboard.
            if sys.platform != "win32" or value.split(".")[0] != "C":
                return "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_KOREAN:
            return "ko"
    return "en"
