"""Adapt a source and compile it, and test the toolchain when that or a run fails."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.run import machine
from gridcoach.run.adapt.source import Source, one_file_note
from gridcoach.run.commands import Built, Commands
from gridcoach.run.languages import Language
from gridcoach.run.process import MEGABYTE, Run, run_once
from gridcoach.run.runner import Setting

_LIMITS = Limits(seconds=60, megabytes=2048)
# A static C++ program and its compiler's own files take about this much.
_ROOM_BYTES = 8 * MEGABYTE
_MOST_LINES_QUOTED = 4


@dataclass(frozen=True)
class Build:
    commands: Commands | None
    """None if the source does not compile."""
    text: str = ""
    """What the compiler said."""
    notes: Sequence[str] = ()
    opens_files: bool = False
    may_read_files: bool = False


@dataclass(frozen=True)
class Toolchain:
    language: Language
    root: Path
    environment: Mapping[str, str]
    megabytes: int
    on_wait: Callable[[], object]

    def build(self, source: Source) -> Build:
        build = self._build(source, self.root / "build")
        if build.commands is None and not source.instrumentation:
            self.self_test()
        return build

    def self_test(self) -> None:
        """Raise unless a right program builds and runs. That takes time, so it waits for a failure."""
        machine.check_room(self.root, _ROOM_BYTES)
        build = self._build(Source(self.language.trivial.encode(), self.root), self.root / "self-test")
        if build.commands is None:
            message = _("{name} cannot build even a right program, so its installation is at fault. It said:")
            raise _broken(message, self.language.compiler.find()[0], build.text)
        run = self._run(build.commands.fresh, self.root / "self-test")
        if run.code or run.excess:
            message = _(
                "Even a right program fails to run after {name} has built it, so the fault is not yours:"
            )
            raise _broken(message, self.language.compiler.find()[0], _text(run) or str(run.code))

    def _build(self, source: Source, folder: Path) -> Build:
        language = self.language
        compiler = language.compiler.find()
        runtime = language.runtime.find() if language.runtime else []
        adapted = language.adapt(source)
        with machine.using_temporary_folder():
            for name, text in {language.file: adapted.text, **adapted.helpers}.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text.encode("utf-8", "surrogateescape"))
        run, notes = self._compile([*compiler, *language.build], source, folder)
        text, notes = _text(run), [*adapted.notes, *notes]
        if run.code or run.excess:
            named = (
                name for name in adapted.neighbours if re.search(rf"\b{re.escape(Path(name).stem)}\b", text)
            )
            return Build(None, text, [*notes, *map(one_file_note, named)])
        with machine.using_temporary_folder():
            commands = language.commands(Built(folder, adapted, runtime, self.megabytes))
        return Build(
            commands, text, notes, adapted.opens_files, adapted.opens_files and adapted.may_read_files
        )

    def _compile(self, command: list[str], source: Source, folder: Path) -> tuple[Run, list[str]]:
        """The last attempt, and a note if it took what a contest judge would refuse."""
        flags: Sequence[str] = ()
        if source.instrumentation:
            flags = source.instrumentation.flags
            # Nothing is refused of such a copy, and a sanitizer cannot be linked statically.
            dropped = {retry.without for retry in self.language.retries if retry.note}
            dropped |= {"-static" for flag in flags if flag.startswith("-fsanitize")}
            command = [word for word in command if word not in dropped]
        run = self._run([*command, *flags], folder)
        for retry in self.language.retries:
            changed = [*(word for word in command if word != retry.without), *retry.adding]
            allowed = not (retry.note and source.strict)
            if run.code and allowed and changed != command and re.search(retry.pattern, _text(run)):
                command, run = changed, self._run([*changed, *flags], folder)
                if retry.note and not run.code:
                    return run, [_(retry.note)]
        return run, []

    def _run(self, command: Sequence[str], folder: Path) -> Run:
        try:
            return run_once(
                command, Setting(folder, self.environment), b"", _LIMITS, lambda: bool(self.on_wait())
            )
        except OSError as error:
            raise machine.start_error(error, command[0], folder) from None


def _text(run: Run) -> str:
    return decode_output(run.errors + run.output)


def _broken(message: str, tool: str, text: str) -> GridcoachError:
    quotation = printable("\n".join(text.strip().splitlines()[:_MOST_LINES_QUOTED]).expandtabs())
    return GridcoachError(f"{message.format(name=shown_name(tool))}\n{quotation}")
