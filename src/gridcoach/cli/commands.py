"""A command for the user to run next, written for their shell."""

import re
import shlex
import sys

from gridcoach.core.text import printable


def command_line(*words: str) -> str:
    if sys.platform == "win32":
        # Its Scripts folder is seldom on the PATH.
        start = "py -m gridcoach" if sys.argv[0].endswith("__main__.py") else "gridcoach"
        quoted = [word if _is_bare(word, "\\") else '"' + word.replace('"', '\\"') + '"' for word in words]
    else:
        start, quoted = "gridcoach", [word if _is_bare(word) else shlex.quote(word) for word in words]
    return printable(" ".join([start, *quoted]))


def _is_bare(word: str, also: str = "") -> bool:
    """Unlike `shlex`, this lets Hangul stand unquoted."""
    return bool(re.fullmatch(rf"[\w./:={re.escape(also)}-]+", word))
