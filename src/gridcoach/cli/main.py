"""The entry point: choose the language, run a command, and turn every ending into an exit status."""

import errno
import gc
import os
import sys
from importlib import import_module

from gridcoach import catalog
from gridcoach.cli.arguments import parse_arguments
from gridcoach.cli.status import Status, complain
from gridcoach.cli.streams import prepare_streams
from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import LANGUAGES, _, preferred_language, use_language


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    # numpy would start a thread for each core, for linear algebra that nothing here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        use_language(_language_option(words) or preferred_language())
        prepare_streams()
        try:
            return _run(words)
        finally:
            sys.stdout.flush()
    except GridcoachError as error:
        return complain(error)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except MemoryError:
        return complain(GridcoachError(_("There is not enough memory for this board.")))
    except OSError as error:
        return _stream_failed(error)


def _run(words: list[str]) -> int:
    words = _with_title_joined(words)
    # Since `judge` takes the puzzle first, people put it first for these commands too.
    takes_board = len(words) > 1 and words[0] in ("solve", "check", "explain")
    if (
        takes_board
        and not words[1].startswith("-")
        and not os.path.isfile(words[1])
        and catalog.find(words[1])
    ):
        words = [words[0], "--puzzle", *words[1:]]
    options = parse_arguments(words)
    # Only the command that runs is loaded, as some need rich or a server.
    status: int = import_module(f"gridcoach.cli.{options.module}").run(options)
    gc.freeze()  # Spares the last collection, at exit.
    return status


def _with_title_joined(words: list[str]) -> list[str]:
    """A Korean title may be typed with its spaces, and no quotes."""
    for end in range(3, min(len(words), 5) + 1):
        title = " ".join(words[1:end])
        is_korean = not any(word.isascii() for word in words[1:end])
        if is_korean and (catalog.find(title) or catalog.twin_of(title)):
            return [words[0], title, *words[end:]]
    return words


def _language_option(words: list[str]) -> str | None:
    """The help text needs the language before the parser exists."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        value = following if word == "--lang" else word.removeprefix("--lang=")
        if word.startswith("--lang") and value in LANGUAGES:
            return value
    return None


def _stream_failed(error: OSError) -> int:
    # Python flushes once more on its way out, and would fail aloud.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return Status.PIPE_CLOSED
    return complain(GridcoachError(_("The system refused: {reason}.").format(reason=error.strerror or error)))
