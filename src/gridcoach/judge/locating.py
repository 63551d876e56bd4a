"""Hand a failure to `locate/`. Nothing that goes wrong there may cost the learner the verdict."""

import os
import traceback
import warnings
from collections.abc import Callable
from dataclasses import replace

from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.judge.progress import Tracker
from gridcoach.judge.report import Report
from gridcoach.locate.findings import Findings
from gridcoach.run.guard import GuardError

SLIPS = (AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What a fault in our own code raises. A caller cancels with some other exception."""


def with_findings(report: Report, tracker: Tracker, find: Callable[[Deadline], Findings]) -> Report:
    try:
        return replace(report, findings=find(Deadline(on_progress=lambda done: tracker.report())))
    except GuardError as refusal:
        return report.noting(str(refusal))
    except SLIPS as error:
        return report.noting(own_fault(error))


def own_fault(error: Exception) -> str:
    """A note on one of the `SLIPS`."""
    # The tests make this warning an error, so that no such fault hides behind the note.
    warnings.warn("".join(traceback.format_exception(error)), OwnFaultWarning, stacklevel=1)
    *_callers, last = traceback.extract_tb(error.__traceback__)
    place = f"{type(error).__name__}, {os.path.basename(last.filename)}:{last.lineno}"
    message = _("The fault could not be looked for, through a fault of gridcoach's own: {error}.")
    return message.format(error=place)


class OwnFaultWarning(DeprecationWarning):
    """Python shows no such warning unless it is asked to, as by `PYTHONWARNINGS=always`."""
