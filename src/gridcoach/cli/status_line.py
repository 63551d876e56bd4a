"""A status line on a terminal's standard error. It appears only if the work lasts, and leaves no trace."""

import math
import sys
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from gridcoach.cli.status import tell
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle

if TYPE_CHECKING:
    from rich.live import Live

_INTERVAL = 0.1


class StatusLine(ExitStack):
    def __init__(self, delay: float = 0.5) -> None:
        super().__init__()
        self._start, self._cpu_at_start = time.monotonic(), time.thread_time()
        self._due = self._start + delay if sys.stderr.isatty() else math.inf
        self._line: Live | None = None

    def deadline(self, puzzle: Puzzle[Any], seconds: float | None) -> Deadline:
        """Reading the board counts towards it, but waiting for someone to paste one does not."""
        spent = time.thread_time() - self._cpu_at_start
        return Deadline(seconds or puzzle.default_seconds, self._show_fraction, tell, spent)

    def show(self, text: str) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + _INTERVAL
        if self._line is None:
            # Most solves end before rich could load.
            from rich.live import Live

            from gridcoach.render.terminal import new_console

            line = Live(
                console=new_console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
            )
            self._line = self.enter_context(line)
        self._line.update(f"{text} ({now - self._start:.0f} s)", refresh=True)

    def clear(self) -> None:
        """Make way for other output. The line comes back when it is next shown."""
        self.close()
        self._line = None

    def _show_fraction(self, fraction: float | None) -> None:
        if time.monotonic() >= self._due:
            self.show(_("Solving...") + ("" if fraction is None else f" {fraction:.0%}"))
