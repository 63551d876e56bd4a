"""A time limit that long work looks at between slices, and the channel by which it reports."""

import time
from collections.abc import Callable

from gridcoach.core.errors import UndecidedError
from gridcoach.core.i18n import _

DEFAULT_SECONDS = 60.0
UNLIMITED = float("inf")


class Deadline:
    """The clock only ever stops work. It never steers it, so a finished run always repeats."""

    def __init__(
        self,
        seconds: float = UNLIMITED,
        on_progress: Callable[[float | None], None] = lambda fraction: None,
        on_hint: Callable[[str], None] = lambda sentence: None,
        spent: float = 0.0,
    ) -> None:
        self.seconds, self.on_progress, self.hint = seconds, on_progress, on_hint
        self._end = time.monotonic() + seconds - spent

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def check(self, fraction_done: float | None = None) -> None:
        """Report progress, and raise `UndecidedError` if time has run out."""
        if self.left < 0:
            message = _("No answer within the time limit of {seconds:g} s.")
            raise UndecidedError(message.format(seconds=self.seconds))
        self.on_progress(fraction_done)

    def part(self, seconds: float) -> "Deadline":
        """A deadline that ends after `seconds`, or when this one does."""
        return Deadline(min(seconds, self.left), self.on_progress, self.hint)
