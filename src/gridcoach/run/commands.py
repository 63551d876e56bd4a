"""The commands that run a program once it is built: in a fresh process, or warm in a host."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gridcoach.run.adapt.python import STATELESS_MODULES
from gridcoach.run.adapt.source import Adapted
from gridcoach.run.classes import packed_classes
from gridcoach.run.runner import HostCommand, python_command

EXECUTABLE = "main.exe" if sys.platform == "win32" else "main"

# Importing these prints nothing, starts nothing and reads no input.
_QUIET_MODULES = STATELESS_MODULES | {"decimal", "fractions", "io", "json", "os", "random", "re", "threading"}
if sys.platform == "linux":
    _QUIET_MODULES |= {"numpy"}  # Elsewhere, its linear algebra may not survive a fork.


@dataclass(frozen=True)
class Commands:
    fresh: Sequence[str]
    hosts: Sequence[HostCommand] = ()
    """The quickest first."""
    shallow: Sequence[str] = ()
    """One that has room for deep recursion, but soon overflows on endless recursion."""


@dataclass(frozen=True)
class Built:
    folder: Path
    adapted: Adapted
    runtime: Sequence[str]
    megabytes: int

    @property
    def files(self) -> str:
        return "redirect" if self.adapted.opens_files else "none"


def native_commands(built: Built) -> Commands:
    return Commands([str(built.folder / EXECUTABLE)])


def javascript_commands(built: Built) -> Commands:
    return Commands(
        [*built.runtime, "--require", str(built.folder / "redirect.js"), str(built.folder / "main.js")]
    )


def python_commands(built: Built) -> Commands:
    adapted = built.adapted
    python = [*built.runtime, "-X", "utf8", "-W", "ignore", *([] if adapted.needs_packages else ["-S"])]
    script = str(built.folder / "main.py"), built.files
    modules = " ".join(sorted(adapted.imports & _QUIET_MODULES))
    hosts = []
    if adapted.is_self_contained:
        hosts.append(HostCommand(python_command(python, "hosts.reuse", *script, modules), resident=True))
    if sys.platform != "win32":
        hosts.append(HostCommand(python_command(python, "hosts.fork", *script, modules), resident=False))
    shallow = python_command([*python, "-X", "most_depth=200000"], "shims.start", *script)
    return Commands(python_command(python, "shims.start", *script), hosts, shallow)


def java_commands(built: Built) -> Commands:
    entry = built.adapted.entry
    # A relative path, since Java may fail to decode the folders above.
    folder = f"../{built.folder.name}"
    java = [*built.runtime, "-Xss512m", f"-Xmx{built.megabytes}m", "-XX:+UseSerialGC", "-cp", folder]
    # Without UsePerfData, a JVM that is killed leaves no file in the temporary folder.
    java += ["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-XX:-UsePerfData"]
    hosts = []
    if classes := packed_classes(built.folder):
        (built.folder / "classes").write_bytes(classes)
        # The code of one board's classes is thrown away too soon to repay the optimising compiler.
        host = [*java, "-XX:TieredStopAtLevel=1", "-XX:+DisplayVMOutputToStderr", "gridcoach.Host"]
        hosts.append(HostCommand([*host, f"{folder}/classes", entry, built.files], resident=True))
    return Commands([*java, entry], hosts, [*java, "-Xss16m", entry])
