"""`gridcoach gen`."""

import random
import sys
from argparse import Namespace

from gridcoach import catalog
from gridcoach.cli.status import Status, tell
from gridcoach.core.i18n import _


def run(options: Namespace) -> int:
    seed = random.randrange(1_000_000) if options.seed is None else options.seed
    given = {name: getattr(options, name) for name in options.declared_by_puzzles}
    sys.stdout.write(str(catalog.by_name(options.puzzle).generate(seed, options.family, given)))
    if options.seed is None and sys.stderr.isatty():
        tell(_("Add --seed {seed} to get this board again.").format(seed=seed))
    return Status.DONE
