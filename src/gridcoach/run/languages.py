"""How BOJ built and ran each language, and what it added to the limits."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.run import habits

EXECUTABLE = "main.exe" if sys.platform == "win32" else "main"
STACK_MEGABYTES = 128


class Language(NamedTuple):
    """In a command, `{build}` is the folder of the build and `{megabytes}` the memory limit."""

    name: str
    suffixes: Sequence[str]
    file: str
    adapt: Callable[[habits.Source], habits.Adapted]
    build: Sequence[str]
    run: Sequence[str]
    time_bonus: tuple[int, int] = (1, 0)
    memory_bonus: tuple[int, int] = (1, 0)
    """A bonus is a factor and then a sum."""


def _native(compiler: str, standard: str, file: str) -> list[str]:
    # macOS has no static C library. Elsewhere than on Linux, the stack's size is fixed when linking.
    stack = STACK_MEGABYTES << 20
    linking = {"darwin": [f"-Wl,-stack_size,{stack:#x}"], "win32": ["-static", f"-Wl,--stack,{stack}"]}
    options = [
        "-O2",
        "-Wall",
        f"-std={standard}",
        "-DONLINE_JUDGE",
        "-DBOJ",
        *linking.get(sys.platform, ["-static"]),
    ]
    return [compiler, *options, file, "-o", EXECUTABLE, "-lm"]


def _python(name: str, interpreter: str, memory: int) -> Language:
    # -E and -s keep the learner's own settings out, as on a judge.
    start = [interpreter, "-E", "-s", "-X", "utf8", "-W", "ignore"]
    build = [*start, "-m", "py_compile", "main.py"]
    return Language(
        name, [".py"], "main.py", habits.adapt_python, build, [*start, "{build}/{entry}"], (3, 2), (2, memory)
    )


_RUN_NATIVE = [os.path.join("{build}", EXECUTABLE)]
_JAVA_OPTIONS = [
    "-Xss512m",
    "-Xmx{megabytes}m",
    "-Dfile.encoding=UTF-8",
    "-XX:+UseSerialGC",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
]
# Outside any virtual environment: ours holds libraries that BOJ did not have, and starts more slowly.
_BASE_PYTHON = getattr(sys, "_base_executable", sys.executable)

LANGUAGES = (
    Language(
        "C++",
        [".cpp", ".cc", ".cxx", ".c++"],
        "main.cpp",
        habits.adapt_cpp,
        _native("g++", "gnu++17", "main.cpp"),
        _RUN_NATIVE,
    ),
    Language("C", [".c"], "main.c", habits.adapt_c, _native("gcc", "gnu11", "main.c"), _RUN_NATIVE),
    Language(
        "Java",
        [".java"],
        "Main.java",
        habits.adapt_java,
        [
            "javac",
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-encoding",
            "UTF-8",
            "-d",
            ".",
            "Main.java",
        ],
        # Without UsePerfData, a JVM that is killed leaves no file in the temporary folder.
        ["java", *_JAVA_OPTIONS, "-XX:-UsePerfData", "-cp", "../build", "{entry}"],
        time_bonus=(2, 1),
        memory_bonus=(2, 16),
    ),
    _python("Python", _BASE_PYTHON, 32),
)
PYPY = _python("PyPy", "pypy3", 128)

_GCC = {
    "win32": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
    "darwin": "xcode-select --install",
    "linux": "sudo apt install g++",
}
_JDK = {
    "win32": "winget install Microsoft.OpenJDK.17",
    "darwin": "brew install --cask temurin",
    "linux": "sudo apt install default-jdk",
}
_PYPY = {"win32": "scoop install pypy3", "darwin": "brew install pypy3", "linux": "sudo apt install pypy3"}
_INSTALL = {"g++": _GCC, "gcc": _GCC, "javac": _JDK, "java": _JDK, "pypy3": _PYPY}


def find_tool(name: str) -> str:
    if found := shutil.which(name):
        return os.path.abspath(found)
    if name not in _INSTALL:
        raise GridcoachError(_("The command {name} was not found.").format(name=name))
    message = _("{name} was not found. Install it, for example with `{command}`, and open a new terminal.")
    raise GridcoachError(
        message.format(name=name, command=_INSTALL[name].get(sys.platform, _INSTALL[name]["linux"]))
    )
