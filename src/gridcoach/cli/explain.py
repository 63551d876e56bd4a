"""`gridcoach explain`."""

import os
from argparse import Namespace
from dataclasses import replace
from typing import Any

from gridcoach.cli.boards import read_board
from gridcoach.cli.pictures import claim_output, save_picture, show_in_terminal
from gridcoach.cli.status import Status
from gridcoach.cli.status_line import StatusLine
from gridcoach.cli.streams import print_json
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.cases import Batch
from gridcoach.core.errors import InputError
from gridcoach.core.files import STANDARD_INPUT, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.core.simulation import Simulation
from gridcoach.core.text import quoted
from gridcoach.core.values import Board
from gridcoach.render.data import as_json, as_plain


def run(options: Namespace) -> int:
    if not options.plain and (options.empty is not None or options.stage):
        raise InputError(_("The options --empty and --stage need --plain."))
    claim_output(options, [options.file])
    puzzle, board = read_board(options.file, options.puzzle, options.cases or options.case is not None)
    if not isinstance(board, Batch):
        _explain(options, puzzle, board)
        return Status.DONE
    cases = dict(enumerate(board.cases, 1))
    if options.case not in cases and (options.case is not None or (options.output and len(cases) > 1)):
        raise InputError(_("Choose a case from 1 to {count}, as in --case 1.").format(count=len(cases)))
    for number, case in cases.items():
        if options.case in (None, number):
            _explain(options, puzzle, case, f"#{number}")
    return Status.DONE


def _explain(options: Namespace, puzzle: BuiltIn[Any], board: Board, label: str = "") -> None:
    with StatusLine() as line:
        story = puzzle.explain(board, options.round, line.deadline(puzzle, options.time_limit))
    story = replace(story, title=f"{label} {story.title}") if label else story
    if options.json:
        print_json(as_json(story))
    elif options.plain:
        print(_plain(puzzle, story, options), end="")
    elif not options.output:
        show_in_terminal(story)
    if options.output:
        named = options.file != STANDARD_INPUT
        save_picture(
            options,
            story,
            [_("Board: {file}").format(file=shown_name(os.path.basename(options.file)))] if named else [],
        )


def _plain(puzzle: BuiltIn[Any], story: Story, options: Namespace) -> str:
    if not isinstance(puzzle, Simulation):
        raise InputError(_("This puzzle's board never changes, so --plain has nothing to print."))
    changing = [stage for stage in puzzle.stages if stage not in puzzle.idle_stages]
    for stage in options.stage or ():
        if stage not in changing:
            message = _("Expected a stage, one of {names}, but found {found}.")
            raise InputError(message.format(names=", ".join(changing), found=quoted(stage)))
    empty = str(puzzle.empty) if options.empty is None else options.empty
    return as_plain(story, empty, options.stage or changing)
