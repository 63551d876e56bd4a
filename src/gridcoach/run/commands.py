"""The commands that run a program once it is built: in a fresh process, or warm in a host."""

import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gridcoach.run.adapt.python import STATELESS_MODULES
from gridcoach.run.adapt.source import Adapted, Source
from gridcoach.run.classes import packed_classes, read_classes
from gridcoach.run.process import Run
from gridcoach.run.runner import HostCommand, python_command

EXECUTABLE = "main.exe" if sys.platform == "win32" else "main"
EXAM_STACK_BYTES = 1 << 20
# From JDK 18 on, the streams no longer follow `file.encoding`. Their own settings were renamed in 19.
JAVA_IN_UTF_8 = [
    f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")
]

# Importing these prints nothing, starts nothing and reads no input.
_QUIET_MODULES = STATELESS_MODULES | {"decimal", "fractions", "io", "json", "os", "re", "threading"}
if sys.platform == "linux":
    _QUIET_MODULES |= {"numpy"}  # Elsewhere, its linear algebra may not survive a fork.


@dataclass(frozen=True)
class Commands:
    fresh: Sequence[str]
    hosts: Sequence[HostCommand] = ()
    """The quickest first."""
    shallow: Sequence[str] = ()
    """One that has room for deep recursion, but soon overflows on endless recursion."""
    is_seeded: bool = False
    """Whether each process draws a seed that the program may depend on."""
    exam: Sequence[str] = ()
    """One with no more stack than the exam gives, where `fresh` has more."""
    generating: Sequence[HostCommand] = ()
    """Hosts that take each input as the program's arguments, heed PYTHONHASHSEED, and redirect no file."""


@dataclass(frozen=True)
class Built:
    folder: Path
    source: Source
    adapted: Adapted
    sources: Sequence[str]
    """The names in the folder of the files that were compiled."""
    compiler: Sequence[str]
    runtime: Sequence[str]
    megabytes: int
    run: Callable[[Sequence[str]], Run]
    """Runs a tool in the folder."""

    @property
    def has_the_exams_stack(self) -> bool:
        """Probes need room of their own."""
        return self.source.is_for_exam and self.source.strict and not self.source.instrumentation

    @property
    def files(self) -> str:
        return "redirect" if self.adapted.opens_files else "none"


def native_commands(built: Built) -> Commands:
    usual = [str(built.folder / EXECUTABLE)]
    # On macOS the stack's size is part of a signed program.
    if not built.source.is_for_exam or sys.platform == "darwin":
        return Commands(usual)
    exam = _with_the_exams_stack(built.folder / EXECUTABLE)
    return Commands(exam) if built.has_the_exams_stack else Commands(usual, exam=exam)


def _with_the_exams_stack(executable: Path) -> list[str]:
    if sys.platform != "win32":
        return ["/bin/sh", "-c", f'ulimit -s {EXAM_STACK_BYTES >> 10} && exec "$0"', str(executable)]
    # The low half of the header's SizeOfStackReserve, which has one place in 32-bit and 64-bit programs.
    image, copy = bytearray(executable.read_bytes()), executable.with_name("exam.exe")
    struct.pack_into("<I", image, struct.unpack_from("<I", image, 0x3C)[0] + 96, EXAM_STACK_BYTES)
    copy.write_bytes(image)
    return [str(copy)]


def javascript_commands(built: Built) -> Commands:
    return Commands(
        [*built.runtime, "--require", str(built.folder / "redirect.js"), str(built.folder / "main.js")]
    )


def interpreter_of(built: Built) -> list[str]:
    return [*built.runtime, "-X", "utf8", "-W", "ignore", *([] if built.adapted.needs_packages else ["-S"])]


def python_commands(built: Built) -> Commands:
    python, path = interpreter_of(built), str(built.folder / "main.py")
    files = "guard" if built.source.is_guarded else built.files
    return Commands(
        python_command(python, "shims.start", path, files),
        _python_hosts(built.adapted, python, path, files),
        python_command([*python, "-X", "most_depth=200000"], "shims.start", path, files),
        is_seeded=True,
        generating=_python_hosts(built.adapted, [*python, "-X", "arguments"], path, "none", isolation="-P"),
    )


def _python_hosts(
    adapted: Adapted, python: list[str], path: str, files: str, isolation: str = "-I"
) -> list[HostCommand]:
    modules = " ".join(sorted(adapted.imports & _QUIET_MODULES))
    usable = {"reuse": adapted.is_self_contained, "fork": sys.platform != "win32"}
    return [
        HostCommand(
            python_command(python, f"hosts.{name}", path, files, modules, isolation=isolation),
            resident=name == "reuse",
        )
        for name, is_usable in usable.items()
        if is_usable
    ]


def pypy_commands(built: Built) -> Commands:
    """PyPy's sets keep the order of insertion, whatever the hashes."""
    return replace(python_commands(built), is_seeded=built.adapted.calls_hash)


def java_commands(built: Built) -> Commands:
    entry = built.adapted.entry
    # A relative path, since Java may fail to decode the folders above.
    folder = f"../{built.folder.name}"
    exam_stack = f"-Xss{EXAM_STACK_BYTES}"
    java = [
        *built.runtime,
        exam_stack if built.has_the_exams_stack else "-Xss512m",
        f"-Xmx{built.megabytes}m",
        "-XX:+UseSerialGC",
        "-cp",
        folder,
    ]
    # Without UsePerfData, a JVM that is killed leaves no file in the temporary folder.
    java += [*JAVA_IN_UTF_8, "-DONLINE_JUDGE=1", "-DBOJ=1", "-XX:-UsePerfData"]
    start = ["gridcoach.Host$Start", entry] if built.adapted.has_new_main else [entry]
    if built.adapted.has_new_main and built.source.strict:
        return Commands([*java, *start, "strict"])
    hosts, classes = [], read_classes(built.folder)
    if packed := packed_classes(classes):
        (built.folder / "classes").write_bytes(packed)
        # The code of one board's classes is thrown away too soon to repay the optimising compiler.
        host = [*java, "-XX:TieredStopAtLevel=1", "-XX:+DisplayVMOutputToStderr", "gridcoach.Host"]
        hosts.append(HostCommand([*host, f"{folder}/classes", entry, built.files], resident=True))
    exam = [*java, exam_stack, *start] if built.source.is_for_exam and not built.has_the_exams_stack else []
    is_seeded = any(each.is_seeded for each in classes)
    return Commands([*java, *start], hosts, [*java, "-Xss16m", *start], is_seeded, exam)
