"""Find compilers and interpreters, and give them an environment like a contest judge's."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _

# With these, a crash's text would come in colour.
_COLOUR_VARIABLES = ("FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS")
# A contest judge has none of the learner's own settings.
_SETTINGS = ("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "NODE_OPTIONS")


@dataclass(frozen=True)
class Tool:
    names: Sequence[str]
    """The first that is on the path is used."""
    install: Mapping[str, str] | None = None
    """A command that installs it, for each system."""
    variable: str = ""
    """One that holds a command to use in its place, as CXX does."""
    home: str = ""
    """One that holds the folder above its `bin`, as JAVA_HOME does."""

    def find(self) -> list[str]:
        if self.variable and (command := os.environ.get(self.variable, "").strip()):
            return self._chosen(command)
        home = os.environ.get(self.home) if self.home else None
        # An upgrade often leaves JAVA_HOME pointing at nothing, and then the path serves.
        places = [os.path.join(home, "bin"), None] if home else [None]
        for place in places:
            for name in self.names:
                if found := shutil.which(name, path=place):
                    return [os.path.abspath(found)]
        name = shown_name(self.names[0])
        if not self.install:
            raise GridcoachError(_("The command {name} was not found.").format(name=name))
        message = _(
            "{name} was not found. Install it, for example with `{command}`, and open a new terminal."
        )
        command = self.install.get(sys.platform, self.install["linux"])
        raise GridcoachError(message.format(name=name, command=command))

    def _chosen(self, command: str) -> list[str]:
        try:
            words = [command] if shutil.which(command) else shlex.split(command, posix=os.name == "posix")
        except ValueError:
            words = [command]
        if found := shutil.which(words[0]):
            return [os.path.abspath(found), *words[1:]]
        message = _("The variable {variable} names {name}, which was not found. Correct it, or unset it.")
        raise GridcoachError(message.format(variable=self.variable, name=shown_name(words[0])))


def environment(keeps_settings: bool) -> dict[str, str]:
    dropped = _COLOUR_VARIABLES if keeps_settings else (*_COLOUR_VARIABLES, *_SETTINGS)
    # No program has a use for the key of a chat model, and one that printed it would put it in a report.
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in dropped and not name.startswith("OPENAI_")
    }
    # A compiler's own temporary files then vanish with ours, even if it is killed.
    kept |= {"TMPDIR": ".", "TMP": ".", "TEMP": "."}
    if sys.platform == "linux":
        kept["LC_ALL"] = "C.UTF-8"  # Under plain C, Java cannot name a class in Hangul.
    return kept


def _install(windows: str, macos: str, linux: str) -> dict[str, str]:
    return {"win32": windows, "darwin": macos, "linux": f"sudo apt install {linux}"}


_GCC = _install("winget install BrechtSanders.WinLibs.POSIX.UCRT", "xcode-select --install", "g++")
_JDK = _install("winget install Microsoft.OpenJDK.17", "brew install --cask temurin", "default-jdk")

CC = Tool(["gcc", "clang"], _GCC, variable="CC")
CXX = Tool(["g++", "clang++"], _GCC, variable="CXX")
JAVAC = Tool(["javac"], _JDK, home="JAVA_HOME")
JAVA = Tool(["java"], _JDK, home="JAVA_HOME")
# Outside any virtual environment: ours holds libraries that BOJ did not have.
PYTHON = Tool([getattr(sys, "_base_executable", sys.executable)])
PYPY = Tool(["pypy3"], _install("scoop install pypy3", "brew install pypy3", "pypy3"))
NODE = Tool(["node"], _install("winget install OpenJS.NodeJS.LTS", "brew install node", "nodejs"))
