"""A learner's program, built once in a temporary folder and ready to run on any number of inputs."""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.run import machine, tools
from gridcoach.run.adapt.c import CHECKED_FUNCTIONS, VISUAL_STUDIO_TYPES
from gridcoach.run.build import Build, Toolchain
from gridcoach.run.commands import EXECUTABLE, Commands
from gridcoach.run.crashes import overflowed_stack
from gridcoach.run.guard import refusal
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.process import Run, never
from gridcoach.run.runner import Setting
from gridcoach.run.submission import Submission
from gridcoach.run.system import cores
from gridcoach.run.warm import WarmRuns
from gridcoach.run.worker import Recipe, Worker

_OUR_FRAMES = re.compile(
    r'  File "(?:<string>", line 1, in <module>(?=\n(?:    .*\n)*  File ".*[\\/]run[\\/])'
    r"|.*[\\/]run[\\/](?:shims|hosts)[\\/]).*\n(?:    .*\n)*"
)
# A sample is tiny, and a program that hangs on it should not be waited for twice.
_SAMPLE_SECONDS = 1.0
_OUR_NAMES = re.compile(
    rf"(?<![a-z])gridcoach_(?=w?[io]?fstream|w?filebuf|f(?:re)?open|main\b|{CHECKED_FUNCTIONS}|{VISUAL_STUDIO_TYPES})"
)
_OUR_JAVA_FRAMES = re.compile(r"(?:\tat java\.base/\S*\breflect\..*\n)*(?:\tat gridcoach\.Host.*\n)+")


class Program:
    def __init__(
        self,
        submission: Submission,
        megabytes: int,
        instrumentation: Instrumentation | None,
        root: Path,
        cleanup: ExitStack,
        on_wait: Callable[[], object],
    ) -> None:
        self._submission, self._root, self._cleanup = submission, root, cleanup
        self.one_case = submission.one_case
        """With it, each input is framed as the only case, and each output loses its label."""
        language = submission.language
        self._environment = tools.environment(keeps_settings=language is None)
        self._environment.update(instrumentation.environment if instrumentation else {})
        self._untested: Toolchain | None = None
        self._testing = threading.Lock()
        if language:
            self._untested = Toolchain(
                language, root, self._environment, megabytes, on_wait, submission.dialect
            )
            build = self._untested.build(submission.as_source(instrumentation))
            if build.outside_uses:
                raise refusal(os.path.basename(submission.name), build.outside_uses)
        else:
            build = Build(Commands(self._ready_command()))
        self._build, self._commands = build, build.commands or Commands([])
        self._is_native = not submission.command and (language is None or language.runtime is None)
        self._recipe = Recipe(
            [*self._commands.fresh, *submission.arguments],
            WarmRuns(
                () if submission.arguments else self._commands.hosts,
                renews=self.is_seeded and not instrumentation,
            ),
            build.opens_files,
            build.may_read_files,
            submission.strict,
            self._suspect,
            lambda: self.one_case,
        )
        self.build_errors = None if build.commands else self.tidy(build.text)
        self.warnings = self.tidy(build.text) if build.commands else ""
        self.dialect = build.dialect
        self.workers = [self._new_worker(self._recipe) for _core in range(cores() if build.commands else 0)]

    @property
    def is_warm(self) -> bool:
        """Whether a board costs little to start: the program is native code, or its warm runs work."""
        return self._is_native or self._recipe.warm_runs.host is not None

    @property
    def opens_files(self) -> bool:
        return self._build.opens_files

    @property
    def forks(self) -> bool:
        """Whether each warm run is a process of its own, which takes a few milliseconds."""
        host = self._recipe.warm_runs.host
        return host is not None and not host.resident

    @property
    def is_seeded(self) -> bool:
        """Whether each process draws a seed that the program may depend on, as for the order of a set."""
        return self._commands.is_seeded

    def stop_warm_runs(self) -> None:
        """For when a fresh process has disagreed with one."""
        self._recipe.warm_runs.stop()

    def recurses_endlessly(self, data: bytes, limits: Limits) -> bool:
        """Whether a rerun overflows a small stack. A large one runs out of time or memory first."""
        if not self._commands.shallow:
            return False
        worker = self._new_worker(replace(self._recipe, command=self._commands.shallow))
        return overflowed_stack(worker.run(data, limits))

    def overflows_the_exams_stack(self, inputs: Iterable[bytes], limits: Limits) -> bool:
        """For inputs on which it ends well with the usual stack."""
        if not self._commands.exam:
            return False
        worker = self._new_worker(replace(self._recipe, command=self._commands.exam))
        runs = (worker.run(data, limits) for data in inputs)
        return any(run.code and not run.excess for run in runs)

    def notes(self, sample: bytes, limits: Limits) -> list[str]:
        """The habits seen so far. One that is commented out or behind `#ifndef` never shows."""
        notes = list(self._build.notes)
        if self._needs_its_file(sample, limits):
            notes.append(
                _(
                    "The program reads a file, which a contest judge would refuse. Read standard input: "
                    "remove the freopen or open line before you submit."
                )
            )
        if any(worker.answered_in_file for worker in self.workers):
            notes.append(
                _(
                    "The program writes its answer to a file, which a contest judge would refuse. "
                    "Print to standard output instead."
                )
            )
        return notes

    def tidy(self, text: str) -> str:
        """A compiler's or a traceback's text, with the learner's file in place of the working copy."""
        text = _OUR_NAMES.sub("", _OUR_JAVA_FRAMES.sub("", _OUR_FRAMES.sub("", text)))
        names = dict(enumerate(map(os.path.basename, (self._submission.name, *self._submission.companions))))
        folder = re.escape(str(self._root / "build"))
        copy = rf"(?:{folder}[\\/])?\b(?:[Mm]ain|[Ww]ith(\d+))\.(?:cpp|c|java|py|js)\b"
        return re.sub(copy, lambda match: names.get(int(match[1] or 0), match[0]), text)

    def _ready_command(self) -> list[str]:
        if self._submission.command:
            name, *arguments = self._submission.words()
            return [*tools.Tool([name]).find(), *arguments]
        # A copy, so that the learner may build again meanwhile.
        with machine.using_temporary_folder():
            return [str(shutil.copy(self._submission.name, self._root / EXECUTABLE))]

    def _new_worker(self, recipe: Recipe) -> Worker:
        with machine.using_temporary_folder():
            folder = Path(tempfile.mkdtemp(prefix="worker-", dir=self._root))
        worker = Worker(recipe, Setting(folder, self._environment))
        self._cleanup.callback(worker.close)
        return worker

    def _suspect(self, run: Run) -> None:
        """Until one fresh run has ended well, a crash may be the toolchain's."""
        if self._untested and not run.excess:
            with self._testing:
                if self._untested and run.code:
                    self._untested.self_test()
                self._untested = None

    def _needs_its_file(self, sample: bytes, limits: Limits) -> bool:
        """A program that falls back on standard input, as many do, would pass on a contest judge."""
        if not self._build.may_read_files:
            return False
        limits = Limits(min(limits.seconds, _SAMPLE_SECONDS), limits.megabytes)
        workers = self.workers[0], self._new_worker(replace(self._recipe, strict=not self._recipe.strict))

        def behaviour(worker: Worker) -> object:
            run = worker.run(sample, limits)
            return run.excess or (run.code, run.output or worker.written())

        usual, opposite = map(behaviour, workers)
        # The repeats keep a program whose output varies from being blamed.
        repeats = [(workers[1], opposite), (workers[0], usual)] * 2
        return usual != opposite and all(behaviour(worker) == before for worker, before in repeats)


@contextmanager
def built(
    submission: Submission,
    megabytes: int,
    instrumentation: Instrumentation | None = None,
    on_wait: Callable[[], object] = never,
) -> Iterator[Program]:
    """Every process and file is gone when this ends, however it ends.

    `on_wait` is called while the compiler works, and may raise to cancel the build. A changed or instrumented
    copy that the guard refuses raises `GuardError`.
    """
    with ExitStack() as cleanup:
        with machine.using_temporary_folder():
            root = cleanup.enter_context(
                tempfile.TemporaryDirectory(prefix="gridcoach-", ignore_cleanup_errors=True)
            )
        yield Program(submission, megabytes, instrumentation, Path(root).resolve(), cleanup, on_wait)
