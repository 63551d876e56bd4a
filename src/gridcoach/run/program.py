"""A learner's program, built once in a temporary folder and ready to run on any number of inputs."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.files import read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable, quoted
from gridcoach.run import habits
from gridcoach.run.languages import EXECUTABLE, LANGUAGES, PYPY, STACK_MEGABYTES, Language, find_tool
from gridcoach.run.process import MEGABYTE, OUTPUT_BYTES, Run, Runner

_BUILD_LIMITS = Limits(seconds=30, megabytes=2048)
_MOST_WORKERS = 16


class Submission(NamedTuple):
    """What the user handed in."""

    source: str | None
    command: str | None = None
    pypy: bool = False
    strict: bool = False

    @property
    def name(self) -> str:
        return self.source or self.command or ""

    @property
    def language(self) -> Language | None:
        """None for a command or a program that is already built."""
        if self.command or not self.source:
            return None
        suffix = Path(self.source).suffix.lower()
        for language in (PYPY, *LANGUAGES) if self.pypy else LANGUAGES:
            if suffix in language.suffixes:
                return language
        if suffix == ".exe" or (
            os.name == "posix" and suffix in ("", ".out") and os.access(self.source, os.X_OK)
        ):
            return None
        message = _("Expected a .c, .cpp, .java, .py or .exe file. Run anything else with --command.")
        raise InputError(message, source=shown_name(self.source))


class Program:
    """It has a worker for each core: a folder and a runner, used by one thread at a time."""

    def __init__(self, submission: Submission, megabytes: int, root: Path, cleanup: ExitStack) -> None:
        self._submission, self._root, self._cleanup = submission, root, cleanup
        self._build = root / "build"
        self._build.mkdir()
        self._notes: list[str] = []
        self._opens_files = self._answered_in_file = False
        self.lacks_return = False
        self.build_errors: str | None = None
        if submission.command:
            self._command = _resolved(submission.command, submission.source)
        elif language := submission.language:
            self._command = self._compile(language, megabytes)
        else:
            self._command = [str(shutil.copy(submission.name, self._build / EXECUTABLE))]
        self.workers = [
            self._runner(root / f"worker{worker}", offers_file=not submission.strict)
            for worker in range(cores() if self.build_errors is None else 0)
        ]

    def run(self, worker: Runner, data: bytes, limits: Limits, cancelled: Callable[[], bool]) -> Run:
        for path in self._output_files(worker):
            path.unlink(missing_ok=True)
        run = self._started(worker, self._command, data, limits, cancelled)
        if not run.output.strip() and (written := self._written(worker)):
            self._answered_in_file = True
            if not self._submission.strict:
                return run._replace(
                    output=written, excess="output" if len(written) > OUTPUT_BYTES else run.excess
                )
        return run

    def _output_files(self, worker: Runner) -> list[Path]:
        return [worker.folder / name for name in habits.OUTPUT_FILES] if self._opens_files else []

    def _written(self, worker: Runner) -> bytes:
        for path in self._output_files(worker):
            if path.exists():
                with path.open("rb") as file:
                    return file.read(OUTPUT_BYTES + 1)
        return b""

    def notes(self, sample: bytes, limits: Limits) -> list[str]:
        """The habits seen so far. One that is commented out or behind `#ifndef` never shows."""
        notes = list(self._notes)
        if self._needs_its_file(sample, limits):
            notes.append(
                _(
                    "The program reads a file, which a contest judge would refuse. Read standard input: "
                    "remove the freopen or open line before you submit."
                )
            )
        if self._answered_in_file:
            notes.append(
                _(
                    "The program writes its answer to a file, which a contest judge would refuse. "
                    "Print to standard output instead."
                )
            )
        return notes

    def _needs_its_file(self, sample: bytes, limits: Limits) -> bool:
        """A program that falls back on standard input, as many do, would pass on a contest judge."""
        if not any((worker.folder / habits.READ_MARK).exists() for worker in self.workers):
            return False
        workers = self.workers[0], self._runner(self._root / "opposite", offers_file=self._submission.strict)
        runs = [(self.run(worker, sample, limits, lambda: False), worker) for worker in workers]
        return len({(run.code, run.output or self._written(worker)) for run, worker in runs}) > 1

    def tidy(self, text: str) -> str:
        """A compiler's or a traceback's text, with the learner's file in place of the working copy."""
        text = re.sub(r'  File ".*redirect\.py".*\n(?:    .*\n)*', "", text)
        copy = rf"(?:{re.escape(str(self._build))}[\\/])?\b[Mm]ain\.(?:cpp|c|java|py)\b"
        return re.sub(copy, lambda match: os.path.basename(self._submission.name), text)

    def _compile(self, language: Language, megabytes: int) -> list[str]:
        adapted = language.adapt(habits.Source(read_bytes(self._submission.name), self._submission.strict))
        self._notes, self._opens_files = adapted.notes, adapted.opens_files
        for name, text in ((language.file, adapted.text), *adapted.helpers):
            (self._build / name).write_bytes(text.encode("utf-8", "surrogateescape"))
        build = [find_tool(language.build[0]), *language.build[1:]]
        builder = self._runner(self._build, offers_file=False)
        run = self._started(builder, build, b"", _BUILD_LIMITS)
        if run.code and "-static" in build and b"cannot find -l" in run.errors:
            # Some distributions ship their static libraries apart.
            run = self._started(builder, [word for word in build if word != "-static"], b"", _BUILD_LIMITS)
        self.lacks_return = b"-Wreturn-type" in run.errors
        if run.code or run.excess:
            self.build_errors = self.tidy(decode_output(run.errors + run.output))
            if re.search(r"bits/stdc\+\+\.h'?:? (No such file|file not found)", self.build_errors):
                self._notes.append(
                    _(
                        "This compiler has no bits/stdc++.h, as Apple's does not. "
                        "Include the standard headers by name, or install GCC."
                    )
                )
            return []
        values = {"{build}": str(self._build), "{entry}": adapted.entry, "{megabytes}": str(megabytes)}
        command = [
            re.sub(r"\{(?:build|entry|megabytes)\}", lambda match: values[match[0]], word)
            for word in language.run
        ]
        return [find_tool(command[0]), *command[1:]]

    def _runner(self, folder: Path, offers_file: bool) -> Runner:
        # A compiler's own temporary files then vanish with ours, even if it is killed.
        environment = {**os.environ, "TMPDIR": ".", "TMP": ".", "TEMP": "."}
        if sys.platform == "linux":
            environment["LC_ALL"] = "C.UTF-8"  # Under plain C, Java cannot name a class in Hangul.
        input_name = habits.INPUT_FILE if offers_file else "gridcoach.stdin"
        runner = Runner(folder, environment, STACK_MEGABYTES * MEGABYTE, input_name)
        self._cleanup.callback(runner.close)
        return runner

    @staticmethod
    def _started(
        runner: Runner,
        command: Sequence[str],
        data: bytes,
        limits: Limits,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Run:
        try:
            return runner.run(command, data, limits, cancelled)
        except OSError as error:
            message = _("{name} could not be started: {reason}.")
            raise GridcoachError(
                message.format(name=printable(Path(command[0]).name), reason=error.strerror)
            ) from None


@contextmanager
def built(submission: Submission, megabytes: int) -> Iterator[Program]:
    """Every process and file is gone when this ends, however it ends."""
    with ExitStack() as cleanup:
        root = cleanup.enter_context(
            tempfile.TemporaryDirectory(prefix="gridcoach-", ignore_cleanup_errors=True)
        )
        yield Program(submission, megabytes, Path(root).absolute(), cleanup)


def cores() -> int:
    usable = os.cpu_count() or 1
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    return min(usable, _MOST_WORKERS)


def _resolved(command: str, source: str | None) -> list[str]:
    """The command's words, for no shell. It runs in another folder, so paths become absolute."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError:
        words = []
    if not words:
        raise InputError(
            _("Expected a command with matching quotes, but found {found}.").format(found=quoted(command))
        )
    words[1:] = [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
    if source:
        path = os.path.abspath(source)
        named = "{}" in command or path in map(os.path.abspath, words)
        words = [word.replace("{}", path) for word in words] if named else [*words, path]
    return [find_tool(words[0]), *words[1:]]
