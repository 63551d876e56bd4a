"""What `process.py` needs of a way to run a program. `host.py` and `windows.py` each provide one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from run.{} import main; sys.path.pop(); main(*sys.argv[2:])"
)


@dataclass(frozen=True)
class Setting:
    folder: Path
    environment: Mapping[str, str]
    input_name: str = "gridcoach.stdin"
    """The file in the folder that is the program's standard input."""


@dataclass(frozen=True)
class HostCommand:
    words: Sequence[str]
    """The input's name is added to these."""
    resident: bool
    """Whether boards run in the host's own process, which must then be killed to stop one."""


@dataclass(frozen=True)
class Exit:
    code: int
    """The exit status; on POSIX, minus the signal's number for a program that a signal ended."""
    seconds: float = 0.0
    peak_bytes: int = 0
    output: bytes = b""
    errors: bytes = b""
    error_bytes: int = 0
    """How much was written to standard error, of which `errors` is a part."""


class Processes(Protocol):
    """A program and all that it has started."""

    def usage(self) -> tuple[float, int]:
        """The CPU seconds and resident bytes so far."""

    def sleeps(self) -> bool | None:
        """Whether none of them wants a core just now. None where the system does not tell."""

    def kill(self) -> None: ...


class Runner(Processes, Protocol):
    """Runs one program, on one input at a time. Any of this may raise `OSError`."""

    def start(self, data: bytes, most_output: int) -> None: ...

    def wait(self, seconds: float) -> Exit | None:
        """None while the program runs. Once it has ended, so have its children."""

    def close(self) -> None: ...


def python_command(python: Sequence[str], module: str, *arguments: str, isolation: str = "-I") -> list[str]:
    """One that calls `main` of a host or a shim, under any Python, without the user's settings."""
    return [*python, isolation, "-c", _BOOT.format(module), str(Path(__file__).parent.parent), *arguments]
