"""`gridcoach explain`."""

import os
from argparse import Namespace

from gridcoach.cli.pictures import claim_picture, save_picture, show_in_terminal
from gridcoach.cli.streams import Progress, Status, print_json, read_board
from gridcoach.core.errors import InputError
from gridcoach.core.files import STANDARD_INPUT, shown_name
from gridcoach.core.i18n import _
from gridcoach.render.data import as_json, as_plain


def run(options: Namespace) -> int:
    if not options.plain and (options.empty is not None or options.stage):
        raise InputError(_("The options --empty and --stage need --plain."))
    claim_picture(options, [options.file])
    puzzle, board = read_board(options.file, options.puzzle)
    with Progress() as progress:
        story = puzzle.narrator().explain(board, options.round, progress.deadline(puzzle, options.time_limit))
    if options.json:
        print_json(as_json(story))
    elif options.plain:
        print(as_plain(story, "-2" if options.empty is None else options.empty, options.stage), end="")
    elif not options.output:
        show_in_terminal(story)
    if options.output:
        named = options.file != STANDARD_INPUT
        save_picture(
            options,
            story,
            [_("Board: {file}").format(file=shown_name(os.path.basename(options.file)))] if named else [],
        )
    return Status.DONE
