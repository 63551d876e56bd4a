"""`gridcoach check`."""

from argparse import Namespace
from dataclasses import asdict

from gridcoach.cli.boards import read_board
from gridcoach.cli.pictures import claim_output, save_picture, show_in_terminal
from gridcoach.cli.status import Status
from gridcoach.cli.status_line import StatusLine
from gridcoach.cli.streams import print_json
from gridcoach.core.errors import InputError
from gridcoach.core.files import STANDARD_INPUT, read_bytes, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.text import decode
from gridcoach.core.values import Fault

# A larger drawing would bury the one line that matters, in the log of whatever judge calls this command.
LARGEST_UNASKED_PICTURE = 19


def run(options: Namespace) -> int:
    if options.board == options.answer == STANDARD_INPUT:
        raise InputError(_("Only one of the board and the answer can come from standard input."))
    claim_output(options, [options.board, options.answer])
    with StatusLine() as line:
        puzzle, board = read_board(options.board, options.puzzle)
        output = decode(read_bytes(options.answer))
        fault = puzzle.check(board, output, line.deadline(puzzle, options.time_limit))
    verdict = _sentence(shown_name(options.answer), fault)
    if options.json:
        print_json({"puzzle": puzzle.name, "right": fault is None, "fault": fault and asdict(fault)})
    else:
        print(verdict)
    if options.output:
        with StatusLine() as line:
            story = puzzle.show_output(board, output)
            story = story or puzzle.explain(board, None, line.deadline(puzzle, options.time_limit))
        save_picture(options, story, [verdict])
    elif fault and not options.json and board.size <= LARGEST_UNASKED_PICTURE:
        drawn = puzzle.show_output(board, output)
        if drawn:
            show_in_terminal(drawn)
    return Status.WRONG if fault else Status.DONE


def _sentence(name: str, fault: Fault | None) -> str:
    if fault is None:
        return _("{file}: The answer is right.").format(file=name)
    place = ":".join(str(part) for part in (name, fault.line, fault.column) if part)
    return _("{place}: Wrong answer. {reason}").format(place=place, reason=fault.message)
