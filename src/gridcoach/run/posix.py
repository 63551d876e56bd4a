"""Start, measure and end programs on Linux and macOS."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil

from gridcoach.run.host import Host
from gridcoach.run.runner import HostCommand, Runner, Setting, python_command

assert sys.platform != "win32"

_ASLEEP = {psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED}


def fresh_runner(command: Sequence[str], setting: Setting) -> Runner:
    launcher = python_command([sys.executable, "-S"], "hosts.launcher", *command)
    return start_host(HostCommand(launcher, resident=False), setting)


def start_host(command: HostCommand, setting: Setting) -> Host:
    return Host(_HostProcess(command, setting), command.resident)


class _HostProcess:
    """Any process may end while it is being looked at."""

    def __init__(self, command: HostCommand, setting: Setting) -> None:
        self._resident = command.resident
        self.process = subprocess.Popen(
            [*command.words, setting.input_name],
            cwd=setting.folder,
            env=setting.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C must reach the judge alone, which then ends everything in order.
            start_new_session=True,
        )

    def _processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            host = psutil.Process(self.process.pid)
            return [host] if self._resident else host.children(recursive=True)
        return []

    def usage(self) -> tuple[float, int]:
        seconds, resident_bytes = 0.0, 0
        for process in self._processes():
            with suppress(psutil.Error), process.oneshot():
                seconds += sum(process.cpu_times()[:4])
                resident_bytes += process.memory_info().rss
        return seconds, resident_bytes

    def sleeps(self) -> bool | None:
        if sys.platform != "linux":
            return None
        try:
            threads = [thread.id for process in self._processes() for thread in process.threads()]
            states = {psutil.Process(thread).status() for thread in threads} - {psutil.STATUS_ZOMBIE}
        except psutil.Error:
            return False
        return bool(states) and states <= _ASLEEP

    def kill(self) -> None:
        # A process may start another just before it dies, so go round until there is none.
        killed: set[psutil.Process] = set()
        while fresh := set(self._processes()) - killed:
            for process in fresh:
                with suppress(psutil.Error):
                    process.kill()
            killed |= fresh

    def close(self) -> None:
        """A host that is not resident ends by itself, once its input is closed and its child is gone."""
        while self.process.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                self.kill()
                self.process.wait(0.1)
