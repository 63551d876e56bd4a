"""Exit statuses, and the one-line messages on standard error that go with them."""

import sys
from enum import IntEnum

from gridcoach.core.errors import GridcoachError, UndecidedError
from gridcoach.core.i18n import _


class Status(IntEnum):
    DONE = 0
    WRONG = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def tell(sentence: str) -> None:
    print(f"gridcoach: {sentence}", file=sys.stderr)


def complain(error: GridcoachError) -> Status:
    if isinstance(error, UndecidedError):
        tell(f"{error} " + _("Raise it with --time-limit."))
        return Status.UNDECIDED
    tell(str(error))
    return Status.BAD_INPUT
