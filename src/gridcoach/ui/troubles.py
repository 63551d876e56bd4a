"""What the page shows when a run ends in an error."""

import traceback

from gridcoach.core.errors import GridcoachError
from gridcoach.core.i18n import _
from gridcoach.ui.files import Result
from gridcoach.ui.jobs import CancelledError


def result_of(error: Exception) -> Result:
    """One run's trouble must not end the practice. A cancellation is raised again."""
    if isinstance(error, CancelledError):
        raise error
    if isinstance(error, GridcoachError):
        return Result(problem=str(error))
    details = "".join(traceback.format_exception(error))
    return Result(problem=f"{_('gridcoach itself failed on this file.')}\n\n{details}")
