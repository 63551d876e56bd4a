"""Start a fresh process for each board, on POSIX.

A child inherits its parent's peak memory figure, so the parent must be small, as the judge is not.
"""

import os
import signal
import sys

from .protocol import Channel
from .streams import Streams
from .supervisor import Supervisor

assert sys.platform != "win32"


def main(*arguments: str) -> None:
    *command, input_name = arguments
    streams = Streams(".", input_name)
    redirects = [(os.POSIX_SPAWN_DUP2, source, target) for target, source in enumerate(streams.descriptors)]
    environment, ignored_by_python = dict(os.environb), (signal.SIGPIPE, signal.SIGXFSZ)

    def spawn() -> int:
        return os.posix_spawn(
            command[0], command, environment, file_actions=redirects, setpgroup=0, setsigdef=ignored_by_python
        )

    Supervisor(streams, spawn).serve(Channel())
