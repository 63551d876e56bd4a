"""A program that prints an input, given a seed as its first argument."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from gridcoach.core.files import read_bytes
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.own.reference import quoting
from gridcoach.run import machine, tools
from gridcoach.run.adapt.source import Source
from gridcoach.run.build import Toolchain
from gridcoach.run.crashes import describe_ending
from gridcoach.run.process import never, run_once
from gridcoach.run.runner import Setting
from gridcoach.run.submission import Submission

LIMITS = Limits(seconds=10, megabytes=1024)
_MOST_REMEMBERED = 1000


class Generator:
    def __init__(self, path: str, command: Sequence[str], setting: Setting, copy: Path | None) -> None:
        self.path, self._command, self._setting, self._copy = path, command, setting, copy
        self._one_at_a_time = threading.Lock()
        self.input_for = lru_cache(_MOST_REMEMBERED)(self._run)
        """Raises `InputError` if the generator fails."""

    def _run(self, seed: int) -> str:
        try:
            with self._one_at_a_time:
                run = run_once([*self._command, str(seed)], self._setting, b"", LIMITS)
        except OSError as error:
            raise machine.start_error(error, self._command[0], self._setting.folder) from None
        text, ending = decode_output(run.output), describe_ending(run)
        if ending or not text.strip():
            message = _("The generator fails with the seed {seed}.").format(seed=seed)
            trouble = ending.sentence if ending else _("It printed nothing.")
            raise quoting(
                f"{message} {trouble}", _tidy(decode_output(run.errors), self._copy, self.path), self.path
            )
        return text.removesuffix("\n") + "\n"


@contextmanager
def built_generator(path: str, on_wait: Callable[[], object] = never) -> Iterator[Generator]:
    data, language = read_bytes(path), Submission(path).language
    # A set of strings must come out in the same order, or a seed would not give its input again.
    environment = {**tools.environment(keeps_settings=language is None), "PYTHONHASHSEED": "0"}
    with machine.using_temporary_folder():
        temporary = tempfile.TemporaryDirectory(prefix="gridcoach-", ignore_cleanup_errors=True)
    with temporary as name:
        root = Path(name).resolve()
        with machine.using_temporary_folder():
            (root / "work").mkdir()
        command, copy = [os.path.abspath(path)], None
        if language:
            toolchain = Toolchain(language, root, environment, LIMITS.megabytes, on_wait)
            build = toolchain.build(Source(data, Path(path).parent))
            copy = root / "build" / language.file
            if build.commands is None:
                raise quoting(_("The generator does not build:"), _tidy(build.text, copy, path), path)
            command = list(build.commands.fresh)
            if language.runtime and copy.suffix == ".py":
                # The usual start of a Python program passes on no arguments.
                command = [*language.runtime.find(), "-X", "utf8", "-W", "ignore", str(copy)]
        yield Generator(path, command, Setting(root / "work", environment), copy)


def _tidy(text: str, copy: Path | None, path: str) -> str:
    return text.replace(str(copy), copy.name).replace(copy.name, os.path.basename(path)) if copy else text
