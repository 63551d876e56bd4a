"""Adapt a source and compile it, and test the toolchain when that or a run fails."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Limits
from gridcoach.core.text import decode_output, printable
from gridcoach.run import machine
from gridcoach.run.adapt.source import Source, one_file_note
from gridcoach.run.commands import Built, Commands
from gridcoach.run.guard.native import objects_of
from gridcoach.run.hosts.streams import ERRORS_NAME
from gridcoach.run.languages import Language
from gridcoach.run.process import MEGABYTE, Run, run_once
from gridcoach.run.retries import Retry
from gridcoach.run.runner import Setting

_LIMITS = Limits(seconds=60, megabytes=2048, output_megabytes=16)
# A static C++ program and its compiler's own files take about this much.
_ROOM_BYTES = 8 * MEGABYTE
_MOST_LINES_QUOTED = 4
_SOURCE_NAME = re.compile(r"(?i)\b(?:main|with\d+)\.(?:c|cpp|java)\b")


@dataclass(frozen=True)
class Build:
    commands: Commands | None
    """None if the source does not compile."""
    text: str = ""
    """What the compiler said."""
    notes: Sequence[str] = ()
    opens_files: bool = False
    may_read_files: bool = False
    dialect: tuple[Retry, ...] = ()
    outside_uses: Sequence[str] = ()
    """Why a guarded copy must not be run."""


@dataclass(frozen=True)
class _Attempt:
    run: Run
    notes: Sequence[str] = ()
    notes_if_failed: Sequence[str] = ()
    """Those on the compiler's own faults, which hold whatever else is wrong."""
    dialect: tuple[Retry, ...] = ()


@dataclass(frozen=True)
class Toolchain:
    language: Language
    root: Path
    environment: Mapping[str, str]
    megabytes: int
    on_wait: Callable[[], object]
    dialect: tuple[Retry, ...] | None = None

    def build(self, source: Source) -> Build:
        build = self._build(source, self.root / "build")
        if build.commands is None and not source.is_guarded:
            self.self_test()
        return build

    def self_test(self) -> None:
        """Raise unless a right program builds and runs. That takes time, so it waits for a failure."""
        machine.check_room(self.root, _ROOM_BYTES)
        build = self._build(
            Source(self.language.trivial.encode(), self.root / "trivial"), self.root / "self-test"
        )
        if build.commands is None:
            raise _cannot_build(self.language.compiler.find()[0], build.text)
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
            for name, text in {language.file: adapted.text, **adapted.helpers, **adapted.companions}.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text.encode("utf-8", "surrogateescape"))
        sources, linked = adapted.sources or [language.file], self._library(compiler, adapted.library, folder)
        if source.instrumentation and source.instrumentation.runtime:
            with machine.using_temporary_folder():
                (folder / "runtime.c").write_text(source.instrumentation.runtime, encoding="utf-8")
            linked.append("runtime.c")
        is_in_steps = source.is_guarded and language.runtime is None

        def compiled(command: list[str]) -> Run:
            if not is_in_steps:
                return self._run([*command, *linked], folder)
            # The guard reads the object files, which a compiler keeps only if it does not link.
            named = command.index("-o")
            run = self._run([*command[:named], *command[named + 2 :], "-c"], folder)
            objects = dict(zip(sources, objects_of(sources), strict=True))
            linking = [*(objects.get(word, word) for word in command), *linked]
            return run if run.code or run.excess else self._run(linking, folder)

        options = (
            language.exam_options.get(word, word) if source.is_for_exam else word for word in language.build
        )
        words = (part for word in options for part in (sources if word == language.file else [word]))
        attempt = self._compile(
            [*compiler, *words, *adapted.flags], compiled, source, "\n".join(adapted.texts), folder
        )
        text, notes = _text(attempt.run), list(dict.fromkeys([*adapted.notes, *attempt.notes]))
        if attempt.run.code and source.instrumentation:
            # A run keeps only the ends of its errors, and each one names a piece of ours to leave out.
            return Build(None, decode_output((folder / ERRORS_NAME).read_bytes()))
        if attempt.run.code or attempt.run.excess:
            named = (
                name for name in adapted.neighbours if re.search(rf"\b{re.escape(Path(name).stem)}\b", text)
            )
            return Build(None, text, [*notes, *map(one_file_note, named)])
        run_tool = partial(self._run, folder=folder)
        built = Built(folder, source, adapted, sources, compiler, runtime, self.megabytes, run_tool)
        if source.is_guarded and (uses := language.outside_uses(built)):
            return Build(None, outside_uses=uses)
        with machine.using_temporary_folder():
            commands = language.commands(built)
        may_read_files = adapted.opens_files and adapted.may_read_files
        return Build(commands, text, notes, adapted.opens_files, may_read_files, attempt.dialect)

    def _library(self, compiler: list[str], text: str, folder: Path) -> list[str]:
        """The arguments that link it. It is compiled apart, since the forced headers are not for it."""
        if not text:
            return []
        with machine.using_temporary_folder():
            (folder / "library.c").write_text(text, encoding="utf-8")
        run = self._run([*compiler, "-w", "-x", "c", "-std=gnu11", "-fPIC", "-c", "library.c"], folder)
        if run.code or run.excess:
            machine.check_room(self.root, _ROOM_BYTES)
            raise _cannot_build(compiler[0], _text(run))
        return ["library.o", *(["-Wl,--allow-multiple-definition"] if sys.platform == "win32" else [])]

    def _compile(
        self,
        command: list[str],
        compiled: Callable[[list[str]], Run],
        source: Source,
        text: str,
        folder: Path,
    ) -> _Attempt:
        """The attempt that succeeded, or else the one with the fewest errors."""
        untried, flags = list(self.language.retries(text)), list[str]()
        for retry in self.dialect or ():
            command = retry.applied_to(command)
        if source.instrumentation:
            flags = list(source.instrumentation.flags)
            # Nothing is refused of such a copy, and a sanitizer cannot be linked statically.
            dropped = {retry.without for retry in untried if retry.is_lenient}
            dropped |= {"-static" for flag in flags if flag.startswith("-fsanitize")}
            command = [word for word in command if word not in dropped]
        attempts = [_Attempt(compiled([*command, *flags]))]
        untried, habits = untried if self.dialect is None else [], list[str]()
        while (last := attempts[-1]).run.code and not last.run.excess:
            matches = ((retry, re.search(retry.pattern, _text(last.run))) for retry in untried)
            if not (found := next(((retry, match) for retry, match in matches if match), None)):
                break
            retry, match = found
            untried.remove(retry)
            if retry.without and retry.without not in command:
                continue
            if retry.control and not re.search(
                retry.pattern, self._complaint(retry.control, command, folder)
            ):
                continue
            notes = [_(retry.note).format(**match.groupdict(), **retry.facts)] if retry.note else []
            changed = retry.applied_to(command)
            if retry.is_lenient and source.strict and not source.instrumentation:
                habits += [] if retry.is_a_guess else notes
            elif changed != command:
                command = changed
                kept = [] if retry.is_lenient else notes
                run = compiled([*command, *flags])
                attempts.append(
                    _Attempt(
                        run, [*last.notes, *notes], [*last.notes_if_failed, *kept], (*last.dialect, retry)
                    )
                )
        if not last.run.code:
            return last
        # A compiler that refuses an option says nothing of the source.
        relevant = [attempts[0], *(each for each in attempts[1:] if _SOURCE_NAME.search(_text(each.run)))]
        best = min(relevant, key=lambda each: (not each.notes_if_failed, _text(each.run).count("error:")))
        return _Attempt(best.run, [*best.notes_if_failed, *habits])

    def _complaint(self, text: str, command: list[str], folder: Path) -> str:
        """What the compiler says of another source."""
        name = f"control{self.language.suffixes[0]}"
        with machine.using_temporary_folder():
            (folder / name).write_text(text, encoding="utf-8")
        return _text(self._run([name if word == self.language.file else word for word in command], folder))

    def _run(self, command: Sequence[str], folder: Path) -> Run:
        try:
            return run_once(
                command, Setting(folder, self.environment), b"", _LIMITS, lambda: bool(self.on_wait())
            )
        except OSError as error:
            raise machine.start_error(error, command[0], folder) from None


def _text(run: Run) -> str:
    return decode_output(run.errors + run.output)


def _cannot_build(compiler: str, text: str) -> GridcoachError:
    message = _("{name} cannot build even a right program, so its installation is at fault. It said:")
    error, path = _broken(message, compiler, text), os.path.realpath(compiler)
    if "mingw" in f"{path} {text}".lower() and re.search(r"\bld\b", text) and re.search("[^!-~]", path):
        advice = _(
            "MinGW's linker can fail when its own path holds Hangul or a space, as this one does. "
            "Move its folder to C:\\mingw64, put C:\\mingw64\\bin on PATH, and open a new terminal."
        )
        return GridcoachError(f"{error}\n{advice}")
    return error


def _broken(message: str, tool: str, text: str) -> GridcoachError:
    quotation = printable("\n".join(text.strip().splitlines()[:_MOST_LINES_QUOTED]).expandtabs())
    return GridcoachError(f"{message.format(name=shown_name(tool))}\n{quotation}")
