"""Signals that end a command which runs programs."""

import signal
from typing import NoReturn


def stop_in_order_on_signals() -> None:
    """A closed terminal or a `kill` then cleans up just as Ctrl-C does."""

    def interrupt(number: int, frame: object) -> NoReturn:
        raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), interrupt)
