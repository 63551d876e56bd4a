"""A program that prints an input, given a seed as its first argument."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from gridcoach.core.files import MAX_FILE_BYTES
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output
from gridcoach.own.reference import quoting
from gridcoach.run import machine, tools
from gridcoach.run.build import Toolchain
from gridcoach.run.commands import Commands
from gridcoach.run.crashes import describe_ending
from gridcoach.run.process import never, run_once
from gridcoach.run.runner import Setting
from gridcoach.run.submission import Submission
from gridcoach.run.warm import WarmRuns
from gridcoach.run.worker import Recipe, Worker

LIMITS = Limits(seconds=10, megabytes=1024, output_megabytes=MAX_FILE_BYTES >> 20)
_MOST_REMEMBERED, _SEEDS_COMPARED = 1000, 8


class Generator:
    """A host gives most inputs. A new process tells of a crash, and shows that a seed's input is fixed."""

    def __init__(self, path: str, commands: Commands, setting: Setting, copy: Path | None) -> None:
        self.path, self._command, self._setting, self._copy = path, commands.fresh, setting, copy
        (folder := setting.folder / "warm").mkdir()
        recipe = Recipe(commands.fresh, WarmRuns(commands.generating, renews=False))
        # A host's prelude finds the files beside the source, and none of those may hide a module of ours.
        environment = {name: value for name, value in setting.environment.items() if name != "PYTHONPATH"}
        self._worker = Worker(recipe, Setting(folder, environment))
        self._one_at_a_time = threading.Lock()
        self.input_for = lru_cache(_MOST_REMEMBERED)(self._input_for)
        """Raises `InputError` if the generator fails."""

    def ignores_its_seed(self) -> bool:
        """One that goes by the clock gives the same input within a second, and another in the next."""
        first, *others = map(self.input_for, range(1, _SEEDS_COMPARED + 1))
        return set(others) == {first} or self._input_for(1, is_fresh=True) != first

    def close(self) -> None:
        self._worker.close()

    def _input_for(self, seed: int, is_fresh: bool = False) -> str:
        try:
            with self._one_at_a_time:
                run = None if is_fresh else self._worker.run_warm(str(seed).encode(), LIMITS, never)
                if not run or (run.code and not run.excess):
                    run = run_once([*self._command, str(seed)], self._setting, b"", LIMITS)
        except OSError as error:
            raise machine.start_error(error, self._command[0], self._setting.folder) from None
        text, ending = decode_output(run.output), describe_ending(run)
        if ending or not text.strip():
            message = _("The generator fails with the seed {seed}.").format(seed=seed)
            trouble = ending.sentence if ending else _("It printed nothing.")
            if run.excess == "output":
                trouble = _("An input may have at most {limit} MiB.").format(limit=LIMITS.output_megabytes)
            raise quoting(
                f"{message} {trouble}", _tidy(decode_output(run.errors), self._copy, self.path), self.path
            )
        return text.removesuffix("\n") + "\n"


@contextmanager
def built_generator(path: str, on_wait: Callable[[], object] = never) -> Iterator[Generator]:
    submission = Submission(path, is_helper=True)
    source, language = submission.as_source(), submission.language
    # A set of strings must come out in the same order, or a seed would not give its input again.
    environment = {**tools.environment(keeps_settings=language is None), "PYTHONHASHSEED": "0"}
    with machine.using_temporary_folder():
        temporary = tempfile.TemporaryDirectory(prefix="gridcoach-", ignore_cleanup_errors=True)
    with temporary as name:
        root = Path(name).resolve()
        with machine.using_temporary_folder():
            (root / "work").mkdir()
        commands, copy = Commands([os.path.abspath(path)]), None
        if language:
            toolchain = Toolchain(language, root, environment, LIMITS.megabytes, on_wait)
            build = toolchain.build(source)
            copy = root / "build" / language.file
            if build.commands is None:
                raise quoting(_("The generator does not build:"), _tidy(build.text, copy, path), path)
            commands = build.commands
            if language.runtime and copy.suffix == ".py":
                # The usual start of a Python program ignores the variable for the hash seed.
                fresh = [*language.runtime.find(), "-B", "-X", "utf8", "-W", "ignore", str(copy)]
                commands = replace(commands, fresh=fresh)
                environment["PYTHONPATH"] = str(source.folder)
        with machine.using_temporary_folder():
            generator = Generator(path, commands, Setting(root / "work", environment), copy)
        with closing(generator):
            yield generator


def _tidy(text: str, copy: Path | None, path: str) -> str:
    return text.replace(str(copy), copy.name).replace(copy.name, os.path.basename(path)) if copy else text
