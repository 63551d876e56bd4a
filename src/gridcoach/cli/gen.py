"""`gridcoach gen`."""

import random
import sys
from argparse import Namespace

from gridcoach import catalog
from gridcoach.cli.streams import Status, tell
from gridcoach.core.i18n import _
from gridcoach.core.knobs import Knobs


def run(options: Namespace) -> int:
    seed = random.randrange(1_000_000) if options.seed is None else options.seed
    knobs = Knobs(options.family, options.colours, options.density, options.black, options.rainbow)
    sys.stdout.write(str(catalog.by_name(options.puzzle).generate(options.size, seed, knobs)))
    if options.seed is None and sys.stderr.isatty():
        tell(_("Add --seed {seed} to get this board again.").format(seed=seed))
    return Status.DONE
