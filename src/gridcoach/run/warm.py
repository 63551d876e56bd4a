"""Choose the host for a program's warm runs, and give it up when it does not pay."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from gridcoach.run.runner import HostCommand

# A new host costs about as much as two fresh runs, so one that often has to be replaced saves nothing.
_FREE_LOSSES, _RUNS_FOR_EACH_LOSS = 2, 5
# A host keeps the seeds that its process drew. Short lives at first give the standard boards many hosts,
# and longer ones later keep the cost down.
_SHORTEST_LIFE, _SHARE_OF_RUNS = 8, 2
# A slow program meets fewer boards, but it can afford more hosts.
_LONGEST_SECONDS = 1.0


@dataclass
class Life:
    """The boards and the CPU seconds that a host has left."""

    boards: float = math.inf
    seconds: float = math.inf

    @property
    def is_over(self) -> bool:
        return min(self.boards, self.seconds) <= 0

    def spend(self, seconds: float) -> None:
        self.boards, self.seconds = self.boards - 1, self.seconds - seconds


class WarmRuns:
    """All the workers of a program share one."""

    def __init__(self, hosts: Sequence[HostCommand], renews: bool) -> None:
        self._hosts, self._renews = list(hosts), renews
        self._runs = self._losses = 0
        self._lock = threading.Lock()

    @property
    def host(self) -> HostCommand | None:
        return next(iter(self._hosts), None)

    @property
    def life(self) -> Life:
        """That of a host which starts now."""
        if not self._renews:
            return Life()
        return Life(max(_SHORTEST_LIFE, self._runs // _SHARE_OF_RUNS), _LONGEST_SECONDS)

    def record(self, host: HostCommand, lost: bool) -> None:
        """One run. The host is lost if it died, or if the board left something behind in it."""
        with self._lock:
            if host is not self.host:
                return
            self._runs, self._losses = self._runs + 1, self._losses + lost
            if self._losses > _FREE_LOSSES + self._runs // _RUNS_FOR_EACH_LOSS:
                self._hosts, self._runs, self._losses = self._hosts[1:], 0, 0

    def stop(self) -> None:
        with self._lock:
            self._hosts = []
