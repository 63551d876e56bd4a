"""Run a built program on one input after another, in a folder of its own."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from gridcoach.core.cases import Framing
from gridcoach.core.puzzle import Limits
from gridcoach.run import machine
from gridcoach.run.adapt.source import INPUT_COPY, INPUT_FILE, REOPENED_OUTPUT, WRITTEN_PREFIX
from gridcoach.run.host import Host
from gridcoach.run.process import MEGABYTE, Run, never, oversized_files, watch
from gridcoach.run.runner import HostCommand, Runner, Setting
from gridcoach.run.system import fresh_runner, start_host
from gridcoach.run.warm import Life, WarmRuns

# Cancelling a board costs a resident host its life, so it first gets as long as a new host would take.
_CANCEL_AFTER_SECONDS = 0.3
# A full disk cuts a file at the end of a block.
_BLOCK_BYTES = 512


@dataclass(frozen=True)
class Recipe:
    """What all the workers of a program have in common."""

    command: Sequence[str]
    warm_runs: WarmRuns
    opens_files: bool = False
    may_read_files: bool = False
    strict: bool = True
    on_fresh_run: Callable[[Run], None] = lambda run: None
    one_case: Callable[[], Framing | None] = lambda: None
    has_printed: Event = field(default_factory=Event)
    """Once it is set, a file that the program writes is no longer taken for its answer."""


class Worker:
    """One thread at a time may use it. Its processes start when they are first needed."""

    def __init__(self, recipe: Recipe, setting: Setting) -> None:
        self.folder = setting.folder
        self.answered_in_file = False
        self._recipe = recipe
        self._setting = setting if recipe.strict else replace(setting, input_name=INPUT_FILE)
        self._fresh: Runner | None = None
        self._host: tuple[HostCommand, Host] | None = None
        self._life = Life()
        self._most_output_if_stopped: int | None = None

    def run(
        self, data: bytes, limits: Limits, cancelled: Callable[[], bool] = never, warm: bool = False
    ) -> Run:
        """`warm` allows a run that starts sooner, where that is sound. The result says if it was one."""
        if (framing := self._recipe.one_case()) is None:
            return self.run_whole(data, limits, cancelled, warm)
        run = self.run_whole(framing.text([data.decode()]).encode(), limits, cancelled, warm)
        bare = framing.first_answer(run.output.decode("latin-1")).encode("latin-1")
        return replace(run, output=bare, labelled=run.output)

    def run_whole(
        self, data: bytes, limits: Limits, cancelled: Callable[[], bool] = never, warm: bool = False
    ) -> Run:
        """The input is never framed as one case."""
        screened = self.run_warm(data, limits, cancelled) if warm else None
        run = screened or self._run_fresh(data, limits, cancelled)
        most_output = limits.output_megabytes * MEGABYTE
        self._most_output_if_stopped = most_output if run.excess else None
        if run.output.strip():
            self._recipe.has_printed.set()
        if run.code or run.excess or self._recipe.has_printed.is_set():
            return run
        if not (written := self.written(most_output + 1)):
            return run
        self.answered_in_file = True
        if self._recipe.strict:
            return run
        return replace(run, output=written, excess="output" if len(written) > most_output else None)

    def written(self, most: int = MEGABYTE) -> bytes:
        """What the last run wrote to its reopened standard output, or else to the file that it wrote last."""
        with suppress(OSError, ValueError):
            likeliest = max(
                self._written_files(),
                key=lambda path: (path.name == REOPENED_OUTPUT, path.stat().st_mtime_ns),
            )
            with likeliest.open("rb") as file:
                return file.read(most)
        return b""

    def _written_files(self) -> list[Path]:
        names = os.listdir(self.folder) if self._recipe.opens_files else ()
        return [self.folder / name for name in names if name.startswith((REOPENED_OUTPUT, WRITTEN_PREFIX))]

    def close(self) -> None:
        self._close_host()
        if self._fresh:
            self._fresh.close()
            self._fresh = None

    def _run_fresh(self, data: bytes, limits: Limits, cancelled: Callable[[], bool]) -> Run:
        try:
            self._prepare_folder(data)
            self._fresh = self._fresh or fresh_runner(self._recipe.command, self._setting)
            run = watch(self._fresh, self.folder, data, limits, cancelled)
        except OSError as error:
            raise machine.start_error(error, self._recipe.command[0], self.folder) from None
        if not run.excess and (run.code or len(run.output) % _BLOCK_BYTES == 0):
            machine.check_room(self.folder, _BLOCK_BYTES)
        self._recipe.on_fresh_run(run)
        return run

    def run_warm(self, data: bytes, limits: Limits, cancelled: Callable[[], bool]) -> Run | None:
        """None where no host can do it."""
        command = self._recipe.warm_runs.host
        if self._host and (self._host[0] is not command or self._host[1].is_spent or self._life.is_over):
            self._close_host()
        if command is None:
            return None
        not_before = time.monotonic() + (_CANCEL_AFTER_SECONDS if command.resident else 0)

        def may_cancel() -> bool:
            return cancelled() and time.monotonic() > not_before

        try:
            self._prepare_folder(data)
            if not self._host:
                self._host = command, start_host(command, self._setting)
                self._life = self._recipe.warm_runs.life
            host = self._host[1]
            run = watch(host, self.folder, data, limits, may_cancel, warm=True)
        except OSError:
            self._close_host()
            self._recipe.warm_runs.record(command, lost=True)
            return None
        self._life.spend(run.seconds)
        self._recipe.warm_runs.record(command, lost=host.is_spent and not run.excess)
        return run

    def _prepare_folder(self, data: bytes) -> None:
        if self._recipe.may_read_files and not self._recipe.strict:
            (self.folder / INPUT_COPY).write_bytes(data)
        for path in self._written_files():
            path.unlink(missing_ok=True)
        if self._most_output_if_stopped:
            for path in oversized_files(self.folder, self._most_output_if_stopped):
                os.truncate(path, 0)

    def _close_host(self) -> None:
        if self._host:
            self._host[1].close()
            self._host = None
