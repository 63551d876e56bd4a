"""Keep code that the learner did not write from reaching outside its process.

An edit can turn a careful call into a harmful one, so every changed copy may use only what is known to be
harmless. Of the rest, the common calls do nothing in the copy: deleting, `system` and sleeping. With any
other, the copy is not run. Each language has a module here that lists what a built copy uses besides.
"""

from collections.abc import Sequence

from gridcoach.core.errors import GridcoachError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.text import printable

_MOST_NAMED = 3


class GuardError(GridcoachError):
    """A changed copy was not run. The learner's own program is not affected."""

    names = ""
    """What it uses."""


def refusal(source: str, uses: Sequence[str]) -> GuardError:
    message = _(
        "No changed copy of {file} was run, because it uses {names}. After a change, that could reach your "
        "files or other programs. Remove it to have the program followed."
    )
    names = ", ".join(map(printable, list(dict.fromkeys(uses))[:_MOST_NAMED]))
    error = GuardError(message.format(file=shown_name(source), names=names))
    error.names = names
    return error
