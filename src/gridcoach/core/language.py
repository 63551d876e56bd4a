"""Which language messages come in. English needs no catalog, so `gettext` loads only for the others."""

import os
import sys
from collections.abc import Callable

LANGUAGES = ("en", "ko")
_WINDOWS_KOREAN = 0x12

_language = "en"
_translate: Callable[[str], str] | None = None


def _(message: str) -> str:
    return _translate(message) if _translate and message else message


def N_(message: str) -> str:
    """Mark a message for the catalog, where it is translated later, at the time of use."""
    return message


def current_language() -> str:
    return _language


def use_language(language: str) -> None:
    global _language, _translate
    _language, _translate = language, None
    if language != "en":
        import gettext

        folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
        _translate = gettext.translation("gridcoach", folder, [language]).gettext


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
