"""`gridcoach export`."""

import os
import re
from argparse import Namespace

from gridcoach import catalog
from gridcoach.cli.status import Status, tell
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.export.kattis import export


def run(options: Namespace) -> int:
    tests = export(catalog.by_name(options.puzzle), options.folder)
    tell(
        _("Wrote a package with {tests} tests to {folder}.").format(
            tests=tests, folder=shown_name(options.folder)
        )
    )
    if not re.fullmatch("[a-z0-9]+", os.path.basename(os.path.abspath(options.folder))):
        tell(
            _(
                "Kattis wants a folder name of lower-case letters and digits only. "
                "Rename it before you upload."
            )
        )
    return Status.DONE
